#pragma once

#include <string>
#include <vector>

#include "tests/bench/sweep/inputs.h"

namespace isofront::bench {

struct SweptCommand {
  std::string name;
  std::string arguments;  ///< Of isofront-cli, with spaces between them. Outputs go into out/.
};

/// Every command but `tune`, which makes its own inputs, on the files of writeInputs().
std::vector<SweptCommand> sweptCommands(const Scale& scale);

}  // namespace isofront::bench
