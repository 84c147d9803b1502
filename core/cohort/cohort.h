#pragma once

#include <functional>

#include "core/recipe/recipe.h"

namespace isofront {

/// A recipe, the images to apply it to, and what differs between them. In a pattern, {name} stands for an
/// image's name without its suffixes, {folder} for the name of its folder, and {dir} for that folder's path.
struct Cohort {
  Recipe recipe;
  Paths images;
  std::filesystem::path folder;  ///< For the masks and the summary. It is made if need be.
  std::filesystem::path seeds;   ///< A SeedTable, which takes the place of the recipe's seeds and box.
  /// Patterns for each image's own files. Empty for the recipe's, and "none" for none.
  std::string start, barrier, map, layer;
  std::string name;        ///< A pattern for the masks' file names, with the suffix. Empty for the default.
  bool overwrite = false;  ///< Whether to replace masks that were edited, or made in another way.
};

/// What became of one image.
struct CaseResult {
  std::filesystem::path image;
  std::string mask;   ///< Its file's name.
  std::string error;  ///< Empty where there is a mask.
  bool skipped = false;
  Warnings warnings;
  std::int64_t voxels = 0;
  double volume = 0;
  std::string volumeUnit;
  std::int64_t steps = 0;
  std::string stopped;
  double readSeconds = 0;
  double solveSeconds = 0;
  double writeSeconds = 0;
  std::optional<double> squareKilometres;  ///< On a georeferenced grid.
  bool edited = false;    ///< It was skipped, and its mask has been changed since, so it has no measures.
  bool replaced = false;  ///< Whether its mask took the place of a file.
  bool replacedOtherRecipe = false;
};

inline constexpr const char* kSummaryName = "summary.csv";

/// Segments the images in order. The next is read, and the last written, while one is solved. An image that
/// fails does not stop the rest. `device` is only called if there is work, and `finished` after each image,
/// both on the caller's thread. Several processes may fill one folder at once.
///
/// Returns the warnings about the run as a whole.
/// Throws for what concerns all images, and Cancelled. The masks so far then stay, and are in the summary.
Warnings runCohort(const Cohort& cohort, const std::function<Device&()>& device,
                   const std::function<void(const CaseResult&)>& finished, const Progress& progress = {});

}  // namespace isofront
