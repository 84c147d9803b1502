#pragma once

#include <map>
#include <string>
#include <string_view>

namespace isofront::cli {

/// The text with some characters replaced.
inline std::string escaped(std::string_view text, const std::map<char, std::string_view>& replacements) {
  std::string result;
  for (const char& character : text) {
    const auto found = replacements.find(character);
    result += found == replacements.end() ? std::string_view(&character, 1) : found->second;
  }
  return result;
}

}  // namespace isofront::cli
