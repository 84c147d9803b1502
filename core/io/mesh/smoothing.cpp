// Smoothing in three steps, all in voxel coordinates, where the steps of a mask are equal along each axis:
//   1. A low-pass filter of the points' positions gives a smooth surface, which has shrunk where it is
//   curved.
//   2. The local mean of the distance back to the original surface says by how much.
//   3. Each point slides along its edge to the smooth surface's tangent plane, moved out by that mean.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/io/files/parallel.h"
#include "core/io/mesh/edge_surface.h"

namespace isofront {
namespace {

/// Four values of a point, filtered at once.
using Lanes = float __attribute__((vector_size(16)));
using Field = std::vector<Lanes>;

/// Those of point order[n] are points[first[n]] up to points[first[n + 1]]. In that order, nearby points with
/// equally many follow each other, so that the processor foresees where a loop over them ends.
struct Neighbours {
  std::vector<std::int32_t> order;
  std::vector<std::int32_t> first;
  std::vector<std::int32_t> points;
};

/// A closed surface has each edge once in either direction. Of a single slice, only the outline is smoothed.
Neighbours findNeighbours(const EdgeSurface& surface) {
  const bool flat = surface.grid.is2d();
  const auto forEachEdge = [&](auto visit) {
    for (const Mesh::Triangle& triangle : surface.mesh.triangles) {
      for (int side = 0; side < 3; ++side) {
        const std::int32_t from = triangle[side];
        const std::int32_t to = triangle[side == 2 ? 0 : side + 1];
        if (!flat || (surface.edges[from].axis != 2 && surface.edges[to].axis != 2)) visit(from, to);
      }
    }
  };
  constexpr std::int32_t kNearby = 1024, kMostTold = 10;
  const auto count = static_cast<std::int32_t>(surface.edges.size());
  std::vector<std::int32_t> ends(count);  // First how many each point has, then where they end.
  forEachEdge([&](std::int32_t from, std::int32_t) { ++ends[from]; });
  Neighbours neighbours{.first = {0}};
  std::array<std::vector<std::int32_t>, kMostTold + 1> byCount;
  for (std::int32_t point = 0; point < count; ++point) {
    byCount[std::min(ends[point], kMostTold)].push_back(point);
    if ((point + 1) % kNearby != 0 && point + 1 < count) continue;
    for (std::vector<std::int32_t>& alike : byCount) {
      for (const std::int32_t listed : alike)
        neighbours.first.push_back(ends[listed] += neighbours.first.back());
      neighbours.order.append_range(alike);
      alike.clear();
    }
  }
  neighbours.points.resize(neighbours.first.back());
  forEachEdge([&](std::int32_t from, std::int32_t to) { neighbours.points[--ends[from]] = to; });
  return neighbours;
}

/// The Chebyshev series of a response to the mesh Laplacian's eigenvalue k, from 0 to 2, which is 1 at 0.
template <class Response>
std::vector<float> chebyshevSeries(int terms, Response response) {
  constexpr int kSamples = 128;
  std::vector<double> series(terms);
  for (int sample = 0; sample < kSamples; ++sample) {
    const double angle = std::numbers::pi * (sample + 0.5) / kSamples;
    const double value = response(1 - std::cos(angle));
    for (int term = 0; term < terms && value > 1e-9; ++term)
      series[term] += (term == 0 ? 1 : 2) * value * std::cos(term * angle);
  }
  const double sum = std::accumulate(series.begin(), series.end(), 0.0);
  std::vector<float> scaled(terms);
  std::transform(series.begin(), series.end(), scaled.begin(),
                 [&](double term) { return static_cast<float>(term / sum); });
  return scaled;
}

/// Sums the series by the recurrence T(n + 1) = 2 M T(n) - T(n - 1), where M takes the neighbours' mean.
Field lowPass(Field current, const Neighbours& neighbours, const std::vector<float>& series) {
  Field previous(current.size());
  Field sum(current.size());
  std::transform(current.begin(), current.end(), sum.begin(), [&](Lanes value) { return series[0] * value; });
  for (std::size_t term = 1; term < series.size(); ++term) {
    const float factor = term == 1 ? 1 : 2;
    forEachRangeInParallel(
        std::ssize(current), 1 << 15, [&, weight = series[term]](std::int64_t from, std::int64_t to) {
          for (std::int64_t place = from; place < to; ++place) {
            const std::int32_t point = neighbours.order[place];
            const std::int32_t begin = neighbours.first[place];
            const std::int32_t end = neighbours.first[place + 1];
            Lanes around{};
            for (std::int32_t at = begin; at < end; ++at) around += current[neighbours.points[at]];
            const Lanes mean = begin == end ? current[point] : around / static_cast<float>(end - begin);
            previous[point] = factor * mean - previous[point];
            sum[point] += weight * previous[point];
          }
        });
    std::swap(current, previous);
  }
  return sum;
}

/// The eigenvalue at which step 1 cuts off. A wave of n edges has about (π / n)², so 0.08 passes those longer
/// than 11 edges. Thick slices make tall terraces, which need a longer reach.
double cutoffFor(const Geometry& grid) {
  const double coarsest = std::ranges::max(std::span(grid.spacing).first(grid.is2d() ? 2 : 3));
  return std::clamp(0.24 * grid.finestSpacing() / coarsest, 0.04, 0.08);
}

Mesh smoothShape(const Mesh& mesh, const Neighbours& neighbours, double cutoff) {
  const auto terms = static_cast<int>(4.8 / std::sqrt(cutoff));
  const auto series = chebyshevSeries(terms, [&](double k) { return std::exp(-k * k / (cutoff * cutoff)); });
  Field positions(mesh.points.size());
  std::transform(mesh.points.begin(), mesh.points.end(), positions.begin(),
                 [](const Mesh::Vertex& point) { return Lanes{point[0], point[1], point[2], 0}; });
  positions = lowPass(std::move(positions), neighbours, series);
  Mesh smooth = mesh;
  std::transform(positions.begin(), positions.end(), smooth.points.begin(),
                 [](Lanes point) { return Mesh::Vertex{point[0], point[1], point[2]}; });
  return smooth;
}

float length(const Mesh::Vertex& vector) {
  return std::sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

}  // namespace

std::vector<float> smoothingSlides(const EdgeSurface& surface) {
  const Neighbours neighbours = findNeighbours(surface);
  const Mesh smooth = smoothShape(surface.mesh, neighbours, cutoffFor(surface.grid));
  std::vector<Mesh::Vertex> normals = smooth.pointAreaVectors();

  // Lane 0: how far the original point lies outside the smooth surface. Lane 1: the point's area on that
  // surface.
  Field heights(normals.size());
  for (std::size_t point = 0; point < normals.size(); ++point) {
    if (surface.grid.is2d()) normals[point][2] = 0;
    const float area = length(normals[point]);
    heights[point][1] = area;
    for (int axis = 0; axis < 3; ++axis) {
      normals[point][axis] /= area + 1e-12F;
      heights[point][0] +=
          normals[point][axis] * (surface.mesh.points[point][axis] - smooth.points[point][axis]);
    }
  }
  static const auto kSeries = chebyshevSeries(12, [](double k) { return std::exp(-k / 0.03); });
  const Field means = lowPass(heights, neighbours, kSeries);

  // A point has an area of about 0.67. Far less is left on a part so thin that step 1 made it collapse. The
  // tangent planes mean nothing there, and points stay in the middle.
  constexpr float kCollapsed = 0.05F;
  constexpr float kIntact = 0.2F;
  constexpr float kGrazing = 0.01F;  // Damps the slide where the edge nearly lies in the tangent plane.
  std::vector<float> slides(normals.size());
  for (std::size_t point = 0; point < slides.size(); ++point) {
    const EdgeSurface::Edge& edge = surface.edges[point];
    const float facing = std::max(0.0F, static_cast<float>(edge.outwards) * normals[point][edge.axis]);
    const float trust = std::clamp((means[point][1] - kCollapsed) / (kIntact - kCollapsed), 0.0F, 1.0F);
    slides[point] = trust * (means[point][0] - heights[point][0]) * facing / (facing * facing + kGrazing);
  }
  return slides;
}

}  // namespace isofront
