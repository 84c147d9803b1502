#include "app/cli/command.h"

namespace isofront::cli {

// Each is defined in the file of its name in a folder below this one.
Command devicesCommand();
Command infoCommand();
Command convertCommand();
Command segmentCommand();
Command runCommand();
Command filterCommand();
Command waterCommand();
Command changeCommand();
Command tuneCommand();
Command selftestCommand();
Command labelsCommand();
Command measureCommand();
Command meshCommand();
Command detectCommand();
Command centerlineCommand();
Command radiographCommand();

std::vector<Command> allCommands() {
  return {
      devicesCommand(),    selftestCommand(), infoCommand(),    convertCommand(),
      segmentCommand(),    runCommand(),      filterCommand(),  changeCommand(),
      waterCommand(),      labelsCommand(),   detectCommand(),  centerlineCommand(),
      radiographCommand(), meshCommand(),     measureCommand(), tuneCommand(),
  };
}

}  // namespace isofront::cli
