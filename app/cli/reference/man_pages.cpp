#include <fmt/format.h>

#include "app/cli/reference/escape.h"
#include "app/cli/reference/reference.h"
#include "app/cli/reference/usage.h"
#include "core/base/text.h"

namespace isofront::cli {
namespace {

/// \& keeps a line that begins with a dot from being taken for a request.
std::string roff(std::string_view text) {
  return "\\&" + escaped(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'|', "|\\:"}});
}

std::string manList(const std::vector<TextArgument>& arguments) {
  std::string list;
  for (const TextArgument& argument : arguments)
    list += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(spelling(argument)), roff(argument.help));
  return list;
}

std::string manPage(const Command& program, std::string_view usage, std::string_view body,
                    std::string_view other) {
  return fmt::format(R"(.TH {0} 1 "" "Isofront {1}" "User Commands"
.nh
.ad l
.SH NAME
{0} \- {2}
.SH SYNOPSIS
.B {0}
{3}
.SH DESCRIPTION
Isofront segments medical and SAR images.
It is for research, and is not a medical device.
Voxel indices count from 0.
A length is in millimetres, or in pixels where the image has no spacing.
.SH OPTIONS
{4}{5}.SH ENVIRONMENT
.TP
.B ISOFRONT_DEVICE
The default of \-\-device.
.TP
.B XDG_CACHE_HOME
Holds the folder isofront, with the built kernels, which is safe to delete.
.SH EXIT STATUS
0 done, 1 failed, 2 wrong usage, 130 interrupted.
.SH SEE ALSO
.BR {6} (1)
.PP
The manual begins at /usr/share/doc/isofront/README.md.
Where Isofront is installed under another prefix, put that in place of /usr.
)",
                     program.name, ISOFRONT_VERSION, program.summary, roff(usage), manList(program.arguments),
                     body, other);
}

}  // namespace

std::string cliManPage() {
  std::string body = ".PP\nEvery command also takes:\n" + manList({deviceOption(), jsonOption()}) +
                     ".SH INPUT OPTIONS\n" + manList(inputArguments()) + ".SH COMMANDS\n";
  for (const Command& command : allCommands()) {
    const OwnArguments own = ownArguments(command);
    body += fmt::format(".SS {} {}\n{}\n{}", command.name, roff(synopsis(command)), roff(command.summary),
                        manList(own.arguments));
    if (own.alsoInputs) body += ".PP\nIt also takes the input options.\n";
    if (command.footer.empty()) continue;
    body += ".PP\n";
    for (const std::string& line : split(command.footer, '\n')) body += roff(line) + "\n.br\n";
  }
  return manPage(cliProgram(), "COMMAND [ARGUMENT]...", body, "isofront");
}

std::string windowManPage() {
  return manPage(windowProgram(), synopsis(windowProgram()), "", "isofront-cli");
}

}  // namespace isofront::cli
