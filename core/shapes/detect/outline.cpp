#include "core/shapes/detect/outline.h"

#include <algorithm>
#include <map>

#include "core/compute/distance.h"
#include "core/shapes/detect/edges.h"

namespace isofront::shapes {
namespace {

/// The mean of the values on both sides of the edges.
double levelOfEdges(const Image& picture, const Outline& outline) {
  double beside = 0, samples = 0;
  for (const OutlinePoint& point : outline.points) {
    for (const double side : {-2.0, 2.0}) {
      const Complex at = outline.centroid + point.position * outline.radius + side * point.normal;
      const Index pixel = nearestVoxel({at.real(), at.imag(), 0});
      if (picture.geometry().contains(pixel) && std::isfinite(picture.at(pixel)))
        beside += picture.at(pixel), ++samples;
    }
  }
  return beside / samples;
}

/// Whether the picture is a silhouette whose outline is open: the normals of a closed one cancel out. Then
/// nothing tells the object from its background.
bool isCutSilhouette(const Image& picture, const Outline& outline) {
  Complex normals;
  for (const OutlinePoint& point : outline.points) normals += point.normal;
  if (std::abs(normals) < 0.2 * static_cast<double>(outline.points.size())) return false;
  const auto values = picture.voxels<float>();
  const auto range = std::ranges::minmax(values);
  const auto between = std::ranges::count_if(values, [&](float value) {
    return std::min(value - range.min, range.max - value) > 0.1F * (range.max - range.min);
  });
  return between < 2 * std::ssize(outline.points) && 4 * between < std::ssize(values);
}

/// Balls that fill what lies on the object's side of that level: again and again the largest whose centre is
/// free.
std::vector<Detection::Ball> fillWithBalls(Device& device, const Image& picture, const Outline& outline) {
  const double level = levelOfEdges(picture, outline);
  constexpr std::size_t kMostBalls = 48;
  const Size& size = picture.geometry().size;
  const auto placeOf = [&](std::int64_t pixel) {
    const std::int64_t row = pixel / size[0];
    return (Complex(static_cast<double>(pixel % size[0]), static_cast<double>(row)) - outline.centroid) /
           outline.radius;
  };
  Mask object(Geometry{.size = size});
  const auto values = picture.voxels<float>();
  forEachVoxel({{1, 1, 0}, {size[0] - 1, size[1] - 1, 1}}, [&](const Index& index) {
    const std::int64_t at = picture.geometry().offset(index);
    object.voxels()[at] =
        (outline.bright ? values[at] > level : values[at] < level) && std::norm(placeOf(at)) < 1;
  });
  const Image depths =
      download(distanceTransform(device, upload(device, object.image()), DistanceTo::Outside));
  std::vector<Detection::Ball> free, balls;
  for (std::int64_t at = 0; at < size[0] * size[1]; ++at) {
    const double depth = depths.voxels<float>()[at];
    if (depth > 0) free.push_back({{placeOf(at).real(), placeOf(at).imag(), 0}, depth / outline.radius});
  }
  while (!free.empty() && balls.size() < kMostBalls) {
    const Detection::Ball ball = std::ranges::max(free, {}, &Detection::Ball::radius);
    if (!balls.empty() && ball.radius < balls.front().radius / 4) break;
    balls.push_back(ball);
    std::erase_if(
        free, [&](const auto& other) { return (other.centre - ball.centre).length() <= 0.8 * ball.radius; });
  }
  return balls;
}

}  // namespace

std::vector<OutlinePoint> Outline::sampled(double step) const {
  std::map<std::pair<double, double>, std::pair<double, OutlinePoint>> cells;
  for (const OutlinePoint& point : points) {
    const Complex place = point.position / step, cell(std::round(place.real()), std::round(place.imag()));
    const std::pair entry(std::norm(place - cell), point);
    auto& held = cells.try_emplace({cell.imag(), cell.real()}, entry).first->second;
    if (entry.first < held.first) held = entry;
  }
  std::vector<OutlinePoint> result;
  result.reserve(cells.size());
  for (const auto& cell : cells) result.push_back(cell.second.second);
  return result;
}

std::vector<OutlinePoint> Outline::atMost(std::size_t most) const {
  std::vector<OutlinePoint> result = points;
  for (double step = 1 / radius; result.size() > most;) {
    step *= std::max(std::sqrt(static_cast<double>(result.size()) / static_cast<double>(most)), 1.1);
    result = sampled(step);
  }
  return result;
}

Outline outlineOf(Device& device, const Image& example, std::optional<double> sigma) {
  constexpr std::size_t kFewestPoints = 12;
  const Image picture = example.toFloat();
  const Edges edges = findEdges(device, picture, {.sigma = sigma, .isTemplate = true});
  const std::int64_t width = picture.geometry().size[0];
  Outline outline;
  if (edges.voxels.count > 0) {
    const auto field = edges.field.read<std::array<std::int8_t, 4>>(picture.geometry().voxelCount());
    for (const std::uint32_t at : edges.voxels.indices.read<std::uint32_t>(edges.voxels.count)) {
      const Complex normal(field[at][0], field[at][1]), unit = normal / std::abs(normal);
      if (normal == Complex()) continue;
      const std::int64_t row = at / width;
      const Complex pixel(static_cast<double>(at % width), static_cast<double>(row));
      outline.points.push_back({pixel + unit * (1.0 * field[at][3] * edges.grid.spacing[3]), unit});
      outline.centroid += outline.points.back().position;
    }
  }
  if (outline.points.size() < kFewestPoints) {
    throw Error(
        "The template has no edges to match. Choose an example with a clear outline, and leave a margin of "
        "background round it.");
  }
  if (isCutSilhouette(picture, outline)) {
    throw Error(
        "The template's outline is cut off by its border. Leave a margin of background round the object.");
  }
  const auto count = static_cast<double>(outline.points.size());
  outline.centroid /= count;
  double outwards = 0;
  for (OutlinePoint& point : outline.points) {
    point.position -= outline.centroid;
    outline.radius = std::max(outline.radius, std::abs(point.position));
    outwards += (point.position * std::conj(point.normal)).real();
  }
  for (OutlinePoint& point : outline.points) point.position /= outline.radius;
  outline.bright = outwards < 0;
  outline.inside = fillWithBalls(device, picture, outline);
  return outline;
}

}  // namespace isofront::shapes
