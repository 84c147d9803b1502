#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/base/progress.h"
#include "core/image/label_set.h"
#include "core/measure/agreement.h"
#include "core/measure/intensity.h"

namespace isofront {

struct LabelMeasures {
  LabelStyle style;
  std::int64_t voxels = 0;
  double volume = 0;               ///< The area in 2D.
  std::optional<double> boundary;  ///< The surface area, or the perimeter in 2D.
  std::optional<IntensityStatistics> intensity;
  std::optional<Agreement> agreement;
};

/// What to measure besides volume. Each part may be left out.
struct MeasureRequest {
  /// Usually boundarySize() of core/io/mesh. Several threads call it at once.
  std::function<double(const SparseMask&)> boundarySize;
  /// On any grid. The labels are placed on its voxels, so that statistics are of values that it really holds.
  Image image;
  /// On any grid. A label is compared with the reference's label of the same name, else of the same value;
  /// where each set has one label, with that. A reference label that matches none gets a row without voxels.
  std::optional<LabelSet> reference;
  Device* device = nullptr;  ///< Needed with a reference.
  Progress progress;
};

/// One row a label.
std::vector<LabelMeasures> measureLabels(const LabelSet& labels, const MeasureRequest& request,
                                         Warnings& warnings);

}  // namespace isofront
