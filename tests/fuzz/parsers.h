#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace isofront::test {

/// A kind of file that code of ours takes apart.
struct Parser {
  std::string name;
  std::string file;  ///< The name under which it is read.
  std::function<std::vector<std::string>()> samples;
  std::function<void(const std::filesystem::path&)> read;
  /// Adds the checksums that would keep every mutation out.
  std::function<std::string(std::string)> seal = [](std::string bytes) { return bytes; };

  /// Why the bytes are refused, or nothing if they are read. Throws for any outcome but a sound result or an
  /// Error that names the file.
  [[nodiscard]] std::string refusalOf(const std::string& bytes) const;
};

const std::vector<Parser>& parsers();
/// Throws UsageError, which lists the names.
const Parser& parserNamed(std::string_view name);

}  // namespace isofront::test
