#include "core/io/labels/intensity_file.h"

#include <cmath>
#include <set>

#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/fractions.h"
#include "core/io/medical/read.h"

namespace isofront {
namespace {

/// Of successive voxels, apart from a background of 0 or of the first voxel's value.
struct Roughness {
  static constexpr std::size_t kManyValues = 16;
  std::set<double> values;  ///< No more than many.
  std::int64_t pairs = 0;
  std::int64_t changes = 0;
  std::int64_t faint = 0;  ///< Those that are nearly 0.
  double slopes = 0;
  double bends = 0;
};

Roughness roughnessOf(const Image& image) {
  return image.visit([](auto voxels) {
    Roughness found;
    const auto at = [&](std::size_t place) { return static_cast<double>(voxels[place]); };
    for (std::size_t place = 2; place < voxels.size(); ++place) {
      const double value = at(place);
      const double slope = value - at(place - 1);
      const double bend = slope - (at(place - 1) - at(place - 2));
      if (value == 0 || value == at(0) || !std::isfinite(bend)) continue;
      if (found.values.size() < Roughness::kManyValues) found.values.insert(value);
      ++found.pairs;
      found.changes += slope != 0 ? 1 : 0;
      found.faint += std::abs(value) < 1e-3 ? 1 : 0;
      found.slopes += std::abs(slope);
      found.bends += std::abs(bend);
    }
    return found;
  });
}

bool looksLikeIntensities(const Image& image) {
  const Roughness found = roughnessOf(image);
  if (found.values.size() < Roughness::kManyValues || 2 * found.changes <= found.pairs) return false;
  const ValueKind kind = valueKindOf(image);
  // Ringing round resampled labels dies away, and noise round 0 does not.
  if (kind == ValueKind::Interpolated) return 2 * (found.pairs - found.faint) > image.geometry().voxelCount();
  // φ changes everywhere too, but steadily.
  return kind != ValueKind::LevelSet || found.bends > found.slopes;
}

}  // namespace

bool holdsIntensities(const std::filesystem::path& path, const Progress& progress) {
  if (dicomLabelKind(path) != DicomLabelKind::None) return false;
  try {
    return looksLikeIntensities(
        readImage(path, {.progress = progress, .mostPixels = std::int64_t{1} << 25}).image);
  } catch (const SeriesChoiceNeeded&) {
    return true;
  }
}

}  // namespace isofront
