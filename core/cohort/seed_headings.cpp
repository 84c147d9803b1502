#include "core/cohort/seed_headings.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.h"

namespace isofront {
namespace {

/// Empty for a word that is no unit.
std::string unitIn(std::string word) {
  static const std::map<std::string, std::string> kKnown{
      {"mm", "mm"},  {"millimetre", "mm"}, {"millimeter", "mm"}, {"px", "px"},    {"pixel", "px"},
      {"vox", "px"}, {"voxel", "px"},      {"index", "px"},      {"indice", "px"}};
  static const std::set<std::string> kOthers{
      "cm",     "centimetre", "centimeter", "m",  "metre", "meter", "km",  "um",     "µm", "μm",
      "micron", "micrometre", "micrometer", "nm", "inch",  "inche", "deg", "degree", "%"};
  const std::string written = word;
  if (word.size() > 2 && word.ends_with('s')) word.pop_back();
  if (const auto known = kKnown.find(word); known != kKnown.end()) return known->second;
  return kOthers.contains(word) ? written : "";
}

std::vector<std::string> headingWords(std::string text) {
  std::ranges::replace_if(
      text, [](char character) { return std::string_view("_-/,()[]").contains(character); }, ' ');
  return wordsOf(lowerCase(text));
}

}  // namespace

SeedHeading::SeedHeading(const std::string& text) {
  const std::size_t bracket = std::min(text.find_first_of("(["), text.size());
  for (const std::string& word : headingWords(text.substr(0, bracket))) name += word;
  if (name.starts_with("seed")) name.erase(0, 4);
  // Such as "radius_mm" or "L in mm".
  for (const std::string_view measure : {"radius", "i", "j", "k", "l", "p", "s", "r", "a"}) {
    if (!name.starts_with(measure)) continue;
    const std::string rest = name.substr(measure.size());
    const std::vector<std::string> words = headingWords(text.substr(0, bracket));
    if (rest != "mm" && measure != "radius" && !std::ranges::contains(words, measure)) continue;
    unit = rest.starts_with("in") && unitIn(rest).empty() ? unitIn(rest.substr(2)) : unitIn(rest);
    if (!unit.empty()) name = measure;
    break;
  }
  const std::vector<std::string> remark = headingWords(text.substr(bracket));
  for (const std::string& word : remark) {
    if (unit.empty()) unit = remark.size() == 1 && word == "in" ? word : unitIn(word);
  }
  const std::set<std::string> synonyms{"file", "filename", "path", "imagename", "imagefile", "imagepath"};
  if (synonyms.contains(name)) name = "image";
}

}  // namespace isofront
