#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/image/mask.h"
#include "core/scene/scene.h"
#include "core/scene/tiles.h"

namespace isofront {

struct MapClass {
  std::string name;
  std::array<std::uint8_t, 3> colour{};
};

/// The result of an analysis, a byte a pixel: 0 for nothing found, n for classes[n - 1], or kNoData.
/// Copies share the pixels.
struct ClassMap {
  static constexpr std::uint8_t kNoData = 255;

  Image pixels;
  std::vector<MapClass> classes;

  ClassMap() = default;
  /// All 0.
  ClassMap(const Geometry& grid, std::vector<MapClass> names);

  /// Takes the core of a tile from values that fill its padded region.
  void put(const SceneTile& tile, std::span<const std::uint8_t> padded);
  /// How many pixels hold each value.
  [[nodiscard]] std::array<std::int64_t, 256> counts() const;
  /// The pixels of any class.
  [[nodiscard]] std::int64_t foundCount() const;
};

/// What bounds a result.
struct ResultLimits {
  /// Inside where a pixel is outside the area of interest, or excluded. Empty if there is none.
  Mask leftOut;
  /// Patches of fewer pixels are dropped. A patch is of one class, and joined through corners too.
  double smallestPixels = 0;
};

/// The scene with no data in what is left out, which thus stays out of statistics too.
ScenePointer limitedScene(ScenePointer scene, const ResultLimits& limits);

/// Sets what is left out to kNoData, and then patches that are too small to 0.
void finishMap(ClassMap& map, const ResultLimits& limits);

}  // namespace isofront
