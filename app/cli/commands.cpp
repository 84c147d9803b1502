#include "app/cli/command.h"

namespace isofront::cli {

// Each is defined in the file of its name under commands/.
Command devicesCommand();

std::vector<Command> allCommands() {
  return {
      devicesCommand(),
  };
}

}  // namespace isofront::cli
