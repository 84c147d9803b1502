#include "app/cli/command.h"

namespace isofront::cli {

// Each is defined in the file of its name under commands/.
Command devicesCommand();
Command infoCommand();
Command convertCommand();

std::vector<Command> allCommands() {
  return {
      devicesCommand(),
      infoCommand(),
      convertCommand(),
  };
}

}  // namespace isofront::cli
