#include "core/levelset/auto/auto.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <list>
#include <map>
#include <ranges>

#include "core/image/regions.h"
#include "core/levelset/auto/contest.h"
#include "core/levelset/auto/lobes.h"
#include "core/levelset/auto/start.h"

namespace isofront::levelset {
namespace {

/// The first crop reaches this many of the finest voxels beyond the seeds. Each next one reaches twice as
/// far.
constexpr double kFirstMargin = 40;
/// The neck for a structure that edges enclose, and for one that lies against its like.
constexpr double kLooseNeck = 0.3;
constexpr double kTightNeck = 0.7;
/// What is thinner than this share of the structure is a twig. Tight necks shed them.
constexpr double kTwig = 0.25;
/// A structure is enclosed if at most this share of its surface is no edge.
constexpr double kMostOpen = 0.02;
/// A body of more surface than this, in faces of the finest voxel, is no mere swelling of a vessel.
constexpr double kLeastBody = 1500;
/// What has this many times the surface of such a body is its surroundings, even if edges enclose them.
constexpr double kMostBeyondBody = 25;
/// In depths of a start mask: how far the edges may lie from its middle, and how far the front may then move.
constexpr double kOutlineReach = 2;
constexpr double kOutlineMargin = 0.3;

struct Crop {
  Crop(const Problem& problem, const Appearance& appearance, const std::vector<Seed>& seeds,
       const Region& region)
      : relief(problem, appearance, seeds, region), lobes(relief, seeds, problem.setup.start) {}

  Relief relief;
  Lobes lobes;
};

/// Ever larger crops round the seeds, each made when it is first needed.
class Crops {
 public:
  Crops(const Problem& problem, const Appearance& appearance, const std::vector<Seed>& seeds)
      : problem_(problem), appearance_(appearance), seeds_(seeds) {
    const Region start = problem.setup.start.empty() ? Region() : boundsOf(problem.setup.start);
    bounds_ = start.voxelCount() > 0 ? start : Region{seeds.front().centre, seeds.front().centre};
    for (const Seed& seed : seeds) {
      for (int axis = 0; axis < 3; ++axis) {
        bounds_.begin[axis] = std::min(bounds_.begin[axis], seed.centre[axis]);
        bounds_.end[axis] = std::max(bounds_.end[axis], seed.centre[axis] + 1);
      }
    }
  }

  [[nodiscard]] const Appearance& appearance() const { return appearance_; }

  const Crop& at(int level) {
    while (std::ssize(crops_) <= level) {
      const double margin = std::ldexp(kFirstMargin, static_cast<int>(crops_.size())) * problem_.tiling.unit;
      crops_.emplace_back(problem_, appearance_, seeds_,
                          widened(bounds_, margin, problem_.geometry()).intersection(problem_.box()));
    }
    return *std::next(crops_.begin(), level);
  }

  /// The area on those sides of a crop that are the working box's own, or on the others.
  [[nodiscard]] double areaOnSides(const Crop& crop, const Lobes::Surface& surface, bool ofBox) const {
    const Region box = problem_.box(), &region = crop.relief.crop();
    double area = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      area += (region.begin[axis] == box.begin[axis]) == ofBox ? surface.sides[2 * axis] : 0;
      area += (region.end[axis] == box.end[axis]) == ofBox ? surface.sides[2 * axis + 1] : 0;
    }
    return area;
  }

