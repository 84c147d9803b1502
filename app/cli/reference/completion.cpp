#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/reference/escape.h"
#include "app/cli/reference/reference.h"
#include "app/cli/reference/usage.h"

namespace isofront::cli {
namespace {

/// What can be typed after each command's or program's name. Before any command, that name is isofront-cli.
std::map<std::string, std::vector<TextArgument>> completionContexts() {
  std::map<std::string, std::vector<TextArgument>> contexts;
  for (const Command& command : allCommands()) {
    auto& arguments = contexts[command.name] = argumentsOf(command);
    arguments.insert(arguments.end(), {deviceOption(), jsonOption()});
  }
  for (const Command& program : {cliProgram(), windowProgram()}) {
    contexts[program.name] = program.arguments;
    contexts[program.name].push_back({"--version", "", "Print the version."});
  }
  for (auto& context : contexts) context.second.push_back({"--help", "", "Print the help."});
  return contexts;
}

std::string commandWords() {
  std::string words;
  for (const Command& command : allCommands()) words += command.name + " ";
  return words;
}

std::string bashCase(const std::string& name, const std::vector<TextArgument>& arguments) {
  std::vector<std::string> flags;
  std::string positional = name == cliProgram().name ? commandWords() : "";
  std::string values;
  std::vector<std::string> valued;
  int files = 0;  // The positional arguments before the first that has words.
  for (const TextArgument& argument : arguments) {
    const auto own = flagsOf(argument);
    const std::string words = fmt::to_string(fmt::join(argument.suggestions, " "));
    flags.append_range(own);
    if (own.empty()) {
      positional += words;
      files += positional.empty() ? 1 : 0;
    } else if (!argument.placeholder.empty()) {
      valued.append_range(own);
      values += fmt::format("        {}) words='{}' ;;\n", fmt::join(own, " | "), words);
    }
  }
  return fmt::format(
      "    {})\n      flags='{}'\n      valued='{}'\n      case $3 in\n{}        *) words='{}' files={} ;;\n"
      "      esac\n      ;;\n",
      name, fmt::join(flags, " "), fmt::join(valued, " "), values, positional, files);
}

std::string zshQuoted(const std::string& text) {
  return "'" + escaped(text, {{'\'', "'\\''"}}) + "'";
}

std::string zshCase(const std::string& name, const std::vector<TextArgument>& arguments) {
  const auto plain = [](const std::string& text) {
    return escaped(text, {{'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
  };
  std::string text = fmt::format("  {}) _arguments", name);
  const auto add = [&](const std::string& specification) { text += " \\\n    " + zshQuoted(specification); };
  if (name == cliProgram().name) add(":command:(" + commandWords() + ")");
  for (const TextArgument& argument : arguments) {
    const std::string repeat = argument.repeated ? "*" : "";
    const std::string action =
        argument.suggestions.empty() ? "_files" : fmt::format("({})", fmt::join(argument.suggestions, " "));
    if (flagsOf(argument).empty()) add(fmt::format("{}:{}:{}", repeat, argument.name, action));
    const std::string value =
        argument.placeholder.empty() ? "" : ":" + plain(argument.placeholder) + ":" + action;
    for (const std::string& flag : flagsOf(argument))
      add(fmt::format("{}{}[{}]{}", repeat, flag, plain(argument.help), value));
  }
  return text + " ;;\n";
}

}  // namespace

std::string bashCompletion() {
  std::string cases;
  for (const auto& [name, arguments] : completionContexts()) cases += bashCase(name, arguments);
  return fmt::format(R"sh(# Completion of isofront and isofront-cli. Where no word fits, bash offers files.
_isofront() {{
  local context=${{1##*/}} flags='' valued='' words='' files=0 at
  [[ $context == isofront-cli && $COMP_CWORD -gt 1 && ${{COMP_WORDS[1]}} != -* ]] && context=${{COMP_WORDS[1]}}
  case $context in
{}  esac
  # Files come before the words. Bash splits --name=value into three.
  for ((at = 2; at < COMP_CWORD; at++)); do
    if [[ " $valued = : " == *" ${{COMP_WORDS[at]}} "* ]]; then
      [[ ${{COMP_WORDS[at + 1]}} == = ]] || at=$((at + 1))
    elif [[ ${{COMP_WORDS[at]}} != -* ]]; then
      files=$((files - 1))
    fi
  done
  ((files > 0)) && words=''
  [[ $2 == -* ]] && words=$flags
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _isofront isofront isofront-cli
)sh",
                     cases);
}

std::string zshCompletion() {
  std::string cases;
  for (const auto& [name, arguments] : completionContexts()) cases += zshCase(name, arguments);
  return fmt::format(R"sh(#compdef isofront isofront-cli
local chosen=$service
if [[ $service == isofront-cli && $CURRENT -gt 2 && $words[2] != -* ]]; then
  chosen=$words[2]
  shift words
  ((CURRENT--))
fi
case $chosen in
{}esac
)sh",
                     cases);
}

}  // namespace isofront::cli
