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
    std::string radiusUnit;  ///< "mm" or "px", if the heading names one.
  };

  /// Throws Error, naming the file, the line and the cause.
  explicit SeedTable(const std::filesystem::path& path);

  /// The entries of the image column that name an image, which must be absolute.
  [[nodiscard]] std::vector<std::string> namesOf(const std::filesystem::path& image) const;
  [[nodiscard]] std::vector<Row> rowsOf(const std::filesystem::path& image) const;
  /// By the entry in the image column.
  [[nodiscard]] const std::map<std::string, std::vector<Row>>& rows() const { return rows_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  void read(std::string_view text);

  std::filesystem::path folder_;
  std::map<std::string, std::vector<Row>> rows_;
};

/// The same for names that differ only in case, or in how their accents are encoded.
std::string foldedName(const std::string& name);

/// The rows as seeds of a grid. Throws UsageError for a row without K in a volume, or in units that it lacks.
Setup placeSeeds(const std::vector<SeedTable::Row>& rows, const Geometry& grid);

}  // namespace isofront
