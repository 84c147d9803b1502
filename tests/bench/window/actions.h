#pragma once

#include <span>
#include <string>

#include "tests/bench/window/meter.h"

namespace isofront::bench {

/// The window's part of the sweep. Times each action whose name holds one of the words, on the sweep's inputs
/// in the current folder, and prints a line with its Cost and its name. Unless `firstRun`, an action that
/// built kernels is timed again.
void timeActions(TimedApplication& application, bool firstRun, std::span<const std::string> words);

}  // namespace isofront::bench
