#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/image/label_set.h"
#include "core/image/vector.h"
#include "core/shapes/detect/settings.h"

namespace isofront {

struct Match {
  ContinuousIndex centre;  ///< Where the template's middle lands, or a ball's centre.
  double angle = 0;        ///< Degrees from +i towards +j, in [0, 360).
  double scale = 1;
  double radius = 0;   ///< A length: a ball's radius, or from the outline's centroid to its farthest point.
  double score = 0;    ///< About the share of the outline that lies on edges.
  bool bright = true;  ///< Whether it is brighter than its surroundings.
  /// The symmetric matrix that takes a ball of that radius to the ellipsoid which was fitted.
  std::array<Vector, 3> stretch{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  [[nodiscard]] Vector stretched(const Vector& offset) const;
  [[nodiscard]] Vector unstretched(const Vector& offset) const;
};

/// What a search found, and the shape that it looked for, which is given from its middle in units of its
/// radius.
struct Detection {
  struct Ball {
    Vector centre;
    double radius = 0;
  };

  Geometry grid;
  std::vector<Match> matches;   ///< The best first.
  std::vector<Vector> outline;  ///< In no order. Empty for circles and spheres.
  std::vector<Ball> inside;     ///< They fill the shape. The largest is first.
  std::int64_t edgeVoxels = 0;

  /// Where a point of the shape lies in one match.
  [[nodiscard]] ContinuousIndex place(const Match& match, const Vector& point) const;
  /// With only the matches of at least that score.
  [[nodiscard]] Detection above(double score) const;
};

/// The objects in a 2D image that are shaped like the edges of `example`, at any position, rotation and
/// scale. Scale compares lengths where both images have a spacing, and else pixels. Throws Error for an
/// example without edges, and UsageError for a volume or parameters that contradict.
Detection findTemplate(Device& device, const Image& image, const Image& example,
                       const Parameters& parameters = {}, const Progress& progress = {});

/// The circles in a 2D image, or the spheres in a volume.
Detection findBalls(Device& device, const Image& image, const Parameters& parameters = {},
                    const Progress& progress = {});

/// A template with the outline of a mask on a 2D image, and the contrast that the image has across that
/// outline.
Image templateOfMask(const Image& image, const Mask& mask);

/// Grows competing fronts from the matches, to halfway between each one's brightness and that of its
/// surroundings. Label n comes from match n − 1; one that vanishes is left out.
LabelSet growMatches(Device& device, const Image& image, const Detection& detection,
                     const Parameters& parameters = {}, const Progress& progress = {});

}  // namespace isofront
