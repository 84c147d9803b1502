#pragma once

#include <array>
#include <cstdint>

namespace isofront::bench {

enum class PeerModel { Threshold, Edge, Region };

/// The head of the file that bench_solver_itk reads. The image and the first φ follow it, as float32.
/// The weights mean what the solver's parameters of the same names mean.
struct PeerJob {
  std::array<std::int64_t, 3> size;
  std::array<double, 3> spacing;
  PeerModel model;
  double time, smoothness;
  double lower, upper;
  double edgeSigma, edgeLevel, edgeWidth, balloon, attraction;
};

}  // namespace isofront::bench
