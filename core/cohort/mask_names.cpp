#include "core/cohort/mask_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/io/files/file_names.h"
#include "core/recipe/command_text.h"

namespace isofront {
namespace {

using MaskNames = std::vector<std::string>;

/// With no folder in front, with one, and so on.
MaskNames usualNames(const std::filesystem::path& image) {
  MaskNames names{imageName(image) + "_mask" + maskSuffixFor(image)};
  for (auto folder = image.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
    names.push_back(folder.filename().string() + "_" + names.back());
  return names;
}

/// Says which two images share a name, or nothing.
std::string clashAmong(const Paths& images, const MaskNames& names) {
  std::map<std::string, std::filesystem::path> named;
  for (const auto& [image, name] : std::views::zip(images, names)) {
    if (const auto [other, fresh] = named.emplace(name, image); !fresh) {
      return fmt::format(
          "'{}' and '{}' would both get the same mask. Give --name, or run them into two folders.",
          other->second.string(), image.string());
    }
  }
  return {};
}

MaskNames defaultNames(const Paths& images, const CaseRecords& records) {
  std::vector<MaskNames> choices;
  std::map<std::string, std::size_t> recorded;  // The image's place, by its mask.
  std::size_t deepest = 0;
  for (const std::filesystem::path& image : images) {
    const MaskNames& own = choices.emplace_back(usualNames(image));
    deepest = std::max(deepest, own.size());
    const auto earlier = std::ranges::find_if(own, [&](const std::string& name) {
      const auto record = records.find(name);
      return record && record->isOf(image) && !recorded.contains(name);
    });
    if (earlier != own.end()) recorded[*earlier] = choices.size() - 1;
  }
  std::string clash;
  for (std::size_t depth = 0; depth <= deepest; ++depth) {
    MaskNames names;
    for (const MaskNames& own : choices) names.push_back(own[std::min(depth, own.size() - 1)]);
    clash = clashAmong(images, names);
    for (const auto& [name, place] : recorded) names[place] = name;
    if (clash.empty() || recorded.size() == images.size()) clash = clashAmong(images, names);
    if (clash.empty()) return names;
  }
  throw UsageError(clash);
}

}  // namespace

std::string filledPattern(const std::string& pattern, const std::filesystem::path& image) {
  try {
    return fmt::format(fmt::runtime(pattern), fmt::arg("name", imageName(image)),
                       fmt::arg("folder", image.parent_path().filename().string()),
                       fmt::arg("dir", image.parent_path().string()));
  } catch (const fmt::format_error&) {
    throw UsageError(
        fmt::format("The pattern '{}' may hold only {{name}}, {{folder}} and {{dir}}.", pattern));
  }
}

MaskNames maskNames(const Paths& images, const std::string& pattern, const CaseRecords& records) {
  if (pattern.empty()) return defaultNames(images, records);
  MaskNames names;
  for (const std::filesystem::path& image : images) {
    const std::string& name = names.emplace_back(filledPattern(pattern, image));
    requireSuffix(name, {".nii.gz", ".nii", ".nrrd", ".mha", ".tif", ".tiff", ".png"});
    if (name.contains('/')) throw UsageError("--name takes the name of a file, without a folder.");
  }
  if (const std::string clash = clashAmong(images, names); !clash.empty()) throw UsageError(clash);
  return names;
}

}  // namespace isofront
