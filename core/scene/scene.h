#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/image.h"
#include "core/scene/georeference.h"
#include "core/scene/units.h"

namespace isofront {

struct SceneInfo {
  std::string name;  ///< For messages.
  Geometry grid;     ///< One slice, with lengths in pixels. The georeference places it.
  SarUnits units = SarUnits::Amplitude;
  bool unitsGuessed = false;
  /// Whether the power is a backscatter coefficient, so that a threshold in dB means something.
  bool calibrated = false;
  /// Whether the file holds integers. Their rounding then hides any detail finer than 1.
  bool wholeNumbers = false;
  std::optional<double> looks;  ///< Where the product fixes them. See estimateLooks().
  Georeference georeference;
  std::vector<std::string> bands;  ///< The name of each band of the file: "VV", or "2" if it has none.
  std::int64_t band = 0;           ///< The one that is read, from 0.
  /// Of each band: "VV", "VH", "HH", "HV", or empty where it is unknown.
  std::vector<std::string> polarisations;
  std::string format;
  std::vector<std::filesystem::path> files;  ///< All that it reads, for checkOutput().

  [[nodiscard]] std::string polarisation() const { return polarisations.empty() ? "" : polarisations[band]; }
};

inline bool isCrossPolarised(std::string_view polarisation) {
  return polarisation == "VH" || polarisation == "HV";
}

/// One band of a radar image of any size, read by windows. Any number of threads may read at once.
class Scene {
 public:
  virtual ~Scene() = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  [[nodiscard]] const SceneInfo& info() const { return info_; }
  [[nodiscard]] const Geometry& grid() const { return info_.grid; }

  /// A float32 window in the scene's own units. No data, and all beyond the grid, is NaN. Throws Error for a
  /// damaged file.
  [[nodiscard]] Image values(const Region& window) const;
  /// Likewise as power, which is never negative.
  [[nodiscard]] Image power(const Region& window) const;

  /// What values() calls for the part inside the grid. Rows of `target` are `stride` values apart.
  virtual void read(const Region& window, float* target, std::int64_t stride) const = 0;

 protected:
  explicit Scene(SceneInfo info) : info_(std::move(info)) {}

 private:
  SceneInfo info_;
};

using ScenePointer = std::shared_ptr<const Scene>;

/// The bands of one date.
struct DateBands {
  ScenePointer band;         ///< Cross-polarised, where there is such a band.
  ScenePointer coPolarised;  ///< Null, or a second witness of the same size.
};

/// A 2D grid with lengths in pixels.
Geometry sceneGrid(std::int64_t width, std::int64_t height);

/// A 2D image of any pixel type as a scene, sharing its pixels. `info.grid` is taken from the image.
ScenePointer sceneOf(const Image& image, SceneInfo info);
/// Likewise without georeferencing, and not calibrated.
ScenePointer sceneOf(const Image& image, SarUnits units);

/// A window of a scene as a scene, with its georeference shifted.
ScenePointer croppedScene(ScenePointer scene, const Region& window);

}  // namespace isofront
