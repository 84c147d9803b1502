#include "core/change/align/likeness.h"

#include <algorithm>
#include <cmath>

namespace isofront::change {
namespace {

/// Neighbouring octaves overlap, so the sum of their scores spreads this much more than if they did not.
constexpr double kOctaveOverlap = 1.15;
/// With each octave, the energy of speckle falls to a quarter.
constexpr double kSpeckleFall = 0.25;
/// Real speckle spans a few pixels. It passes for structure at finer steps, and for this share at coarser
/// ones.
constexpr std::int64_t kFinestStructureStep = 4;
constexpr double kFalseStructure = 0.2;

}  // namespace

void Cell::add(const Cell& other) {
  for (const auto sum : {&Cell::firstSquares, &Cell::secondSquares, &Cell::products, &Cell::chance,
                         &Cell::slopeX, &Cell::slopeY, &Cell::xx, &Cell::xy, &Cell::yy})
    this->*sum += other.*sum;
}

double Cell::correlation() const {
  return products / std::sqrt(double{firstSquares} * secondSquares + 1);
}

double Cell::chanceSpread() const {
  return std::sqrt((std::max(chance, 0.0F) + 1) / (double{firstSquares} * secondSquares + 1));
}

PlanePoint Likeness::centreOf(std::size_t cell) const {
  const std::size_t row = cell % across.area() / across.x;
  const PlanePoint middle = PlanePoint(1, 1) * ((Cell::kEdge - 1) / 2.0);
  return before->toScene(cell / across.area())(double{Cell::kEdge} * PlanePoint(cell % across.x, row) +
                                               middle);
}

std::vector<Likeness> compare(Job& job, std::span<const Level> levels, const Affine& toAfter) {
  std::vector<Likeness> results;
  std::vector<Buffer> sums;
  for (const auto& [before, after] : levels) {
    const IntPair size = before.windows.size;
    const std::size_t windows = before.windows.corners.size();
    const IntPair across{(size.x + Cell::kEdge - 1) / Cell::kEdge, (size.y + Cell::kEdge - 1) / Cell::kEdge};
    const IntPair frame{across.x * Cell::kEdge + 2 * kFrameRim, across.y * Cell::kEdge + 2 * kFrameRim};
    std::vector<std::array<float, 6>> places;
    places.reserve(windows);
    for (std::size_t n = 0; n < windows; ++n)
      places.push_back(after.toScene(n).inverse().after(toAfter).after(before.toScene(n)).forKernel());
    const Buffer firsts = job.device.allocate(windows * frame.area() * sizeof(float));
    const Buffer seconds = job.device.allocate(windows * frame.area() * sizeof(float));
    detailKernel(job, "overlay")(job.overRows(frame.x, windows * frame.y), before.values, size, after.values,
                                 after.windows.size, job.device.upload(places), frame, firsts, seconds);
    sums.push_back(job.device.allocate(windows * across.area() * sizeof(Cell)));
    detailKernel(job, "sumCells")(job.overRows(across.x, windows * across.y), firsts, seconds, frame, across,
                                  sums.back());
    results.push_back({&before, across});
  }
  for (std::size_t n = 0; n < results.size(); ++n) {
    Likeness& level = results[n];
    level.cells = sums[n].read<Cell>(level.before->windows.corners.size() * level.across.area());
    for (const Cell& cell : level.cells) level.total.add(cell);
  }
  return results;
}

double significanceOf(std::span<const Likeness> levels) {
  double best = 0;
  double sum = 0;
  for (const Likeness& level : levels) {
    best = std::max(best, level.score());
    sum += level.score();
  }
  return std::max(best, sum / (kOctaveOverlap * std::sqrt(levels.size())));
}

double promisedScore(std::span<const Level> levels, std::span<const Likeness> inPlace) {
  double best = 0;
  for (std::size_t n = 1; n < levels.size(); ++n) {
    if (levels[n].before.windows.step < kFinestStructureStep) continue;
    // The share of the energy that is no speckle. Two images correlate by at least the lesser.
    const auto structure = [&](const Detail Level::* image) {
      const double share =
          1 - kSpeckleFall * (levels[n - 1].*image).typicalEnergy() / (levels[n].*image).typicalEnergy();
      return std::isnan(share) ? 0 : share;
    };
    const double shared = std::min(structure(&Level::before), structure(&Level::after)) - kFalseStructure;
    best = std::max(best, shared / inPlace[n].total.chanceSpread());
  }
  return best;
}

}  // namespace isofront::change
