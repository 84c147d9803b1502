#pragma once

#include <string>

namespace isofront {

/// Loads a module that helperFile() finds, for good, and finds a symbol in it.
/// Throws the Error "PURPOSE cannot start: CAUSE".
const void* moduleSymbol(const std::string& file, const std::string& symbol, const std::string& purpose);

}  // namespace isofront
