// isofront-cli: turns the declared commands into a parser, runs one, and maps failures to exit statuses.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "app/cli/command.h"
#include "app/cli/terminal.h"

namespace isofront::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2, kInterrupted = 130 };

void addParameter(CLI::App& parser, const Parameter& parameter, Parameters& values) {
  const std::string flag = fmt::format("--{}", parameter.name);
  std::string help(parameter.help);
  if (parameter.kind == ParameterKind::Flag) {
    parser.add_flag_callback(
        flag, [&] { values.set(parameter, 1); }, help);
    return;
  }
  if (parameter.standard) help += fmt::format(" Default: {:g}.", *parameter.standard);
  const std::string unit = CLI::detail::to_lower(unitName(parameter.unit, "length"));
  const std::string type = parameter.kind == ParameterKind::Choice ? std::string(parameter.choices)
                           : unit.empty()                          ? "number"
                                                                   : unit;
  parser
      .add_option_function<std::string>(
          flag, [&](const std::string& text) { values.set(parameter, text); }, help)
      ->type_name(type);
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
  parser.add_option("--device", invocation.deviceRequest, "The OpenCL device. Default: the fastest.")
      ->type_name("INDEX|NAME|cpu|gpu")
      ->envname("ISOFRONT_DEVICE");
  parser.add_flag("--json", json, "Print the report as one JSON object.");
}

void print(Report report, const Warnings& warnings, bool json) {
  clearProgress();
  for (const std::string& warning : warnings) fmt::print(stderr, "Warning: {}\n", warning);
  if (json) report["warnings"] = warnings;
  fmt::print("{}",
             json ? report.dump(2, ' ', false, Report::error_handler_t::replace) + "\n" : asText(report));
  if (std::fflush(stdout) != 0) throw Error("The report could not be written to standard output.");
}

int runProgram(int count, char** arguments) {
  CLI::App program("Segments 2D and 3D images with level sets on OpenCL.", "isofront-cli");
  program.set_version_flag("--version", ISOFRONT_VERSION);
  program.require_subcommand(0, 1);
  Invocation invocation;
  bool json = false;
  const std::vector<Command> commands = allCommands();
  for (const Command& command : commands) addCommand(program, command, invocation, json);
  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}. See --help.", error.what()));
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
