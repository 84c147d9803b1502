#pragma once

#include <string_view>

#include "core/levelset/setup.h"

namespace isofront::cli {

/// "I,J[,K][:RADIUS]". K may be left out only in 2D. Throws UsageError, naming `option`.
Seed parseSeed(std::string_view text, std::string_view option, bool needsK);

/// "I,J[,K]:I,J[,K]": two opposite corners, both included.
Region parseBox(std::string_view text, std::string_view option, bool needsK);

}  // namespace isofront::cli
