#include "core/shapes/centreline/graph.h"

#include <algorithm>
#include <map>

namespace isofront::shapes {
namespace {

using Path = std::vector<int>;

struct Graph {
  std::vector<Knot> knots;
  std::vector<std::vector<int>> neighbours;

  [[nodiscard]] int degree(int knot) const { return static_cast<int>(neighbours[knot].size()); }
  [[nodiscard]] std::vector<Knot> along(const Path& path) const {
    std::vector<Knot> result;
    result.reserve(path.size());
    for (const int knot : path) result.push_back(knots[knot]);
    return result;
  }
  void isolate(int knot) {
    for (const int other : neighbours[knot]) std::erase(neighbours[other], knot);
    neighbours[knot].clear();
  }
};

Graph voxelGraph(const Geometry& grid, const std::vector<std::uint32_t>& voxels,
                 const std::vector<float>& radii) {
  Graph graph{.neighbours = std::vector<std::vector<int>>(voxels.size())};
  const std::int64_t width = grid.size[0], height = grid.size[1];
  std::array<std::size_t, 9> cursors{};  // One for each neighbouring row. They only move forwards.
  for (std::size_t knot = 0; knot < voxels.size(); ++knot) {
    const std::int64_t at = voxels[knot];
    const Index index{at % width, at / width % height, at / (width * height)};
    graph.knots.push_back({Vector::of(toContinuous(index).values) * Vector::of(grid.spacing), radii[knot]});
    for (int row = 0; row < 9; ++row) {
      const std::int64_t middle = at + width * (row % 3 - 1 + height * (row / 3 - 1));
      std::size_t& cursor = cursors[row];
      while (cursor < voxels.size() && voxels[cursor] < middle - 1) ++cursor;
      for (std::size_t other = cursor; other < voxels.size() && voxels[other] <= middle + 1; ++other) {
        if (other != knot) graph.neighbours[knot].push_back(static_cast<int>(other));
      }
    }
  }
  return graph;
}

/// Makes one knot of each cluster of touching junction voxels.
void mergeJunctions(Graph& graph) {
  std::vector<int> owners(graph.knots.size(), -1);
  for (int first = 0; first < std::ssize(owners); ++first) {
    if (owners[first] >= 0) continue;
    owners[first] = first;
    if (graph.degree(first) < 3) continue;
    Path cluster{first};
    Knot sum;
    for (std::size_t next = 0; next < cluster.size(); ++next) {
      const Knot& knot = graph.knots[cluster[next]];
      sum = {sum.position + knot.position, std::max(sum.radius, knot.radius)};
      for (const int other : graph.neighbours[cluster[next]]) {
        if (owners[other] >= 0 || graph.degree(other) < 3) continue;
        owners[other] = first;
        cluster.push_back(other);
      }
    }
    graph.knots[first] = {sum.position * (1.0 / static_cast<double>(cluster.size())), sum.radius};
  }
  std::vector<std::vector<int>> merged(owners.size());
  for (std::size_t knot = 0; knot < owners.size(); ++knot) {
    for (const int other : graph.neighbours[knot]) {
      if (owners[other] != owners[knot]) merged[owners[knot]].push_back(owners[other]);
    }
  }
  for (std::vector<int>& list : merged) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  graph.neighbours = std::move(merged);
}

std::vector<Path> pathsOf(const Graph& graph) {
  std::vector<Path> paths;
  std::vector<bool> passed(graph.knots.size());
  const auto follow = [&](int start, int next) {
    Path& path = paths.emplace_back(Path{start, next});
    while (path.back() != start && graph.degree(path.back()) == 2) {
      passed[path.back()] = true;
      const std::vector<int>& both = graph.neighbours[path.back()];
      path.push_back(both[both[0] == path[path.size() - 2] ? 1 : 0]);
    }
  };
  for (int knot = 0; knot < std::ssize(passed); ++knot) {
    if (graph.degree(knot) == 2) continue;
    for (const int next : graph.neighbours[knot]) {
      if (graph.degree(next) == 2 ? !passed[next] : knot < next) follow(knot, next);
    }
  }
  for (int knot = 0; knot < std::ssize(passed); ++knot) {
    if (graph.degree(knot) == 2 && !passed[knot]) follow(knot, graph.neighbours[knot][0]);
  }
  return paths;
}

/// Returns whether there were any. Where a junction has nothing but spurs, the two longest stay.
bool removeSpurs(Graph& graph, double prune, double voxel) {
  std::map<int, std::vector<std::pair<double, Path>>> spurs;  // By junction.
  for (Path& path : pathsOf(graph)) {
    if (graph.degree(path.front()) != 1) std::ranges::reverse(path);
    if (graph.degree(path.front()) != 1 || graph.degree(path.back()) < 3) continue;
    const double junction = graph.knots[path.back()].radius;
    const double beyond = lengthOf(graph.along(path)) + graph.knots[path.front()].radius - junction;
    if (beyond < prune * (junction + voxel)) spurs[path.back()].emplace_back(beyond, path);
  }
  for (auto& [junction, found] : spurs) {
    std::ranges::sort(found);
    if (std::ssize(found) == graph.degree(junction)) found.resize(found.size() - 2);
    for (const auto& [beyond, path] : found) {
      for (std::size_t step = 0; step + 1 < path.size(); ++step) graph.isolate(path[step]);
    }
  }
  return !spurs.empty();
}

}  // namespace

double lengthOf(const std::vector<Knot>& knots) {
  double length = 0;
  for (std::size_t i = 1; i < knots.size(); ++i)
    length += (knots[i].position - knots[i - 1].position).length();
  return length;
}

bool mayEncloseCavity(const Geometry& grid, const std::vector<std::uint32_t>& voxels) {
  const Size& size = grid.size;
  const std::array<std::int64_t, 3> strides{1, size[0], size[0] * size[1]};
  const auto holds = [&](std::int64_t at) { return std::ranges::binary_search(voxels, at); };
  const auto wallAhead = [&](std::int64_t at, int axis) {
    for (std::int64_t left = size[axis] - 1 - at / strides[axis] % size[axis]; left > 0; --left) {
      at += strides[axis];
      if (holds(at)) return true;
    }
    return false;
  };
  // A cavity's first voxel has the wall just behind it along each axis, and somewhere ahead.
  return std::ranges::any_of(voxels, [&](std::int64_t behind) {
    const std::int64_t at = behind + 1;
    return holds(at - strides[2]) && holds(at - strides[1]) && !holds(at) && wallAhead(at, 0) &&
           wallAhead(at, 1) && wallAhead(at, 2);
  });
}

std::vector<Chain> traceChains(const Geometry& grid, const std::vector<std::uint32_t>& voxels,
                               const std::vector<float>& radii, double prune) {
  Graph graph = voxelGraph(grid, voxels, radii);
  mergeJunctions(graph);
  for (bool more = prune > 0; more;) more = removeSpurs(graph, prune, std::ranges::max(grid.spacing));
  std::vector<Chain> chains;
  for (const Path& path : pathsOf(graph)) {
    chains.push_back({graph.along(path),
                      {path.front(), path.back()},
                      {graph.degree(path.front()), graph.degree(path.back())}});
  }
  return chains;
}

}  // namespace isofront::shapes
