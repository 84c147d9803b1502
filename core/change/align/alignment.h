#pragma once

#include <string_view>

#include "core/base/progress.h"
#include "core/change/affine.h"
#include "core/compute/device.h"
#include "core/scene/scene.h"

namespace isofront {

struct Alignment {
  enum class State {
    Unchecked,  ///< The pair is taken as it is: on request, or because it has too little detail.
    Confirmed,  ///< It lines up as it is.
    Moved,
  };

  State state = State::Unchecked;
  Affine toAfter;  ///< Where each pixel of the earlier image lies in the later. The identity unless Moved.
  /// Unless Unchecked, in pixels: the median distance that is left between patches that match well,
  double residual = 0;
  double error = 0;          ///< and the fit's standard error in the worst corner of the overlap.
  std::int64_t patches = 0;  ///< Those that were compared.
  std::int64_t inliers = 0;  ///< The matches of features that agree, where features were needed.
  Warnings warnings;
  double solveSeconds = 0;

  /// "unchecked", "confirmed" or "moved".
  [[nodiscard]] std::string_view stateName() const;
};

/// Finds how two images of the same ground lie to each other, with any shift and turn, and a scale from a
/// half to two. `mode` is a choice of change_setting::kAlign. Throws Error for images that are unrelated or
/// give a poor fit, and Cancelled.
Alignment alignScenes(Device& device, const Scene& before, const Scene& after, std::string_view mode = "auto",
                      const Progress& progress = {});

}  // namespace isofront
