#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/levelset/setup.h"

namespace isofront {

/// The seeds of many images, from a CSV file with a row for each seed. docs/projects.md defines it.
class SeedTable {
 public:
  struct Row {
    std::array<double, 3> place{};
    bool physical = false;  ///< LPS in millimetres, or else voxel indices.
    bool hasK = true;
    bool outside = false;
    std::optional<double> radius;
    int label = 0;
  };

  /// Throws Error, naming the file, the line and the cause.
  explicit SeedTable(const std::filesystem::path& path);

  /// The entries of the image column that name an image, which must be absolute.
  [[nodiscard]] std::vector<std::string> namesOf(const std::filesystem::path& image) const;
  [[nodiscard]] std::vector<Row> rowsOf(const std::filesystem::path& image) const;

 private:
  void read(std::string_view text);

  std::filesystem::path folder_;
  std::map<std::string, std::vector<Row>> rows_;
};

/// The rows as seeds of a grid. Throws UsageError for a row without K in a volume.
Setup placeSeeds(const std::vector<SeedTable::Row>& rows, const Geometry& grid);

}  // namespace isofront
