// The models whose P follows statistics of the two sides. kernels/levelset/statistics.cl fits them.

#include <algorithm>
#include <cmath>

#include "core/levelset/models/models.h"

namespace isofront::levelset {
namespace {

/// Smaller cells would hold too few voxels for a mean, and take more memory than the image.
constexpr double kLeastCellEdge = 4;
/// Levels span no more than this many standard deviations round the mean, so that a hot pixel costs no
/// precision.
constexpr double kLevelRange = 50;
/// In standard deviations of the noise. At this contrast, 7% of an object lies beyond the middle.
constexpr double kClearContrast = 3;

Drive statisticsDrive(const Problem& problem, SpeedKind kind, const Guide& guide, const Size& cellEdge) {
  Drive drive{.kind = kind, .guide = guide};
  GuideLayout& layout = drive.guide.layout;
  for (int channel = 0; channel < layout.channels; ++channel) {
    const Summary& values = problem.guides.summary(channel);
    const double low = std::max(values.minimum, values.mean - kLevelRange * values.deviation);
    const double high = std::min(values.maximum, values.mean + kLevelRange * values.deviation);
    layout.offset[channel] = values.count > 0 ? static_cast<float>(low) : 0;
    layout.scale[channel] = high > low ? static_cast<float>(double{LEVELS} / (high - low)) : 1;
  }
  std::size_t cells = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t length = problem.geometry().size[axis];
    const std::int64_t edge = std::min(cellEdge[axis], length);
    drive.model.cells.edge[axis] = static_cast<int>(edge);
    drive.model.cells.counts[axis] = static_cast<int>((length + edge - 1) / edge);
    cells *= drive.model.cells.counts[axis];
  }
  drive.cells = problem.device.allocate(cells * sizeof(Cell));
  return drive;
}

/// Whether noise would make P negative at so many voxels of the object that they pin the front.
bool drownsInNoise(const Problem& problem) {
  const Guide& guide = problem.guides.of(problem.channels, {}, problem.box());
  double contrast = 0;
  double noise = 0;
  for (int channel = 0; channel < guide.layout.channels; ++channel) {
    const Summary seeds = summariseStart(guide, channel, problem.setup, problem.geometry());
    const Summary& all = problem.guides.summary(channel);
    if (!(all.deviation > 0)) continue;
    contrast = std::hypot(contrast, (seeds.mean - all.mean) / all.deviation);
    noise = std::max(noise, seeds.deviation / all.deviation);
  }
  return contrast < kClearContrast * noise;
}

}  // namespace

Drive regionDrive(const Problem& problem, const Guide& guide) {
  return statisticsDrive(problem, SpeedKind::Region, guide, problem.geometry().size);
}

Drive regionDrive(const Problem& problem) {
  if (!problem.parameters.isSet(setting::kDenoise) && !problem.parameters.flag(setting::kVariances) &&
      drownsInNoise(problem))
    problem.settle(setting::kDenoise, problem.tiling.unit);
  Drive drive = regionDrive(problem, problem.denoised(problem.channels));
  drive.model.variances = problem.parameters.flag(setting::kVariances);
  return drive;
}

Drive localDrive(const Problem& problem) {
  const Geometry& geometry = problem.geometry();
  const double unit = problem.tiling.unit;
  // A window is three cells wide.
  const double edge = std::max(problem.settle(setting::kWindow, 12 * unit) / 1.5, kLeastCellEdge * unit);
  Size cellEdge{};
  for (int axis = 0; axis < 3; ++axis)
    cellEdge[axis] = std::max(1LL, std::llround(edge / geometry.spacing[axis]));
  Drive drive = statisticsDrive(problem, SpeedKind::Local, problem.denoised(problem.channels), cellEdge);

  const GuideLayout& layout = drive.guide.layout;
  for (int channel = 0; channel < layout.channels; ++channel) {
    const Summary seeds = summariseStart(drive.guide, channel, problem.setup, geometry);
    // Seeds in a flat patch say nothing of the noise.
    const double deviation = std::fmax(seeds.deviation, 0.03 * problem.guides.summary(channel).deviation);
    drive.model.seedLevels[channel] =
        static_cast<float>((seeds.mean - layout.offset[channel]) * layout.scale[channel]);
    drive.model.tolerances[channel] =
        static_cast<float>(std::max(1.0, problem.parameters.number(setting::kTolerance) * deviation *
                                             layout.scale[channel] * std::sqrt(layout.channels)));
  }
  return drive;
}

}  // namespace isofront::levelset
