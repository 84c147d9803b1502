#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/filters/catalogue.h"
#include "core/image/sparse_mask.h"
#include "core/io/medical/read.h"
#include "core/levelset/setup.h"

namespace isofront {

/// A part of a file.
struct ImageChoice {
  std::filesystem::path path;
  ReadOptions choice;
};

/// How to get from an image to a mask. docs/projects.md defines the file.
struct Recipe {
  static constexpr int kVersion = 1;

  /// The image that it was made on, and to which its masks, map and layer belong.
  struct Original {
    Geometry grid;
    std::uint32_t checksum = 0;
  };

  ReadOptions input;
  FilterChain filters;
  Parameters parameters;
  Setup setup;  ///< The seeds and the box.
  std::optional<Original> original;
  SparseMask start;
  SparseMask barrier;
  std::optional<ImageChoice> map;
  std::optional<ImageChoice> layer;  ///< What the solver sees in place of the image.
};

/// Paths are written from `folder`, or whole where that is empty.
std::string recipeText(const Recipe& recipe, const std::filesystem::path& folder = {});
/// "-" is standard input. Throws Error, naming the file and the place in it.
Recipe readRecipe(const std::filesystem::path& path);
/// Writes safely.
void writeRecipe(const std::filesystem::path& target, const Recipe& recipe);

}  // namespace isofront
