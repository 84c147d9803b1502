#pragma once

#include <algorithm>
#include <cmath>

// Compiles its argument as C++, and keeps its text for OpenCL.
#define ALSO_AS_OPENCL(...) __VA_ARGS__ inline constexpr const char* kSource = #__VA_ARGS__;
#define GLOBAL

namespace isofront::bench::dense {

using std::max;
using std::min;
using std::sqrt;

// One voxel's step of φ_t = −P |∇φ| + c κ |∇φ| at unit spacing, as textbooks give it: Godunov's gradient and
// central curvature. Offsets to the neighbours are 0 at the border. A 2D image skips the third axis.
// clang-format off
ALSO_AS_OPENCL(
static inline float upwindSquared(float before, float centre, float after, float sign) {
  const float slope = max(max(sign * (centre - before), sign * (centre - after)), 0.0f);
  return slope * slope;
}

static inline float mixedDifference(GLOBAL const float* phi, int a0, int a1, int b0, int b1) {
  return 0.25f * (phi[a1 + b1] + phi[a0 + b0] - phi[a1 + b0] - phi[a0 + b1]);
}

static inline float stepVoxel(GLOBAL const float* phi, float speed, int i, int j, int k, int nx, int ny, int nz,
                              float smoothness, float dt) {
  const int x0 = i > 0 ? -1 : 0, x1 = i < nx - 1 ? 1 : 0;
  const int y0 = j > 0 ? -nx : 0, y1 = j < ny - 1 ? nx : 0;
  const float sign = speed > 0 ? 1.0f : -1.0f;
  const float x = 0.5f * (phi[x1] - phi[x0]), xx = phi[x1] + phi[x0] - 2 * phi[0];
  const float y = 0.5f * (phi[y1] - phi[y0]), yy = phi[y1] + phi[y0] - 2 * phi[0];
  float upwind = upwindSquared(phi[x0], phi[0], phi[x1], sign) + upwindSquared(phi[y0], phi[0], phi[y1], sign);
  float norm = x * x + y * y;
  float bending = xx * y * y + yy * x * x - 2 * x * y * mixedDifference(phi, x0, x1, y0, y1);
  if (nz > 1) {
    const int z0 = k > 0 ? -nx * ny : 0, z1 = k < nz - 1 ? nx * ny : 0;
    const float z = 0.5f * (phi[z1] - phi[z0]), zz = phi[z1] + phi[z0] - 2 * phi[0];
    upwind += upwindSquared(phi[z0], phi[0], phi[z1], sign);
    bending += (xx + yy) * z * z + zz * norm - 2 * x * z * mixedDifference(phi, x0, x1, z0, z1) -
               2 * y * z * mixedDifference(phi, y0, y1, z0, z1);
    norm += z * z;
  }
  return phi[0] + dt * (smoothness * bending / (norm + 1e-6f) - speed * sqrt(upwind));
}
)
// clang-format on

}  // namespace isofront::bench::dense

#undef GLOBAL
#undef ALSO_AS_OPENCL
