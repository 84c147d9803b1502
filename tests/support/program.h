#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace isofront::test {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
  double seconds = 0;
  std::int64_t peakBytes = 0;  ///< Resident memory.
};

/// Runs a program, found on the PATH, to its end. Use `env` or `sh -c` to set its environment or limits.
Outcome runProgram(const std::vector<std::string>& arguments);

/// The path of a program that was built beside this one.
std::string builtProgram(const std::string& name);

/// Runs the built isofront-cli.
Outcome runCli(std::vector<std::string> arguments);

}  // namespace isofront::test
