#include "core/io/mesh/surface.h"

#include <algorithm>
#include <cmath>

#include "core/image/front_voxels.h"
#include "core/io/mesh/decimation.h"
#include "core/io/mesh/edge_surface.h"

namespace isofront {
namespace {

/// Removing points from a convex part shrinks it. This moves the surface along its normals to make up for
/// that.
void restoreVolume(Mesh& mesh, double volume) {
  constexpr int kSteps = 3;
  for (int step = 0; step < kSteps; ++step) {
    // A point moves in proportion to its area, as coarse parts lost most, and small ones must not turn over.
    const auto gradient = mesh.pointAreaVectors();
    double slope = 0;
    for (const Mesh::Vertex& vector : gradient)
      slope += vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    const auto rate = static_cast<float>((volume - mesh.volume()) / slope);
    for (std::size_t point = 0; point < gradient.size(); ++point) {
      for (int axis = 0; axis < 3; ++axis) mesh.points[point][axis] += rate * gradient[point][axis];
    }
  }
}

Mesh finish(const EdgeSurface& surface, const std::vector<float>& slides, const Parameters& settings,
            const Progress& progress) {
  progress.report(0.5);
  Mesh mesh = surface.toPhysical(surface.slid(slides));
  const double fraction = settings.number(mesh_setting::kDecimate) / 100;
  if (fraction > 0 && !mesh.triangles.empty()) {
    const double volume = mesh.volume();
    mesh = decimated(std::move(mesh), fraction, progress.stage(0.5, 1));
    restoreVolume(mesh, volume);
  }
  progress.report(1);
  return mesh;
}

/// Slides each point to where the line between φ at its edge's two ends crosses zero, and then for the
/// curvature.
template <class Phi>
Mesh zeroLevel(const SparseMask& inside, Phi phi, const Parameters& settings, const Progress& progress) {
  progress.report(0.2);
  const EdgeSurface surface(inside);
  std::vector<float> slides(surface.edges.size());
  std::vector<bool> cut(slides.size(), true);
  for (std::size_t point = 0; point < slides.size(); ++point) {
    const auto ends = surface.ends(point);
    if (!surface.grid.contains(ends[1])) continue;
    const double depth = phi(ends[0]);
    const double crossing = depth / (depth - phi(ends[1]));
    cut[point] = !std::isfinite(crossing);
    if (!cut[point]) slides[point] = static_cast<float>(crossing - 0.5);
  }
  liftChords(surface, cut, slides);
  return finish(surface, slides, settings, progress);
}

/// The length of the sides that lie within the slice. Each belongs to two triangles.
double outlineLength(const EdgeSurface& surface, const Mesh& slab) {
  double sum = 0;
  for (const Mesh::Triangle& triangle : slab.triangles) {
    for (int side = 0; side < 3; ++side) {
      const std::int32_t from = triangle[side];
      const std::int32_t to = triangle[(side + 1) % 3];
      if (surface.edges[from].axis == 2 || surface.edges[to].axis == 2) continue;
      sum += std::hypot(surface.grid.spacing[0] * (slab.points[to][0] - slab.points[from][0]),
                        surface.grid.spacing[1] * (slab.points[to][1] - slab.points[from][1]));
    }
  }
  return sum / 2;
}

}  // namespace

Mesh surfaceOf(const SparseMask& voxels, const Parameters& settings, const Progress& progress) {
  const EdgeSurface surface(voxels);
  progress.report(0.2);
  std::vector<float> slides;
  if (!settings.flag(mesh_setting::kNoSmoothing)) {
    slides = smoothingSlides(surface);
    matchVolume(surface, static_cast<double>(voxels.insideCount()), slides);
  }
  return finish(surface, slides, settings, progress);
}

Mesh surfaceOf(const FrontSnapshot& front, const Parameters& settings, const Progress& progress) {
  return zeroLevel(voxelsOf(front), valuesOf(front), settings, progress);
}

Mesh surfaceOfLevelSet(const Image& phi, const Parameters& settings, const Progress& progress) {
  return zeroLevel(
      SparseMask::whereNegative(phi), [&](const Index& index) { return phi.at(index); }, settings, progress);
}

double boundarySize(const SparseMask& voxels) {
  if (!voxels.geometry().is2d()) return surfaceOf(voxels).area();
  const EdgeSurface surface(voxels);
  return outlineLength(surface, surface.slid(smoothingSlides(surface)));
}

}  // namespace isofront
