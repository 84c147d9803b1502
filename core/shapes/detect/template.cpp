// Template search: votes give rough poses, each is fitted to the edges, and the best explain the others away.

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/image/placement.h"
#include "core/image/regions.h"
#include "core/shapes/detect/accumulator.h"
#include "core/shapes/detect/detect.h"
#include "core/shapes/detect/voting.h"

namespace isofront {
namespace {

using shapes::Complex;

/// In pixels. Anything is found in noise at a smaller size.
constexpr double kSmallestRadius = 4;

Image withSquarePixels(const Image& image) {
  Geometry square = image.geometry();
  const double unit = square.finestSpacing();
  if (std::max(square.spacing[0], square.spacing[1]) < 1.001 * unit) return image;
  for (const int axis : {0, 1}) {
    square.size[axis] =
        static_cast<std::int64_t>(static_cast<double>(square.size[axis] - 1) * square.spacing[axis] / unit) +
        1;
    square.spacing[axis] = unit;
  }
  return placeImage(image, square);
}

struct Pose {
  Complex turn;  ///< Its length is the radius in pixels.
  Complex centroid;
  double score = 0;
  float sign = 1;
};

/// Goes through the poses from the best down, and drops those whose edges a better one has mostly claimed.
std::vector<Pose> distinctPoses(std::vector<Pose> poses, const shapes::Outline& outline, const Geometry& grid,
                                double tolerance) {
  // A small copy fits into any corner of a polygon. The larger explains more edges, and so has a head start.
  std::ranges::stable_sort(poses, std::greater(), [](const Pose& pose) {
    return pose.score * std::pow(std::norm(pose.turn), 0.125);
  });
  // Each pixel holds a bit for each eighth of a turn in which a claimed edge faces.
  Mask claimed(grid);
  const std::span<std::uint8_t> claims = claimed.voxels();
  const std::vector<shapes::OutlinePoint> probes = outline.atMost(48);
  const auto pixelOf = [](const Pose& pose, const shapes::OutlinePoint& point) {
    const Complex at = pose.centroid + pose.turn * point.position;
    return nearestVoxel({at.real(), at.imag(), 0});
  };
  const auto facing = [](const Pose& pose, const shapes::OutlinePoint& point, double offset) {
    return 1 << static_cast<int>(std::arg(pose.turn * point.normal * (1.0 * pose.sign)) * 4 /
                                     std::numbers::pi +
                                 8 + offset) %
                    8;
  };
  std::vector<Pose> kept;
  for (const Pose& pose : poses) {
    const auto taken = std::ranges::count_if(probes, [&](const shapes::OutlinePoint& point) {
      const Index pixel = pixelOf(pose, point);
      return grid.contains(pixel) && claims[grid.offset(pixel)] != 0 &&
             (claims[grid.offset(pixel)] & facing(pose, point, 0)) != 0;
    });
    if (static_cast<double>(taken) > 0.35 * pose.score * static_cast<double>(probes.size())) continue;
    kept.push_back(pose);
    const double radius = std::abs(pose.turn);
    const std::int64_t reach =
        std::llround(std::max({1.5 * tolerance * radius, radius / outline.radius, 2.0}));
    for (const shapes::OutlinePoint& point : outline.points) {
      const Index at = pixelOf(pose, point);
      const Region near{{at[0] - reach, at[1] - reach, 0}, {at[0] + reach + 1, at[1] + reach + 1, 1}};
      const int bits = facing(pose, point, -0.5) | facing(pose, point, 0.5);
      forEachVoxel(near.intersection(grid.region()),
                   [&](const Index& pixel) { claims[grid.offset(pixel)] |= bits; });
    }
  }
  std::ranges::stable_sort(kept, std::greater(), &Pose::score);
  return kept;
}

std::vector<Pose> searchPoses(Device& device, const shapes::Edges& edges, const shapes::Outline& outline,
                              const std::array<double, 2>& radii, const Parameters& parameters,
                              const Progress& progress) {
  using namespace detect_setting;
  std::vector<shapes::Float4> points;
  int coarse = 0;
  for (const std::size_t most : {48, 256}) {
    coarse = static_cast<int>(points.size());
    for (const auto& [position, normal] : outline.atMost(most))
      points.push_back(Vector{position.real(), position.imag(), normal.real()}.packed(normal.imag()));
  }
  const Buffer pointBuffer = device.upload(points);
  const double tolerance = parameters.find(kTolerance).value_or(6) / 100;
  const shapes::PoseVoting voting(device, edges, outline, parameters.choice(kVoting));
  const std::vector<double> levels = shapes::levelsBetween(radii[0], radii[1], 1.2);
  const std::string objects = parameters.choice(kObjects);
  std::vector<float> signs{objects == "auto" || (objects == "bright") == outline.bright ? 1.0F : -1.0F};
  if (objects == "both") signs = {1, -1};

  std::vector<Pose> poses;
  const auto steps = static_cast<double>(signs.size() * levels.size());
  double done = 0;
  for (const float sign : signs) {
    std::vector<shapes::Float4> candidates;
    for (const double radius : levels) {
      std::ranges::copy(voting.poses(radius, sign, progress.stage(done / steps, (done + 1) / steps)),
                        std::back_inserter(candidates));
      ++done;
    }
    const auto launch = [&](int count, const Buffer& values, const Buffer& scores) {
      shapes::detectKernel(device, "fitPoses")(shapes::itemEach(device, count, 1), edges.grid, edges.field,
                                               sign, pointBuffer, coarse, static_cast<int>(points.size()),
                                               static_cast<float>(tolerance), count, values, scores);
    };
    for (const auto& [values, score] : shapes::fitCandidates(device, candidates, kScore.minimum, launch)) {
      const Pose pose{{values[0], values[1]}, {values[2], values[3]}, score, sign};
      if (std::abs(pose.turn) > 0.93 * radii[0] && std::abs(pose.turn) < 1.07 * radii[1])
        poses.push_back(pose);
    }
  }
  return distinctPoses(poses, outline, edges.mask.geometry, tolerance);
}

}  // namespace

Detection findTemplate(Device& device, const Image& image, const Image& example, const Parameters& parameters,
                       const Progress& progress) {
  using namespace detect_setting;
  const Geometry& grid = image.geometry();
  if (!grid.is2d()) throw UsageError("A template is searched for in 2D. Choose one slice of the image.");
  if (!example.geometry().is2d())
    throw UsageError("The template is a volume. Give a 2D image of one object.");
  const double least = parameters.number(kScaleMin), most = parameters.number(kScaleMax);
  if (least > most)
    throw UsageError(fmt::format("scale-min ({:g}) must not exceed scale-max ({:g}).", least, most));

  Geometry own = example.geometry();
  if (!own.spacingKnown || !grid.spacingKnown) own.spacing = grid.spacing;
  const shapes::Outline outline =
      shapes::outlineOf(device, withSquarePixels(example.withGeometry(own)), parameters.find(kSigma));
  const double unit = grid.finestSpacing(), radius = outline.radius * own.finestSpacing() / unit;
  if (radius * most < kSmallestRadius) {
    throw Error(
        fmt::format("The template is too small: at its largest scale it spans {:.1f} of the image's pixels, "
                    "and {:g} are needed. Check the spacing of both, or raise scale-max.",
                    2 * radius * most, 2 * kSmallestRadius));
  }
  const auto halfAlong = [&](int axis) {
    return static_cast<double>(own.size[axis] - 1) / 2 * own.spacing[axis];
  };
  const Complex middle =
      (Complex(halfAlong(0), halfAlong(1)) / own.finestSpacing() - outline.centroid) / outline.radius;

  const shapes::Edges edges = shapes::findEdges(device, withSquarePixels(image),
                                                {parameters.find(kSigma), parameters.find(kEdgeLevel)});
  Detection result{.grid = grid, .inside = outline.inside, .edgeVoxels = edges.voxels.count};
  const Vector shift{middle.real(), middle.imag(), 0};
  for (Detection::Ball& ball : result.inside) ball.centre = ball.centre - shift;
  for (const shapes::OutlinePoint& point : outline.atMost(512))
    result.outline.push_back(Vector{point.position.real(), point.position.imag(), 0} - shift);
  const std::array radii{std::max(radius * least, kSmallestRadius),
                         std::min(radius * most, std::hypot(edges.grid.size[0], edges.grid.size[1]))};
  if (edges.voxels.count == 0 || radii[0] > radii[1]) return result;

  for (const Pose& pose : searchPoses(device, edges, outline, radii, parameters, progress.stage(0.1, 1))) {
    const Complex centre = (pose.centroid + pose.turn * middle) * unit;
    result.matches.push_back({.centre = {centre.real() / grid.spacing[0], centre.imag() / grid.spacing[1], 0},
                              .angle = std::fmod(std::arg(pose.turn) * 180 / std::numbers::pi + 360, 360),
                              .scale = std::abs(pose.turn) / radius,
                              .radius = std::abs(pose.turn) * unit,
                              .score = pose.score,
                              .bright = outline.bright == (pose.sign > 0)});
  }
  return result.above(parameters.number(kScore));
}

Image templateOfMask(const Image& image, const Mask& mask) {
  constexpr std::int64_t kStep = 2;
  const SparseMask voxels(mask);
  if (voxels.insideCount() == 0) throw Error("The example is empty. Outline one object first.");
  const std::int64_t margin = 8 + std::ranges::max(voxels.bounds().size()) / 4;
  const Region box = grown(voxels.bounds(), {margin, margin, 0});
  double contrast = 0;
  forEachVoxel(voxels.bounds(), [&](const Index& at) {
    for (const Index& other : {Index{at[0] - kStep, at[1], 0}, Index{at[0] + kStep, at[1], 0},
                               Index{at[0], at[1] - kStep, 0}, Index{at[0], at[1] + kStep, 0}}) {
      if (!mask.inside(at) || !mask.geometry().contains(other) || mask.inside(other)) continue;
      if (const double step = image.at(at) - image.at(other); std::isfinite(step)) contrast += step;
    }
  });
  Mask picture = voxels.toMask(box);
  if (contrast < 0) {
    for (std::uint8_t& value : picture.voxels()) value = 1 - value;
  }
  return picture.image();
}

}  // namespace isofront
