#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isofront {

using Json = nlohmann::ordered_json;

/// A value in a file that users may have edited. Every getter checks the type and the range, and throws an
/// Error that names the place, such as "seeds[2].voxel". The value must outlive the field.
class JsonField {
 public:
  explicit JsonField(const Json& value, std::string place = {}) : value_(&value), place_(std::move(place)) {}

  /// Nothing where the key is absent or null.
  [[nodiscard]] std::optional<JsonField> find(const std::string& key) const;
  [[nodiscard]] JsonField at(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  /// A key that is not known is more likely a slip than not.
  void allowOnly(const std::vector<std::string_view>& known) const;
  /// At any depth. In a file that people write, null is more likely a lost value than a wish for the default.
  void refuseNulls() const;
  [[nodiscard]] std::vector<JsonField> items() const;
  /// Those of a list that may be absent.
  [[nodiscard]] std::vector<JsonField> itemsAt(const std::string& key) const;

  [[nodiscard]] const Json& value() const { return *value_; }
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double lowest = -1e300, double highest = 1e300) const;
  [[nodiscard]] std::int64_t whole(std::int64_t lowest, std::int64_t highest) const;
  /// The place of the text among the names.
  [[nodiscard]] std::size_t choice(const std::vector<std::string_view>& names) const;
  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> numbers() const {
    const std::vector<JsonField> all = items();
    if (all.size() != Count) fail("must hold " + std::to_string(Count) + " numbers");
    std::array<double, Count> values{};
    for (std::size_t place = 0; place < Count; ++place) values[place] = all[place].number();
    return values;
  }

  /// `complaint` completes the sentence that begins with the place.
  [[noreturn]] void fail(std::string_view complaint) const;

 private:
  [[nodiscard]] const Json& object() const;
  [[nodiscard]] JsonField member(const std::string& key) const;

  const Json* value_;
  std::string place_;
};

/// Allows comments. Throws Error, naming the line, for other departures from JSON, and for a repeated key.
Json parseJson(std::string_view text);
/// Indented, but with each list of numbers on one line.
std::string jsonText(const Json& value);

/// The first two keys of a file of ours, where `kind` is "recipe" or "project".
Json formatHeader(std::string_view kind, int version);
/// Throws Error if the file is of another kind, or of a version after `newest`.
void checkFormatHeader(const JsonField& file, std::string_view kind, int newest);

}  // namespace isofront
