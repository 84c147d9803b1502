#include "core/levelset/auto/auto.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <list>

#include "core/compute/distance.h"
#include "core/levelset/auto/contest.h"
#include "core/levelset/auto/lobes.h"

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

/// The deepest voxel of the start mask within the working box, if any.
std::vector<Seed> seedOfStart(const Problem& problem) {
  const Mask& start = problem.setup.start;
  const Region bounds = start.empty() ? Region() : boundsOf(start);
  const Region region = widened(bounds, problem.tiling.unit, problem.geometry()).intersection(problem.box());
  if (bounds.voxelCount() == 0 || region.voxelCount() == 0) return {};
  const DeviceImage mask =
      upload(problem.device, start.image().withGeometry(problem.geometry()).cropped(region));
  const Image depths = download(distanceTransform(problem.device, mask, DistanceTo::Outside));
  const auto values = depths.voxels<float>();
  const std::int64_t offset = std::ranges::max_element(values) - values.begin();
  if (values[offset] == 0) return {};
  const Size size = region.size();
  return {{{region.begin[0] + offset % size[0], region.begin[1] + offset / size[0] % size[1],
            region.begin[2] + offset / (size[0] * size[1])}}};
}

/// The seeds that there is something to learn from.
std::vector<Seed> usableSeeds(const Problem& problem) {
  std::vector<Seed> seeds = problem.setup.seeds;
  std::erase_if(seeds, [&](const Seed& seed) {
    return !problem.box().contains(seed.centre) || !std::isfinite(problem.channels.front().at(seed.centre));
  });
  return seeds.empty() ? seedOfStart(problem) : seeds;
}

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
/// has leaked runs on into sheets of other tissue, or out of the image.
double chooseNeck(Crops& crops) {
  for (int level = 0;; ++level) {
    const Crop& crop = crops.at(level);
    const Lobes::Surface surface = crop.lobes.surfaceOf(crop.lobes.choose(kLooseNeck, kTwig));
    const double open = surface.cut + crops.areaOnSides(crop, surface, true);

    if (open > kMostOpen * surface.edge) return kTightNeck;
    if (crops.areaOnSides(crop, surface, false) == 0) return kLooseNeck;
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

Guide learnSpeed(const Problem& problem) {
  const std::vector<Seed> seeds = usableSeeds(problem);
  if (seeds.empty()) return emptyGuide(problem);
  const Appearance appearance = learnAppearance(problem, seeds, [&](const Appearance& tried) {
    Crops crops(problem, tried, seeds);
    const Structure structure = findStructure(problem, crops, seeds);
    return static_cast<double>(std::ssize(structure.kept) - std::ranges::count(structure.kept, 0)) *
           structure.relief.grid().voxelVolume();
  });
  Crops crops(problem, appearance, seeds);
  const Structure structure = findStructure(problem, crops, seeds);
  problem.settle(setting::kNeck, structure.neck);
  return toGuide({structure.relief.speed(structure.kept)}, structure.relief.crop());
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
