#include "app/cli/reference/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/input.h"
#include "app/cli/reference/reference.h"
#include "app/window/arguments.h"
#include "core/base/text.h"

namespace isofront::cli {
namespace {

std::string rangeText(const Parameter& parameter) {
  constexpr Parameter kUnbounded{};
  if (parameter.minimum == kUnbounded.minimum) return {};
  if (parameter.maximum == kUnbounded.maximum) return fmt::format(" Range: from {:g}.", parameter.minimum);
  return fmt::format(" Range: {:g} to {:g}.", parameter.minimum, parameter.maximum);
}

TextArgument asArgument(const usage::Argument& argument) {
  return {argument.name, argument.placeholder, argument.help, false, argument.name[0] != '-'};
}

}  // namespace

TextArgument asArgument(const Parameter& parameter) {
  TextArgument argument{.name = fmt::format("--{}", parameter.name), .help = std::string(parameter.help)};
  if (parameter.kind == ParameterKind::Choice) {
    argument.placeholder = parameter.choices;
    argument.suggestions = parameter.choiceList();
  } else if (parameter.kind != ParameterKind::Flag) {
    argument.placeholder = parameter.unit == Unit::None ? "number" : unitName(parameter.unit, "length");
    argument.help += rangeText(parameter);
    if (parameter.standard) argument.help += fmt::format(" Default: {:g}.", *parameter.standard);
  }
  return argument;
}

TextArgument deviceOption() {
  TextArgument device = asArgument(usage::kDevice);
  device.suggestions = {"cpu", "gpu"};
  return device;
}

TextArgument jsonOption() {
  return {"--json", "", "Print the report as one JSON object."};
}

Command cliProgram() {
  std::vector<std::string> formats;
  for (const auto& format : referenceFormats()) formats.push_back(format.first);
  return {.name = "isofront-cli",
          .summary = "Segment 2D and 3D images with level sets on OpenCL.",
          .arguments = {{.name = "--reference",
                         .placeholder = fmt::to_string(fmt::join(formats, "|")),
                         .help = "Print the reference, a man page or a shell's completions.",
                         .suggestions = formats}}};
}

Command windowProgram() {
  Command program{.name = "isofront", .summary = usage::kSummary};
  for (const usage::Argument& argument : usage::kArguments)
    program.arguments.push_back(argument.name == deviceOption().name ? deviceOption() : asArgument(argument));
  return program;
}

std::vector<TextArgument> argumentsOf(const Command& command) {
  std::vector<TextArgument> arguments = command.arguments;
  for (const Parameter* parameter : command.parameters) arguments.push_back(asArgument(*parameter));
  return arguments;
}

std::vector<TextArgument> inputArguments() {
  return argumentsOf(withInputOptions({}));
}

OwnArguments ownArguments(const Command& command) {
  const std::vector<TextArgument> inputs = inputArguments();
  std::vector<TextArgument> own = argumentsOf(command);
  const auto removed = std::erase_if(own, [&](const TextArgument& argument) {
    return std::ranges::contains(inputs, argument.help, &TextArgument::help);
  });
  return removed == inputs.size() ? OwnArguments{own, true} : OwnArguments{argumentsOf(command), false};
}

std::vector<std::string> flagsOf(const TextArgument& argument) {
  return argument.name.starts_with('-') ? split(argument.name, ',') : std::vector<std::string>();
}

std::string spelling(const TextArgument& argument) {
  if (flagsOf(argument).empty()) return argument.name + (argument.repeated ? "..." : "");
  const std::string flags = fmt::to_string(fmt::join(flagsOf(argument), ", "));
  return argument.placeholder.empty() ? flags : flags + " " + argument.placeholder;
}

std::string synopsis(const Command& command) {
  std::string text;
  for (const TextArgument& argument : command.arguments) {
    if (flagsOf(argument).empty()) {
      text += argument.required ? spelling(argument) + " " : "[" + spelling(argument) + "] ";
    } else if (argument.required) {
      text += flagsOf(argument).front() + " " + argument.placeholder + " ";
    }
  }
  return text + "[OPTION]...";
}

}  // namespace isofront::cli
