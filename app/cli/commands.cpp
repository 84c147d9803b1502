#include "app/cli/command.h"

namespace isofront::cli {

// Each is defined in the file of its name under commands/.
Command devicesCommand();
Command infoCommand();
Command convertCommand();
Command segmentCommand();
Command labelsCommand();
Command measureCommand();
Command meshCommand();

std::vector<Command> allCommands() {
  return {
      devicesCommand(), infoCommand(), convertCommand(), segmentCommand(),
      labelsCommand(),  meshCommand(), measureCommand(),
  };
}

}  // namespace isofront::cli
