#include "core/change/sample.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isofront::change {
namespace {

constexpr int kGainBlock = 8;
/// Above what speckle of one look gives the ratio of two such blocks.
constexpr double kGainBlockSpread = 0.25;
constexpr int kSpeckleLag = 4;
/// Images without speckle still differ by their rounding.
constexpr double kLeastSpeckle = 0.02;
/// The median magnitude of the difference of two standard normal values.
constexpr double kMedianDifference = 0.9539;
constexpr std::size_t kMostPixelsAtOnce = 1 << 24;

/// Reads the windows, and gives the corners of those with data and the number of their pixels that have.
std::pair<std::vector<Index>, std::size_t> fillSample(Job& job, const ScenePair& pair, Sample& sample) {
  const std::size_t count = sample.windows.stacked().area();
  sample.before = gather(job, *pair.before, {}, sample.windows).power;
  sample.after = gather(job, *pair.after, pair.toAfter, sample.windows).power;
  sample.beforeAmplitudes = sample.before.read<float>(count);
  sample.afterAmplitudes = sample.after.read<float>(count);
  std::pair<std::vector<Index>, std::size_t> found;
  std::size_t n = 0;
  for (const Index& corner : sample.windows.corners) {
    const std::size_t earlier = found.second;
    for (const std::size_t end = n + sample.windows.size.area(); n < end; ++n) {
      float& before = sample.beforeAmplitudes[n];
      float& after = sample.afterAmplitudes[n];
      const bool data = std::isfinite(before + after);
      before = data ? std::sqrt(before) : NAN;
      after = data ? std::sqrt(after) : NAN;
      found.second += data;
    }
    if (found.second > earlier) found.first.push_back(corner);
  }
  return found;
}

}  // namespace

Sample takeSample(Job& job, const ScenePair& pair, std::int32_t edge, std::int64_t across,
                  const Progress& progress) {
  const Geometry& grid = pair.before->grid();
  const auto enough = static_cast<std::size_t>(edge * edge * across * across / 8);
  Sample sample{.windows = {.size = {edge, edge}}};
  for (;; across *= 2) {
    const std::vector<Region> all = sampleWindows(grid, edge, across);
    const std::size_t batch = kMostPixelsAtOnce / sample.windows.size.area();
    std::vector<Index> useful;
    std::size_t pixels = 0;
    for (std::size_t first = 0; first < all.size(); first += batch) {
      progress.report(0);
      sample.windows.corners.clear();
      for (const Region& window : std::span(all).subspan(first, std::min(batch, all.size() - first)))
        sample.windows.corners.push_back(window.begin);
      const auto [corners, count] = fillSample(job, pair, sample);
      useful.append_range(corners);
      pixels += count;
    }
    if (pixels < enough && edge * across < std::max(grid.size[0], grid.size[1])) continue;
    if (pixels == 0) {
      throw Error(
          fmt::format("No pixel has data in both '{}' and '{}'. Check that they show the same ground.",
                      pair.before->info().name, pair.after->info().name));
    }
    if (all.size() > batch) {
      sample.windows.corners = useful;
      fillSample(job, pair, sample);
    }
    return sample;
  }
}

std::array<double, 2> meanAmplitudes(const Sample& sample) {
  std::array<double, 2> sums{};
  double count = 0;
  for (std::size_t n = 0; n < sample.beforeAmplitudes.size(); ++n) {
    if (std::isnan(sample.beforeAmplitudes[n])) continue;
    sums[0] += sample.beforeAmplitudes[n];
    sums[1] += sample.afterAmplitudes[n];
    ++count;
  }
  return {sums[0] / count, sums[1] / count};
}

double estimateGain(const Sample& sample) {
  const std::array<double, 2> means = meanAmplitudes(sample);
  if (means[0] == 0 || means[1] == 0) return 0;
  const double overall = std::log(means[1] / means[0]);
  const IntPair size = sample.windows.stacked();
  Histogram ratios;
  for (int top = 0; top < size.y; top += kGainBlock) {
    for (int left = 0; left < size.x; left += kGainBlock) {
      float before = 0;
      float after = 0;
      int count = 0;
      for (int n = 0; n < kGainBlock * kGainBlock; ++n) {
        const std::size_t at =
            static_cast<std::size_t>(top + n / kGainBlock) * size.x + left + n % kGainBlock;
        if (std::isnan(sample.beforeAmplitudes[at])) continue;
        before += sample.beforeAmplitudes[at];
        after += sample.afterAmplitudes[at];
        ++count;
      }
      // The darkest blocks say more of the noise floor than of the gain.
      if (before > 0.1 * count * means[0] && after > 0.1 * count * means[1])
        ratios.add(std::log(after / before) - overall);
    }
  }
  return overall + findUnchanged(ratios, kGainBlockSpread, -overall).centre;
}

double estimateSpeckle(Job& job, const Sample& sample, const RatioRule& rule) {
  const Field field = sample.ratios(job, rule);
  const auto levels = field.levels.read<std::int16_t>(field.layout.count());
  const int edge = sample.windows.size.x;
  std::vector<std::uint32_t> counts(1 << 15);  // Of the differences, halved.
  for (int j = 0; j < field.layout.height; ++j) {
    // A window's first and last row were smoothed with another's.
    if (j % edge == 0 || j % edge + kSpeckleLag >= edge - 1) continue;
    for (int i = 1; i + kSpeckleLag < edge - 1; ++i) {
      const int own = levels[field.layout.offset(i, j)];
      for (const int other :
           {levels[field.layout.offset(i + kSpeckleLag, j)], levels[field.layout.offset(i, j + kSpeckleLag)]})
        counts[std::abs(own - other) / 2] += own & other & 1;
    }
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const auto median =
      static_cast<double>(std::ranges::lower_bound(counts, counts.back() / 2) - counts.begin());
  return std::max(kLeastSpeckle, 2 * median / Field::kUnit / kMedianDifference);
}

}  // namespace isofront::change
