// Edge collapse by quadric error (Garland and Heckbert). vtkDecimatePro, even when told to preserve topology,
// pinches thin parts, after which the surface is not closed.

#include "core/io/mesh/decimation.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "core/io/files/parallel.h"

namespace isofront {
namespace {

/// The upper triangle of a symmetric 4 × 4 matrix: the summed squared distances to some planes.
using Quadric = std::array<double, 10>;

struct Collapse {
  std::int32_t kept = 0;
  std::int32_t removed = 0;
};

/// Edges in classes of rising cost. Within a class they keep the mesh's order, and so the cache's contents.
constexpr std::size_t kClasses = 8;
using Classes = std::array<std::vector<Collapse>, kClasses>;

class Decimator {
 public:
  explicit Decimator(Mesh mesh)
      : mesh_(std::move(mesh)), quadrics_(mesh_.points.size()), visits_(mesh_.points.size()) {
    for (const Mesh::Triangle& triangle : mesh_.triangles) {
      const auto n = mesh_.areaVector(triangle);
      const Mesh::Vertex& p = mesh_.points[triangle[0]];
      const std::array plane{n[0], n[1], n[2], -(n[0] * p[0] + n[1] * p[1] + n[2] * p[2])};
      const double weight = 1 / std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + 1e-300);
      for (int row = 0, at = 0; row < 4; ++row) {
        for (int column = row; column < 4; ++column, ++at) {
          for (const std::int32_t point : triangle)
            quadrics_[point][at] += weight * plane[row] * plane[column];
        }
      }
    }
  }

  [[nodiscard]] std::int64_t triangleCount() const { return std::ssize(mesh_.triangles); }

  /// Collapses up to `most` of the cheapest edges, no two at one point. Returns how many.
  std::int64_t sweep(std::int64_t most, double share) {
    findFans();
    const std::vector<Classes> parts = cheapEdges(share);
    std::vector<std::uint8_t> touched(mesh_.points.size());
    std::int64_t done = 0;
    for (std::size_t rank = 0; rank < kClasses; ++rank) {
      for (const Classes& part : parts) {
        for (const Collapse& edge : part[rank]) {
          if (done == most || touched[edge.kept] || touched[edge.removed]) continue;
          if (!keepsTopology(edge) || !collapse(edge)) continue;
          touched[edge.kept] = touched[edge.removed] = 1;
          ++done;
        }
      }
    }
    std::erase_if(mesh_.triangles, isGone);
    return done;
  }

  /// Without the points that were removed.
  Mesh result() {
    Mesh compact{{}, std::move(mesh_.triangles)};
    std::vector<std::int32_t> numbers(mesh_.points.size(), -1);
    for (Mesh::Triangle& triangle : compact.triangles) {
      for (std::int32_t& point : triangle) {
        if (numbers[point] < 0) {
          numbers[point] = static_cast<std::int32_t>(compact.points.size());
          compact.points.push_back(mesh_.points[point]);
        }
        point = numbers[point];
      }
    }
    return compact;
  }

 private:
  static bool isGone(const Mesh::Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; }

  /// About that share of the edges, for each part of the mesh.
  [[nodiscard]] std::vector<Classes> cheapEdges(double share) const {
    constexpr std::int64_t kSamples = 4096, kPart = 1 << 15;
    std::vector<float> sample;
    for (std::int64_t side = 0; side < 3 * triangleCount(); side += 3 * (triangleCount() / kSamples) + 1) {
      const Mesh::Triangle& triangle = mesh_.triangles[side / 3];
      sample.push_back(cost(triangle[side % 3], triangle[(side + 1) % 3]));
    }
    std::ranges::sort(sample);
    sample.push_back(INFINITY);
    std::array<float, kClasses> limits{};
    for (std::size_t rank = 0; rank < kClasses; ++rank)
      limits[rank] = sample[static_cast<std::size_t>(
          share * static_cast<double>((sample.size() - 1) * (rank + 1)) / kClasses)];

    std::vector<Classes> parts((triangleCount() + kPart - 1) / kPart);
    forEachRangeInParallel(triangleCount(), kPart, [&](std::int64_t begin, std::int64_t end) {
      for (const Mesh::Triangle& triangle : std::span(mesh_.triangles).subspan(begin, end - begin)) {
        for (const Collapse edge :
             {Collapse{triangle[0], triangle[1]}, {triangle[1], triangle[2]}, {triangle[2], triangle[0]}}) {
          if (edge.kept > edge.removed) continue;
          const float price = cost(edge.kept, edge.removed);
          if (price <= limits.back())
            parts[begin / kPart][std::ranges::lower_bound(limits, price) - limits.begin()].push_back(edge);
        }
      }
    });
    return parts;
  }

