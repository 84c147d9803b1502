#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace isofront {

enum class ParameterKind { Number, Integer, Choice, Flag };

/// Length and Intensity are in the image's own units.
enum class Unit { None, Length, Intensity, IntensityPerLength, Voxels, Percent };

/// The one declaration of a parameter. Its flag, control, recipe field and reference row all come from it.
struct Parameter {
  std::string_view name;   ///< The flag without its dashes.
  std::string_view label;  ///< The caption in the window.
  ParameterKind kind = ParameterKind::Number;
  Unit unit = Unit::None;
  double minimum = -std::numeric_limits<float>::max();
  double maximum = std::numeric_limits<float>::max();
  std::optional<double> standard;  ///< The default; none where it is chosen from the data.
  std::string_view choices;        ///< For a Choice: names joined by '|', the default first.
  std::string_view help;           ///< One sentence in plain words.

  [[nodiscard]] std::vector<std::string> choiceList() const;
};

using ParameterList = std::vector<const Parameter*>;

/// "mm", "intensity" and so on, where `lengthUnit` is the image's unit of length.
std::string unitName(Unit unit, std::string_view lengthUnit);

/// Checked values. A parameter that was not set reads as its default. A setter that throws UsageError for a
/// value out of range leaves everything as it was.
class Parameters {
 public:
  using Value = std::variant<double, std::string>;
  using Values = std::map<std::string, Value, std::less<>>;

  Parameters& set(const Parameter& parameter, double value);
  /// Sets a choice, or a number or flag as typed.
  Parameters& set(const Parameter& parameter, std::string_view text);
  Parameters& unset(const Parameter& parameter);
  /// Takes every value that is set in `other`.
  Parameters& overrideWith(const Parameters& other);

  [[nodiscard]] bool isSet(const Parameter& parameter) const;
  /// The value, else the default, else nothing.
  [[nodiscard]] std::optional<double> find(const Parameter& parameter) const;
  /// Like find(), but throws UsageError where there is nothing.
  [[nodiscard]] double number(const Parameter& parameter) const;
  [[nodiscard]] bool flag(const Parameter& parameter) const;
  [[nodiscard]] std::string choice(const Parameter& parameter) const;
  /// What was set, by name.
  [[nodiscard]] const Values& values() const { return values_; }

  bool operator==(const Parameters&) const = default;

 private:
  Values values_;
};

}  // namespace isofront
