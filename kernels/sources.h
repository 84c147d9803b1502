#pragma once

#include <string_view>

namespace isofront {

/// The text of an embedded kernel file, such as "compute/reduce.cl". Throws std::out_of_range if unknown.
std::string_view kernelSource(std::string_view name);

}  // namespace isofront
