#pragma once

#include <string>
#include <vector>

#include "app/cli/command.h"

namespace isofront::cli {

/// A parameter as the help shows it, with its unit, range and default. A flag has no placeholder.
TextArgument asArgument(const Parameter& parameter);

/// The options that every command takes.
TextArgument deviceOption();
TextArgument jsonOption();

/// The two programs, as commands that cannot be run.
Command cliProgram();
Command windowProgram();

/// A command's text arguments and then its parameters.
std::vector<TextArgument> argumentsOf(const Command& command);

/// The options of every command that reads an image, which a page lists once.
std::vector<TextArgument> inputArguments();

struct OwnArguments {
  std::vector<TextArgument> arguments;
  bool alsoInputs = false;  ///< The command takes inputArguments(), which are not among the above.
};
OwnArguments ownArguments(const Command& command);

/// "-o" and "--output", or nothing for a positional argument.
std::vector<std::string> flagsOf(const TextArgument& argument);
/// "-o, --output OUT" or "IMAGE...".
std::string spelling(const TextArgument& argument);
/// What follows a command's name: its positional and required arguments, and "[OPTION]...".
std::string synopsis(const Command& command);

}  // namespace isofront::cli
