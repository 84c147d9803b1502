#include "core/recipe/command_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/files/file_names.h"
#include "core/levelset/settings.h"

namespace isofront {
namespace {

using Words = std::vector<std::string>;

/// Each as NAME=VALUE, or NAME for a flag that is on.
Words assignments(const Parameters& values, const ParameterList& declared) {
  Words words;
  for (const Parameter* parameter : declared) {
    if (!values.isSet(*parameter)) continue;
    if (parameter->kind == ParameterKind::Choice) {
      words.push_back(fmt::format("{}={}", parameter->name, values.choice(*parameter)));
    } else if (parameter->kind != ParameterKind::Flag) {
      words.push_back(fmt::format("{}={}", parameter->name, values.number(*parameter)));
    } else if (values.flag(*parameter)) {
      words.emplace_back(parameter->name);
    }
  }
  return words;
}

bool fitsSegment(const Recipe& recipe, const ImageSource& source) {
  const std::string model = recipe.parameters.choice(setting::kModel);
  const bool otherChannels = source.channels > 1 && !recipe.input.channel && recipe.input.band.empty() &&
                             (model == "region" || model == "local");
  const ReadOptions& input = recipe.input;
  if (input.sceneValues != SceneValues::Own || input.window || recipe.parameters.isSet(kSarUnits) ||
      input.mostPixels > 0)
    return false;
  bool ownLabels = false;
  for (std::size_t place = 0; place < recipe.setup.seeds.size(); ++place) {
    const auto label = static_cast<std::size_t>(recipe.setup.seeds[place].label);
    ownLabels = ownLabels || (label != 0 && label != place + 1);
  }
  return recipe.start.insideCount() == 0 && recipe.barrier.insideCount() == 0 && !recipe.layer &&
         !recipe.map && !otherChannels && !(ownLabels && recipe.parameters.flag(setting::kCompete));
}

Words segmentOptions(const Recipe& recipe) {
  Words words;
  const ReadOptions& input = recipe.input;
  if (input.volume) words.push_back(fmt::format("--volume={}", *input.volume));
  if (input.units) words.push_back(fmt::format("--units={}", unitsName(*input.units)));
  if (!input.band.empty()) words.push_back("--band=" + input.band);
  if (input.channel && input.band.empty()) words.push_back(fmt::format("--band={}", *input.channel + 1));
  if (input.suv) words.emplace_back("--suv");
  for (const FilterStep& step : recipe.filters) {
    const Words values = assignments(step.parameters, findFilter(step.name).parameters);
    words.push_back(
        fmt::format("--filter={}{}{}", step.name, values.empty() ? "" : ":", fmt::join(values, ",")));
  }
  for (const auto& [option, seeds] :
       {std::pair("seed", &recipe.setup.seeds), {"outside", &recipe.setup.outside}}) {
    for (const Seed& seed : *seeds) {
      words.push_back(fmt::format("--{}={}", option, fmt::join(seed.centre.values, ",")));
      if (seed.radius) words.back() += fmt::format(":{}", *seed.radius);
    }
  }
  if (const auto& box = recipe.setup.box) {
    words.push_back(fmt::format("--box={}:{},{},{}", fmt::join(box->begin.values, ","), box->end[0] - 1,
                                box->end[1] - 1, box->end[2] - 1));
  }
  for (const std::string& value : assignments(recipe.parameters, setting::all()))
    words.push_back("--" + value);
  return words;
}

}  // namespace

std::string shellWord(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char character : text)
    quoted += character == '\'' ? std::string("'\\''") : std::string(1, character);
  return quoted + "'";
}

std::string commandText(const Recipe& recipe, const std::filesystem::path& path, const ImageSource& source) {
  const bool plain = fitsSegment(recipe, source);
  Words words = plain ? segmentOptions(recipe) : Words();
  if (source.dicom) words.push_back("--series=" + source.dicom->seriesUid);
  words.insert(words.begin(), path.string());
  words.insert(words.end(), {"-o", plain ? "./" + imageName(path) + "_mask" + maskSuffixFor(path) : "."});
  std::ranges::transform(words, words.begin(), shellWord);
  if (plain) return fmt::format("isofront-cli segment {}", fmt::join(words, " "));
  // JSON has no bare word on a line, so nothing in it can end the quoted document.
  return fmt::format("isofront-cli run - {} <<'RECIPE'\n{}RECIPE\n", fmt::join(words, " "),
                     recipeText(recipe));
}

std::string maskSuffixFor(const std::filesystem::path& image) {
  const std::string suffix = suffixOf(image);
  if (suffix == ".tif" || suffix == ".tiff" || suffix == ".safe") return ".tif";
  return suffix == ".png" || suffix == ".jpg" || suffix == ".jpeg" || suffix == ".bmp" ? ".png" : ".nii.gz";
}

}  // namespace isofront
