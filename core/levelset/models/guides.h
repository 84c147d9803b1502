#pragma once

#include <optional>
#include <vector>

#include "core/compute/reduce.h"
#include "core/filters/catalogue.h"
#include "core/levelset/engine/drive.h"
#include "core/levelset/setup.h"

namespace isofront::levelset {

/// Makes guides from images, and keeps the latest so that a slider does not filter again.
class Guides {
 public:
  explicit Guides(Device& device) : device_(device) {}

  /// The channels as they are, or filtered and then covering only the box.
  const Guide& of(const std::vector<Image>& channels, const FilterChain& chain, const Region& box);
  /// Of one channel of the latest guide.
  const Summary& summary(int channel);

 private:
  Device& device_;
  std::vector<Image> channels_;
  FilterChain chain_;
  Region extent_;
  Guide guide_;
  std::array<std::optional<Summary>, GUIDE_PARTS> summaries_;
};

/// Of one channel of a guide, in the seeds or, without any, in the start mask. Small seeds count as two
/// voxels wide.
Summary summariseStart(const Guide& guide, int channel, const Setup& setup, const Geometry& geometry);

/// The voxels that lie less than a physical distance from one.
struct VoxelBall {
  const Geometry& geometry;
  Index centre;
  double radius;

  [[nodiscard]] Region bounds() const;
  [[nodiscard]] bool holds(const Index& voxel) const;
};

}  // namespace isofront::levelset
