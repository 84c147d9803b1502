#include "core/recipe/json_field.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"

namespace isofront {
namespace {

/// Refuses a repeated key, and what would be dangerous to build: the library copies nested values by
/// recursion, and finds a key by comparing it with all others.
class JsonCheck : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t count) override { return start_object(count); }
  bool end_array() override { return end_object(); }

  bool start_object(std::size_t /*count*/) override {
    if (open_.size() == kDeepest) throw Error(fmt::format("It has brackets more than {} deep.", kDeepest));
    open_.emplace_back();
    return true;
  }
  bool key(string_t& name) override {
    if (open_.back().size() == kMostKeys)
      throw Error(fmt::format("It has more than {} keys in one pair of {{ }}.", kMostKeys));
    if (!open_.back().insert(name).second)
      throw Error(fmt::format("The key \"{:.60}\" is given twice. Keep one.", name));
    return true;
  }
  bool end_object() override {
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const Json::exception& failure) override {
    const std::string_view words = failure.what();
    throw Error(fmt::format("It is not valid JSON: {:.200}.", words.substr(words.find("] ") + 2)));
  }

 private:
  static constexpr std::size_t kDeepest = 32;
  static constexpr std::size_t kMostKeys = 256;
  std::vector<std::set<std::string>> open_;
};

void appendJson(const Json& value, const std::string& indent, std::string& text) {
  const auto plain = [](const Json& part) {
    return part.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  if (!value.is_structured() || value.empty()) {
    text += plain(value);
    return;
  }
  const bool oneLine = value.is_array() && value.front().is_number();
  const std::string inner = indent + "  ";
  text += value.is_array() ? '[' : '{';
  for (auto part = value.begin(); part != value.end(); ++part) {
    if (part != value.begin()) text += oneLine ? ", " : ",";
    if (!oneLine) text += "\n" + inner;
    if (value.is_object()) text += plain(part.key()) + ": ";
    appendJson(*part, inner, text);
  }
  if (!oneLine) text += "\n" + indent;
  text += value.is_array() ? ']' : '}';
}

}  // namespace

const Json& JsonField::object() const {
  if (!value_->is_object()) fail("must be an object in { }");
  return *value_;
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
  const auto found = object().find(key);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return member(key);
}

JsonField JsonField::member(const std::string& key) const {
  return JsonField(value_->at(key), place_.empty() ? key : place_ + "." + key);
}

JsonField JsonField::at(const std::string& key) const {
  const auto found = find(key);
  if (!found) fail(fmt::format("needs the key \"{}\"", key));
  return *found;
}

std::vector<std::string> JsonField::keys() const {
  std::vector<std::string> all;
  for (auto entry = object().begin(); entry != value_->end(); ++entry) all.push_back(entry.key());
  return all;
}

void JsonField::allowOnly(const std::vector<std::string_view>& known) const {
  for (const std::string& key : keys()) {
    if (!std::ranges::contains(known, key))
      fail(fmt::format("has the unknown key \"{:.60}\". It takes: {}", key, fmt::join(known, ", ")));
  }
}

void JsonField::refuseNulls() const {
  if (value_->is_null()) fail("is null. Give a value, or leave it out");
  if (value_->is_array()) std::ranges::for_each(items(), &JsonField::refuseNulls);
  if (!value_->is_object()) return;
  for (const std::string& key : keys()) member(key).refuseNulls();
}

std::vector<JsonField> JsonField::items() const {
  if (!value_->is_array()) fail("must be a list in [ ]");
  std::vector<JsonField> all;
  for (const Json& item : *value_) all.emplace_back(item, fmt::format("{}[{}]", place_, all.size()));
  return all;
}

std::vector<JsonField> JsonField::itemsAt(const std::string& key) const {
  const auto list = find(key);
  return list ? list->items() : std::vector<JsonField>();
}

const std::string& JsonField::text() const {
  if (!value_->is_string()) fail("must be text in quotes");
  return value_->get_ref<const std::string&>();
}

bool JsonField::flag() const {
  if (!value_->is_boolean()) fail("must be true or false, without quotes");
  return value_->get<bool>();
}

double JsonField::number(double lowest, double highest) const {
  if (!value_->is_number()) fail("must be a number such as 2 or 0.5, without quotes");
  const auto found = value_->get<double>();
  if (found < lowest || found > highest)
    fail(fmt::format("must be between {} and {}, not {}", lowest, highest, found));
  return found;
}

std::int64_t JsonField::whole(std::int64_t lowest, std::int64_t highest) const {
  const double found = number(static_cast<double>(lowest), static_cast<double>(highest));
  if (found != std::round(found)) fail(fmt::format("must be a whole number, not {}", found));
  return static_cast<std::int64_t>(found);
}

std::size_t JsonField::choice(const std::vector<std::string_view>& names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end())
    fail(fmt::format("must be one of {}, not '{:.60}'", fmt::join(names, ", "), text()));
  return found - names.begin();
}

void JsonField::fail(std::string_view complaint) const {
  throw Error(fmt::format("{} {}.", place_.empty() ? "It" : '"' + place_ + '"', complaint));
}

Json parseJson(std::string_view text) {
  JsonCheck check;
  Json::sax_parse(text, &check, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

std::string jsonText(const Json& value) {
  std::string text;
  appendJson(value, {}, text);
  return text + "\n";
}

Json formatHeader(std::string_view kind, int version) {
  return {{"format", fmt::format("isofront-{}", kind)}, {"version", version}};
}

void checkFormatHeader(const JsonField& file, std::string_view kind, int newest) {
  const auto format = file.value().is_object() ? file.find("format") : std::nullopt;
  if (!format || format->text() != fmt::format("isofront-{}", kind))
    throw Error(fmt::format("It is no Isofront {0}: that has \"format\": \"isofront-{0}\".", kind));
  if (const std::int64_t version = file.at("version").whole(1, INT32_MAX); version > newest) {
    throw Error(
        fmt::format("It is a {} of version {}, from a newer Isofront. This one reads up to version {}. "
                    "Update Isofront.",
                    kind, version, newest));
  }
}

}  // namespace isofront