  void findFans() {
    first_.assign(mesh_.points.size() + 1, 0);
    for (const Mesh::Triangle& triangle : mesh_.triangles) {
      for (const std::int32_t point : triangle) ++first_[point];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    fans_.resize(first_.back());
    for (std::int32_t triangle = 0; triangle < triangleCount(); ++triangle) {
      for (const std::int32_t point : mesh_.triangles[triangle]) fans_[--first_[point]] = triangle;
    }
  }

  /// Valid for a point that no collapse of this sweep has touched.
  template <class Visit>
  void forEachTriangleAt(std::int32_t point, Visit visit) {
    for (std::int32_t at = first_[point]; at < first_[point + 1]; ++at) {
      if (!isGone(mesh_.triangles[fans_[at]])) visit(mesh_.triangles[fans_[at]]);
    }
  }

  [[nodiscard]] Mesh::Vertex middle(std::int32_t from, std::int32_t to) const {
    const Mesh::Vertex& a = mesh_.points[from];
    const Mesh::Vertex& b = mesh_.points[to];
    return {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2};
  }

  [[nodiscard]] float cost(std::int32_t from, std::int32_t to) const {
    const Mesh::Vertex m = middle(from, to);
    const std::array<double, 3> p{m[0], m[1], m[2]};
    const auto q = [&](int at) { return quadrics_[from][at] + quadrics_[to][at]; };
    const double error = p[0] * (q(0) * p[0] + 2 * (q(1) * p[1] + q(2) * p[2] + q(3))) +
                         p[1] * (q(4) * p[1] + 2 * (q(5) * p[2] + q(6))) + p[2] * (q(7) * p[2] + 2 * q(8)) +
                         q(9);
    // On flat parts, short edges go first, which keeps the triangles plump.
    double square = 0;
    for (int axis = 0; axis < 3; ++axis)
      square += (p[axis] - mesh_.points[to][axis]) * (p[axis] - mesh_.points[to][axis]);
    return static_cast<float>(error + 1e-2 * square * square);
  }

  /// The ends may share only the two points across the edge. The smallest piece is an octahedron.
  bool keepsTopology(const Collapse& edge) {
    int neighbours = 0;
    int shared = 0;
    ++visit_;
    for (const std::int32_t end : {edge.kept, edge.removed}) {
      forEachTriangleAt(end, [&](const Mesh::Triangle& t) {
        ++neighbours;
        shared += std::exchange(visits_[t[0] == end ? t[1] : t[1] == end ? t[2] : t[0]], visit_) == visit_;
      });
    }
    return neighbours > 8 && shared == 2;
  }

  /// Returns false, and changes nothing, where a triangle would turn by more than 60°.
  bool collapse(const Collapse& edge) {
    const Mesh::Vertex target = middle(edge.kept, edge.removed);
    bool upright = true;
    for (const std::int32_t end : {edge.kept, edge.removed}) {
      const Mesh::Vertex place = mesh_.points[end];
      forEachTriangleAt(end, [&](const Mesh::Triangle& triangle) {
        if (std::ranges::contains(triangle, edge.kept + edge.removed - end)) return;
        const auto before = mesh_.areaVector(triangle);
        mesh_.points[end] = target;
        const auto after = mesh_.areaVector(triangle);
        mesh_.points[end] = place;
        const auto dot = [](const auto& a, const auto& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
        upright = upright && dot(before, after) > 0.5 * std::sqrt(dot(before, before) * dot(after, after));
      });
    }
    if (!upright) return false;
    mesh_.points[edge.kept] = target;
    for (std::size_t at = 0; at < Quadric().size(); ++at)
      quadrics_[edge.kept][at] += quadrics_[edge.removed][at];
    forEachTriangleAt(edge.removed,
                      [&](Mesh::Triangle& t) { std::ranges::replace(t, edge.removed, edge.kept); });
    return true;
  }

  Mesh mesh_;
  std::vector<Quadric> quadrics_;
  std::vector<std::int32_t>
      first_;  ///< The triangles at point n are fans_[first_[n]] up to fans_[first_[n + 1]].
  std::vector<std::int32_t> fans_;
  std::vector<std::int64_t> visits_;  ///< For each point, the latest visit_ that reached it.
  std::int64_t visit_ = 0;
};

}  // namespace

Mesh decimated(Mesh mesh, double fraction, const Progress& progress) {
  const auto start = static_cast<double>(mesh.triangles.size());
  const auto goal = static_cast<std::int64_t>((1 - fraction) * start);
  Decimator decimator(std::move(mesh));
  // Where the cheapest edges cannot go, dearer ones are tried.
  for (double share = 0.25; share <= 1 && decimator.triangleCount() > goal + 1;) {
    progress.report((1 - static_cast<double>(decimator.triangleCount()) / start) / fraction);
    if (decimator.sweep((decimator.triangleCount() - goal) / 2, share) <= decimator.triangleCount() / 200)
      share *= 2;
  }
  return decimator.result();
}

}  // namespace isofront
