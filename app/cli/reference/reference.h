#pragma once

#include <map>
#include <string>

/// Texts that are generated from the declared commands and parameters.
namespace isofront::cli {

/// docs/reference.md.
std::string markdownReference();
std::string cliManPage();
std::string windowManPage();
/// Each covers both programs.
std::string bashCompletion();
std::string zshCompletion();

/// By the name that --reference takes.
inline std::map<std::string, std::string (*)()> referenceFormats() {
  return {{"markdown", markdownReference},
          {"man", cliManPage},
          {"man-window", windowManPage},
          {"bash", bashCompletion},
          {"zsh", zshCompletion}};
}

}  // namespace isofront::cli
