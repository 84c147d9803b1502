#pragma once

#include "core/scene/scene.h"

namespace isofront {

/// What a date's speckle asks of the search for water.
struct SpeckleAllowance {
  double sigma = 1.5;   ///< Of the Gaussian that leaves as little speckle as the thresholds expect.
  double decibels = 0;  ///< By how much the mean of levels lies lower than they expect.
};

/// The usual one, unless each band has clearly fewer looks than Sentinel-1's detected products.
SpeckleAllowance allowForSpeckle(const DateBands& date);

}  // namespace isofront
