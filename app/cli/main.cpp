// isofront-cli: turns the declared commands into a parser, runs one, and maps failures to exit statuses.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <ranges>

#include "app/cli/command.h"
#include "app/cli/reference/reference.h"
#include "app/cli/reference/usage.h"
#include "app/cli/terminal.h"

namespace isofront::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2, kInterrupted = 130 };

void addParameter(CLI::App& parser, const Parameter& parameter, Parameters& values) {
  const TextArgument shown = asArgument(parameter);
  if (parameter.kind == ParameterKind::Flag) {
    parser.add_flag_callback(shown.name, [&] { values.set(parameter, 1); }, shown.help);
    return;
  }
  parser
      .add_option_function<std::string>(
          shown.name, [&](const std::string& text) { values.set(parameter, text); }, shown.help)
      ->type_name(shown.placeholder);
}

CLI::Option* addText(CLI::App& parser, const TextArgument& argument, std::string& value) {
  return parser.add_option(argument.name, value, argument.help)->type_name(argument.placeholder);
}

void addCommand(CLI::App& program, const Command& command, Invocation& invocation, bool& json) {
  CLI::App& parser = *program.add_subcommand(command.name, command.summary);
  parser.footer(command.footer);
  for (const TextArgument& argument : command.arguments) {
    CLI::Option& option = *parser.add_option(argument.name, invocation.texts[argument.name], argument.help);
    option.type_name(argument.placeholder)->required(argument.required);
    if (!argument.repeated) option.expected(1)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    option.allow_extra_args(argument.repeated && option.get_positional());
  }
  for (const Parameter* parameter : command.parameters)
    addParameter(parser, *parameter, invocation.parameters);
  addText(parser, deviceOption(), invocation.deviceRequest)->envname("ISOFRONT_DEVICE");
  parser.add_flag(jsonOption().name, json)->description(jsonOption().help);
}

void printText(const std::string& text) {
  fmt::print("{}", text);
  if (std::fflush(stdout) != 0) throw Error("The report could not be written to standard output.");
}

void print(Report report, const Warnings& warnings, bool json) {
  clearProgress();
  for (const std::string& warning : warnings) fmt::print(stderr, "Warning: {}\n", warning);
  if (json) report["warnings"] = warnings;
  printText(json ? report.dump(2, ' ', false, Report::error_handler_t::replace) + "\n" : asText(report));
}

int runProgram(int count, char** arguments) {
  const Command usage = cliProgram();
  CLI::App program(usage.summary, usage.name);
  program.set_version_flag("--version", ISOFRONT_VERSION);
  program.require_subcommand(0, 1);
  std::string format;
  addText(program, usage.arguments.front(), format);
  Invocation invocation;
  bool json = false;
  const std::vector<Command> commands = allCommands();
  for (const Command& command : commands) addCommand(program, command, invocation, json);
  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    if (count > 1 && arguments[1][0] != '-' &&
        !std::ranges::contains(commands, arguments[1], &Command::name)) {
      throw UsageError(fmt::format("There is no command '{}'. The commands are: {}.", arguments[1],
                                   fmt::join(commands | std::views::transform(&Command::name), ", ")));
    }
    throw UsageError(fmt::format("{}. See --help.", error.what()));
  }
  if (!format.empty()) {
    if (!referenceFormats().contains(format))
      throw UsageError(fmt::format("There is no reference in '{}'. See --help.", format));
    printText(referenceFormats().at(format)());
    return kDone;
  }
  for (const Command& command : commands) {
    if (!program.got_subcommand(command.name)) continue;
    invocation.progress = terminalProgress();
    Report report = command.run(invocation);
    print(std::move(report), invocation.warnings, json);
    return invocation.partlyFailed ? kFailed : kDone;
  }
  std::fputs(program.help().c_str(), stderr);
  return kWrongUsage;
}

int fail(const char* message, ExitStatus status) {
  clearProgress();
  std::fprintf(stderr, "isofront-cli: %s\n", message);
  return status;
}

}  // namespace
}  // namespace isofront::cli

int main(int count, char** arguments) {
  using namespace isofront::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the file size limit then fails with a message.
  try {
    return runProgram(count, arguments);
  } catch (const isofront::Cancelled& error) {
    return fail(error.what(), kInterrupted);
  } catch (const isofront::UsageError& error) {
    return fail(error.what(), kWrongUsage);
  } catch (const std::bad_alloc&) {
    return fail("There is not enough memory. Close other programs or crop the image.", kFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), kFailed);
  }
}
