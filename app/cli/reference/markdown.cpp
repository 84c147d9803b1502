#include <fmt/format.h>

#include "app/cli/reference/escape.h"
#include "app/cli/reference/reference.h"
#include "app/cli/reference/usage.h"

namespace isofront::cli {
namespace {

std::string markdownTable(const std::vector<TextArgument>& arguments) {
  if (arguments.empty()) return {};
  std::string table = "\n| Argument | Meaning |\n|---|---|\n";
  for (const TextArgument& argument : arguments) {
    table += fmt::format("| `{}` | {} |\n", escaped(spelling(argument), {{'|', "\\|"}}),
                         escaped(argument.help, {{'|', "\\|"}, {'*', "\\*"}, {'<', "\\<"}}));
  }
  return table;
}

std::string markdownSection(const Command& command, std::string_view prefix) {
  const OwnArguments own = ownArguments(command);
  std::string section = fmt::format("\n## {0}\n\n{1}\n\n    {2}{0} {3}\n{4}", command.name, command.summary,
                                    prefix, synopsis(command), markdownTable(own.arguments));
  if (own.alsoInputs) section += "\nIt also takes the [input options](#input-options).\n";
  if (!command.footer.empty()) section += fmt::format("\n```text\n{}\n```\n", command.footer);
  return section;
}

}  // namespace

std::string markdownReference() {
  std::string page =
      "# Command reference\n\n"
      "`./run cli --reference markdown > docs/reference.md` writes this page from the declared parameters.\n"
      "[Command line](command-line.md) explains the reports and exit statuses. A length is in millimetres, "
      "or in "
      "pixels\nwhere the image has no spacing.\n";
  page += markdownSection(windowProgram(), "");
  page +=
      fmt::format("\n## isofront-cli\n\n{}\n{}\nEvery command below also takes:\n{}", cliProgram().summary,
                  markdownTable(cliProgram().arguments), markdownTable({deviceOption(), jsonOption()}));
  page += "\n### Input options\n" + markdownTable(inputArguments());
  for (const Command& command : allCommands()) page += markdownSection(command, "isofront-cli ");
  return page;
}

}  // namespace isofront::cli
