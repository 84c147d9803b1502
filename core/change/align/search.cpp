#include "core/change/align/search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isofront::change {
namespace {

constexpr double kSearchEdge = 76;
constexpr std::int32_t kShifts = 48;
/// In radians, and in the logarithm of the scale. Half of it moves a pixel near the rim by one.
constexpr double kSearchStep = 0.066;
constexpr int kTurnSteps = 9;
constexpr int kScaleSteps = 4;
constexpr std::size_t kMostGuesses = 24;
/// Plain shifts are the commonest fault, so their best are always among the guesses.
constexpr std::size_t kShiftGuesses = 4;
/// In the search's pixels. Guesses that are closer lead to the same fit.
constexpr double kDistinct = 4;

Kernel searchKernel(Job& job, const std::string& name) {
  return job.device.kernel({{"change/plane.cl", "change/search.cl"}, {{"SHIFTS", std::to_string(kShifts)}}},
                           name);
}

PlanePoint middleOf(const Detail& detail) {
  return PlanePoint(detail.windows.size.x - 1, detail.windows.size.y - 1) / 2.0;
}

}  // namespace

std::vector<Affine> searchDensely(Job& job, const Level& whole) {
  if (std::sqrt(whole.before.windows.size.area()) < kSearchEdge) return {};
  const auto factor =
      static_cast<std::int32_t>(std::ceil(std::sqrt(whole.before.windows.size.area()) / kSearchEdge));
  for (const IntPair size : {whole.before.windows.size, whole.after.windows.size}) {
    if (std::min(size.x, size.y) < 8 * factor) return {};
  }
  const Detail before = whole.before.shrunk(job, factor);
  const Detail after = whole.after.shrunk(job, factor);

  // From a canvas to the later image. The first has no turn.
  std::vector<Affine> places;
  std::vector<std::array<float, 6>> matrices;
  const auto outwards = [](int n) { return kSearchStep * (n % 2 == 0 ? n / 2 : -(n + 1) / 2); };
  for (int angle = 0; angle <= 2 * kTurnSteps; ++angle) {
    for (int scale = 0; scale <= 2 * kScaleSteps; ++scale) {
      const PlanePoint turn = std::exp(PlanePoint(outwards(scale), outwards(angle)));
      places.push_back(
          {middleOf(after) - turn * (middleOf(before) + PlanePoint(kShifts, kShifts) / 2.0), turn});
      matrices.push_back(places.back().forKernel());
    }
  }
  const IntPair size = before.windows.size;
  const IntPair canvas{size.x + kShifts, size.y + kShifts};
  const Buffer canvases = job.device.allocate(places.size() * canvas.area() * sizeof(float));
  searchKernel(job, "paintCanvases")(job.overRows(canvas.x, places.size() * canvas.y), after.values,
                                     after.windows.size, job.device.upload(matrices), canvas, canvases);
  using Peak = std::array<float, 2>;
  const std::size_t count = places.size() * kShifts;
  const Buffer found = job.device.allocate(count * sizeof(Peak));
  searchKernel(job, "slideOver")(job.overItems(count), before.values, size, canvases,
                                 static_cast<std::int32_t>(places.size()), found);
  const auto peaks = found.read<Peak>(count);

  std::vector<Affine> guesses;
  const auto takeBest = [&](std::size_t among, std::size_t most) {
    std::vector<std::size_t> order(among);
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t n) { return peaks[n][0]; });
    for (const std::size_t n : order) {
      if (guesses.size() == most || peaks[n][0] <= 0) return;
      const Affine guess =
          places[n / kShifts].after({PlanePoint(peaks[n][1], static_cast<double>(n % kShifts))});
      if (std::ranges::all_of(guesses, [&](const Affine& other) {
            return guess.distance(other, {{}, {size.x, size.y, 1}}) > kDistinct;
          }))
        guesses.push_back(guess);
    }
  };
  takeBest(kShifts, kShiftGuesses);
  takeBest(count, kMostGuesses);
  for (Affine& guess : guesses) guess = after.toScene().after(guess).after(before.toScene().inverse());
  return guesses;
}

}  // namespace isofront::change
