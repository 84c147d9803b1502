#pragma once

#include <cstddef>
#include <memory>

namespace isofront {

/// Zeroed, page-aligned memory that costs nothing until it is touched. Throws Error if it cannot be had.
std::shared_ptr<std::byte> allocatePages(std::size_t bytes);

}  // namespace isofront
