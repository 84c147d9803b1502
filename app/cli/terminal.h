#pragma once

#include <string>

#include "app/cli/command.h"

namespace isofront::cli {

/// Draws a bar where standard error is a terminal, and cancels after Ctrl-C or SIGTERM.
/// A second signal ends the process at once.
Progress terminalProgress();

/// Removes the bar.
void clearProgress();

/// A report as aligned lines of keys and values.
std::string asText(const Report& report, const std::string& indent = {});

}  // namespace isofront::cli
