#pragma once

#include "core/shapes/detect/edges.h"
#include "core/shapes/detect/pair_table.h"

namespace isofront::shapes {

/// Has the pairs of an image's edge points vote for the poses of one template.
class PoseVoting {
 public:
  /// `distribution` is a choice of detect_setting::kVoting. The device, edges and outline must outlive this.
  PoseVoting(Device& device, const Edges& edges, const Outline& outline, std::string distribution);

  /// Rough poses, as fitPoses takes them, where the template's radius is about `radius` pixels. A `sign` of
  /// −1 looks for the opposite contrast.
  [[nodiscard]] std::vector<Float4> poses(double radius, float sign, const Progress& progress) const;

 private:
  struct Samples;
  [[nodiscard]] Samples sample(double radius, float sign) const;
  [[nodiscard]] bool balances(std::uint32_t pairs) const;

  Device& device_;
  const Edges& edges_;
  const Outline& outline_;
  std::string distribution_;
  Buffer keyStarts_, entries_;
  double longestList_ = 0;
};

}  // namespace isofront::shapes