 private:
  const Problem& problem_;
  const Appearance& appearance_;
  const std::vector<Seed>& seeds_;
  Region bounds_;
  std::list<Crop> crops_;
};

/// Loose if the structure then ends at edges nearly everywhere, as ventricles and vessels do. An organ that
/// has leaked runs on into sheets of other tissue, or out of the image, or is lost in a far larger whole,
/// like a deep nucleus in the cortex.
double chooseNeck(Crops& crops) {
  for (int level = 0;; ++level) {
    const Crop& crop = crops.at(level);
    const Lobes::Surface surface = crop.lobes.surfaceOf(crop.lobes.choose(kLooseNeck, kTwig));
    const double open = surface.cut + crops.areaOnSides(crop, surface, true);

    if (open > kMostOpen * surface.edge) return kTightNeck;
    if (crops.areaOnSides(crop, surface, false) > 0) continue;
    const Lobes::Surface body = crop.lobes.surfaceOf(crop.lobes.choose(kTightNeck, kTwig));
    return body.edge > kLeastBody && surface.edge > kMostBeyondBody * body.edge ? kTightNeck : kLooseNeck;
  }
}

/// The structure's cells in the first crop that holds it.
struct Structure {
  const Relief& relief;
  std::vector<std::uint8_t> kept;
  double neck;
};

/// A click always takes in its own ball, even where its lobe is left out, and a patch even beyond the window.
void keepBall(const Problem& problem, const Seed& seed, bool patch, Structure& structure) {
  const VoxelBall ball{problem.geometry(), seed.centre, radiusOf(seed, problem.geometry())};
  forEachVoxel(ball.bounds().intersection(structure.relief.crop()), [&](const Index& voxel) {
    const std::int64_t cell = structure.relief.grid().offset(structure.relief.cellOf(voxel));
    if (ball.holds(voxel) && (patch || structure.relief.spots()[cell].height > 0)) structure.kept[cell] = 1;
  });
}

Structure findStructure(const Problem& problem, Crops& crops, const std::vector<Seed>& seeds) {
  const auto given = problem.parameters.find(setting::kNeck);
  const double neck = given ? *given : chooseNeck(crops);
  const double twig = kTwig * std::clamp((neck - kLooseNeck) / (kTightNeck - kLooseNeck), 0.0, 1.0);
  for (int level = 0;; ++level) {
    const Crop& crop = crops.at(level);
    const Lobes::Choice choice = crop.lobes.choose(neck, twig);
    if (crops.areaOnSides(crop, crop.lobes.surfaceOf(choice), false) > 0) continue;
    Structure structure{crop.relief, crop.lobes.cellsOf(choice), neck};
    for (const Seed& seed : seeds) keepBall(problem, seed, false, structure);
    for (const Seed& patch : crops.appearance().patches) keepBall(problem, patch, true, structure);
    yieldToOutside(crop.relief, seeds, problem.setup.outside, structure.kept);
    return structure;
  }
}

/// One voxel of the working box, without data: nothing grows.
Guide emptyGuide(const Problem& problem) {
  const Index corner = problem.box().begin;
  return toGuide({{{}, PixelType::Float32, problem.device.upload(std::vector{NAN})}},
                 {corner, {corner[0] + 1, corner[1] + 1, corner[2] + 1}});
}

/// P within a region of the image.
struct Speed {
  DeviceImage values;
  Region crop;
};

Appearance learnFrom(const Problem& problem, const std::vector<Seed>& seeds) {
  return learnAppearance(problem, seeds, [&](const Appearance& tried) {
    Crops crops(problem, tried, seeds);
    const Structure structure = findStructure(problem, crops, seeds);
    return static_cast<double>(std::ssize(structure.kept) - std::ranges::count(structure.kept, 0)) *
           structure.relief.grid().voxelVolume();
  });
}

Speed speedOf(const Problem& problem, const Appearance& appearance, const std::vector<Seed>& seeds) {
  Crops crops(problem, appearance, seeds);
  const Structure structure = findStructure(problem, crops, seeds);
  problem.settle(setting::kNeck, structure.neck);
  return {structure.relief.speed(structure.kept), structure.relief.crop()};
}

/// A mask that lies on an edge, or is about as thick as the structure round it, is an outline. That is
/// corrected, where a scribble is grown.
Speed speedFromStart(const Problem& problem, const Seed& ball) {
  const std::vector<Seed> seeds{{ball.centre}};
  const auto edge = edgeOfStart(problem);
  if (edge) problem.settle(edge->brightInside ? setting::kLower : setting::kUpper, edge->level);
  const Appearance appearance = learnFrom(problem, seeds);
  const double depth = *ball.radius, unit = problem.tiling.unit;
  if (edge || appearance.radius < kOutlineReach * depth)
    problem.settle(setting::kMargin, std::max(unit, kOutlineMargin * depth));
  return speedOf(problem, appearance, seeds);
}

/// Each label is learnt alone, with values of its own, and the front takes the highest speed.
Speed speedOfLabels(const Problem& problem, const std::map<int, std::vector<Seed>>& labels) {
  const Region box = problem.box();
  Image joined(problem.geometry().cropped(box), PixelType::Float32);
  const std::span<float> highest = joined.voxels<float>();
  std::ranges::fill(highest, -1.0F);
  for (const std::vector<Seed>& seeds : labels | std::views::values) {
    Parameters own = problem.parameters;
    const Problem alone{problem.device, problem.channels, problem.setup, problem.tiling, problem.guides, own};
    const Speed speed = speedOf(alone, learnFrom(alone, seeds), seeds);
    const Image values = download(speed.values);
    const float* value = values.voxels<float>().data();
    forEachVoxel(speed.crop, [&](const Index& voxel) {
      float& known = highest[offsetIn(box, voxel)];
      known = std::max(*value++, known);  // Keeps NaN.
    });
  }
  return {upload(problem.device, joined), box};
}

Guide learnSpeed(const Problem& problem) {
  const auto guideOf = [](const Speed& speed) { return toGuide({speed.values}, speed.crop); };
  const bool competing = problem.parameters.flag(setting::kCompete);
  std::map<int, std::vector<Seed>> labels;
  for (const auto [place, seed] : std::views::enumerate(problem.setup.seeds)) {
    if (!problem.box().contains(seed.centre) || !std::isfinite(problem.channels.front().at(seed.centre)))
      continue;
    labels[!competing ? 1 : seed.label > 0 ? seed.label : static_cast<int>(place) + 1].push_back(seed);
  }
  if (labels.size() > 1) return guideOf(speedOfLabels(problem, labels));
  if (!labels.empty()) {
    const std::vector<Seed>& seeds = labels.begin()->second;
    return guideOf(speedOf(problem, learnFrom(problem, seeds), seeds));
  }
  const auto ball = ballOfStart(problem);
  return ball ? guideOf(speedFromStart(problem, *ball)) : emptyGuide(problem);
}

}  // namespace

Drive autoDrive(const Problem& problem) {
  Drive drive{.guide = learnSpeed(problem)};
  drive.model.lower = 0;
  drive.model.upper = FLT_MAX;
  drive.model.perHalfWidth = 1;
  return drive;
}

}  // namespace isofront::levelset
