#pragma once

#include "core/image/sparse_mask.h"
#include "core/io/geo/gdal_module.h"
#include "core/scene/class_map.h"

namespace isofront {

/// Where the pixels of a grid lie on the Earth, and how large they are on the WGS 84 ellipsoid. Any number of
/// threads may use one.
class Ground {
 public:
  /// Null where the scene has no georeferencing, or one that cannot be used.
  static std::shared_ptr<const Ground> of(const SceneInfo& scene);

  /// The centre of a pixel in the scene's own coordinates.
  [[nodiscard]] geo::Position mapPosition(const Index& pixel) const;
  /// Its longitude and latitude; NaN where they are unknown.
  [[nodiscard]] geo::Position degrees(const Index& pixel) const;
  [[nodiscard]] bool geographic() const { return geographic_; }
  /// Empty where the file names none.
  [[nodiscard]] const std::string& crsName() const { return crsName_; }

  /// Whether the calls below may be made. Areas need a coordinate system, and all of the grid on the Earth.
  [[nodiscard]] bool hasAreas() const { return !areas_.empty(); }
  /// In km², as all areas: that of a row from its start up to a column.
  [[nodiscard]] double areaUpTo(std::int64_t column, std::int64_t row) const;
  [[nodiscard]] double meanPixelArea() const;
  /// In km, along the rows in the middle of the grid.
  [[nodiscard]] double pixelWidth() const;
  [[nodiscard]] double areaOf(const SparseMask& pixels) const;
  /// For each value but 0.
  [[nodiscard]] std::array<double, 256> areasOf(const ClassMap& map) const;

 private:
  static constexpr std::int64_t kColumns = 17;
  static constexpr std::int64_t kRows = 129;

  explicit Ground(const SceneInfo& scene);
  void measure();
  [[nodiscard]] double runArea(const Index& first, std::int64_t length) const {
    return areaUpTo(first[0] + length, first[1]) - areaUpTo(first[0], first[1]);
  }

  double width_;
  double height_;
  geo::PositionMap toMap_;
  geo::PositionMap toDegrees_;
  bool geographic_;
  std::string crsName_;
  /// On a lattice from corner to corner: a pixel's area, and the sum of those up to there along the row.
  std::vector<double> areas_;
  std::vector<double> sums_;
};

}  // namespace isofront
