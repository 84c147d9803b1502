#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/change/affine.h"
#include "core/change/settings.h"
#include "core/change/statistics.h"
#include "core/compute/device.h"
#include "core/scene/class_map.h"

namespace isofront {

/// Two dates. Results lie on the grid of the earlier.
struct ScenePair {
  ScenePointer before;
  ScenePointer after;
  Affine toAfter;  ///< Where each pixel of the earlier image lies in the later. See alignScenes().
};

/// The costly half of change detection: how much each pixel changed, and the statistics of the whole scene.
/// It takes a little over two bytes a pixel, and nothing on the device.
struct ChangeEvidence {
  Geometry grid;
  std::vector<SceneTile> tiles;
  /// For each tile, a change::Field: denoised ratios, or for plog-flicm signed memberships.
  std::vector<Image> fields;
  change::Thresholds thresholds;  ///< Those that the data suggest.
  double gainDecibels = 0;        ///< How much brighter unchanged ground is in the later image.
  double speckleDecibels = 0;     ///< The deviation that speckle gives the smoothed ratio.
  std::int64_t iterations = 0;    ///< Of plog-flicm.
  Warnings warnings;
  double solveSeconds = 0;  ///< Without reading, transfers and the building of programs.
};

/// Reads kMethod, kSmoothing, kGain and kSceneTile. The result does not depend on the tiles. Throws Error if
/// no pixel has data in both images, and Cancelled.
ChangeEvidence measureChange(Device& device, const ScenePair& pair, const Parameters& parameters,
                             const Progress& progress = {});

struct ChangeMap {
  ClassMap map;  ///< 1 is darker, and 2 brighter.
  change::Thresholds thresholds;
  double solveSeconds = 0;
};

/// The quick half. Reads kSensitivity, kThreshold, kRefine and kSmoothness.
ChangeMap mapChange(Device& device, const ChangeEvidence& evidence, const Parameters& parameters,
                    const Progress& progress = {});

/// The later image as power on the earlier's grid, in which each pixel is the mean of `step`² pixels.
Image alignedPower(Device& device, const ScenePair& pair, std::int64_t step = 1,
                   const Progress& progress = {});

}  // namespace isofront
