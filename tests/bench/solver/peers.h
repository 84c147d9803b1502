#pragma once

#include <cmath>

#include "tests/bench/solver/cases.h"

namespace isofront::bench {

/// What another solver gave. As it stands, one that did not run.
struct PeerResult {
  double seconds = NAN;
  std::int64_t steps = 0;
  Mask mask;         ///< Empty if the run was cut short.
  std::string note;  ///< What a reader must know about the time.
};

struct ItkResults {
  PeerResult stock;
  PeerResult parallel;  ///< ITK has none for the region model.
};

/// The signed distance to the case's seed, as float32.
Image startField(const Case& chosen, const Geometry& geometry);

/// Runs bench_solver_itk. Its times count filters and speed images, but not startField().
ItkResults solveWithItk(const Case& chosen, const Image& image);

}  // namespace isofront::bench
