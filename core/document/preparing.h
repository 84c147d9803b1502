#pragma once

#include "core/document/session.h"

namespace isofront {

/// While the result lives, the device uses its idle time to build the kernels that a click will need: those
/// for a usual volume at once, and then those for each image that is opened.
[[nodiscard]] Connection buildKernelsAhead(Session& session);

}  // namespace isofront
