#pragma once

#include "core/io/medical/output.h"

namespace isofront::medical {

/// Writes raw samples beside `output.target`, and then the header that `header(dataFileName)` gives. The data
/// file takes a free name, so the previous pair is whole until the header is replaced; then its data file
/// goes.
void writeDetached(const Output& output, const std::function<std::string(const std::string&)>& header);

}  // namespace isofront::medical
