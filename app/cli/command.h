#pragma once

#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/base/stopwatch.h"
#include "core/compute/device.h"

namespace isofront::cli {

/// An argument that is text: a path, a name, a list of coordinates.
struct TextArgument {
  std::string name;         ///< "IMAGE" for a positional one, "--seed" or "-o,--output" for an option.
  std::string placeholder;  ///< What the help shows for an option's value.
  std::string help;
  bool required = false;
  bool repeated = false;
  std::vector<std::string> suggestions;  ///< The words that a shell offers. Without any, it offers files.
};

/// What a command is given.
class Invocation {
 public:
  /// By the name that was declared.
  std::map<std::string, std::vector<std::string>> texts;
  Parameters parameters;
  std::string deviceRequest;
  Progress progress;          ///< Draws the bar, and cancels on Ctrl-C.
  Warnings warnings;          ///< Printed, and added to the report, once the command has succeeded.
  bool partlyFailed = false;  ///< The report is printed, but the exit status is 1.
  Stopwatch sinceStart;

  [[nodiscard]] const std::vector<std::string>& all(const std::string& name) const { return texts.at(name); }
  [[nodiscard]] std::optional<std::string> find(const std::string& name) const;
  /// For a required argument.
  [[nodiscard]] const std::string& text(const std::string& name) const { return all(name).at(0); }
  void warn(const Warnings& more) { warnings.append_range(more); }

  /// Starts opening the device in the background, so that it overlaps with reading files.
  void openDeviceEarly();
  /// The device that the user asked for.
  Device& device();

 private:
  std::function<Device&()> opened_;
};

/// The object that --json prints. Without --json, it is printed as lines of keys and values.
using Report = nlohmann::ordered_json;

struct Command {
  std::string name;
  std::string summary;
  std::vector<TextArgument> arguments;
  ParameterList parameters;
  std::string footer;  ///< Examples, under the help.
  std::function<Report(Invocation&)> run;
};

/// Every command, in the order of the help.
std::vector<Command> allCommands();

}  // namespace isofront::cli
