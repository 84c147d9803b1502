#include "app/cli/command.h"

namespace isofront::cli {

// Each is defined in the file of its name under commands/.
Command devicesCommand();
Command infoCommand();
Command convertCommand();
Command segmentCommand();
Command filterCommand();
Command waterCommand();
Command changeCommand();
Command tuneCommand();
Command labelsCommand();
Command measureCommand();
Command meshCommand();

std::vector<Command> allCommands() {
  return {
      devicesCommand(), infoCommand(),   convertCommand(), segmentCommand(), filterCommand(), changeCommand(),
      waterCommand(),   labelsCommand(), meshCommand(),    measureCommand(), tuneCommand(),
  };
}

}  // namespace isofront::cli
