#include "core/change/align/features.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace isofront::change {
namespace {

using Feature = Features::Feature;
using Complex = std::complex<float>;

constexpr int kLevels = 3;
constexpr double kFirstSigma = 2;
constexpr std::int32_t kSmallestOctave = 24;
constexpr float kMostScale = 2.2F;
constexpr std::size_t kDescriptorBytes = 128 * sizeof(float);
/// No search goes on for a better sample than one with so many inliers.
constexpr int kEnoughInliers = 50;

/// As in kernels/change/features.cl.
struct Match {
  Complex from, to, turn;
  float tolerance, unused;
};

Kernel featureKernel(Job& job, const std::string& name) {
  return job.device.kernel(
      {{"change/plane.cl", "change/features.cl"}, {{"ENOUGH_INLIERS", std::to_string(kEnoughInliers)}}},
      name);
}

auto kindAndSize(const Feature& feature) {
  return std::tuple(feature.strength > 0, feature.sigma, feature.x, feature.y);
}

Buffer describe(Job& job, const Features& features, const std::vector<Complex>& turns) {
  Buffer descriptors = job.device.allocate(features.all.size() * turns.size() * kDescriptorBytes);
  featureKernel(job, "describe")(
      job.overItems(features.all.size(), turns.size()), features.space, job.device.upload(features.all),
      static_cast<std::int32_t>(features.all.size()), job.device.upload(turns), descriptors);
  return descriptors;
}

/// For each of the first features, those of the second that are of its kind and near its size.
std::vector<IntPair> partnerRanges(const Features& first, const Features& second) {
  std::vector<IntPair> ranges;
  for (const Feature& feature : first.all) {
    const auto position = [&](float scale) {
      Feature bound = feature;
      bound.sigma *= scale;
      return static_cast<std::int32_t>(
          std::ranges::lower_bound(second.all, kindAndSize(bound), {}, kindAndSize) - second.all.begin());
    };
    ranges.push_back({position(1 / kMostScale), position(kMostScale)});
  }
  return ranges;
}

/// Each earlier feature with the later one that is most like it at any of the turns. Under speckle, a test
/// against the second best would drop most of the true matches.
std::vector<Match> matchFeatures(Job& job, const Features& before, const Features& after,
                                 const std::vector<Complex>& turns) {
  const std::size_t count = before.all.size();
  const Buffer partnersFound = job.device.allocate(count * turns.size() * sizeof(std::int32_t));
  const Buffer likenessesFound = job.device.allocate(count * turns.size() * sizeof(float));
  featureKernel(job, "matchFeatures")(job.overItems(count, turns.size()), describe(job, before, {1}),
                                      job.device.upload(partnerRanges(before, after)),
                                      static_cast<std::int32_t>(count), describe(job, after, turns),
                                      static_cast<std::int32_t>(after.all.size()), partnersFound,
                                      likenessesFound);
  const auto partners = partnersFound.read<std::int32_t>(count * turns.size());
  const auto likenesses = likenessesFound.read<float>(count * turns.size());
  std::vector<Match> matches;
  for (std::size_t n = 0; n < count; ++n) {
    std::size_t best = n;
    for (std::size_t other = n; other < partners.size(); other += count)
      best = likenesses[other] > likenesses[best] ? other : best;
    if (partners[best] < 0) continue;
    const Feature& from = before.all[n];
    const Feature& to = after.all[partners[best]];
    matches.push_back({{from.x, from.y},
                       {to.x, to.y},
                       turns[best / count] * (to.sigma / from.sigma),
                       2 + 0.4F * to.sigma,
                       0});
  }
  return matches;
}

/// Least squares over the matches that agree with the fit.
FeatureFit refit(const std::vector<Match>& matches, const Affine& fit) {
  PlanePoint from;
  PlanePoint to;
  PlanePoint products;
  double squares = 0;
  double total = 0;
  FeatureFit result{fit};
  for (const Match& match : matches) {
    if (std::abs(fit(match.from) - PlanePoint(match.to)) > match.tolerance) continue;
    const double weight = 1 / (match.tolerance * match.tolerance);
    from += weight * PlanePoint(match.from);
    to += weight * PlanePoint(match.to);
    products += weight * PlanePoint(match.to) * std::conj(PlanePoint(match.from));
    squares += weight * std::norm(PlanePoint(match.from));
    total += weight;
    ++result.inliers;
  }
  if (result.inliers < 3 || squares - std::norm(from) / total < total) return result;
  result.toAfter.turn = (products - to * std::conj(from) / total) / (squares - std::norm(from) / total);
  result.toAfter.shift = (to - result.toAfter.turn * from) / total;
  return result;
}

}  // namespace

Features Features::strongest(std::size_t most) const {
  Features kept = *this;
  most = std::min(most, all.size());
  // The response to speckle falls with the sigma.
  std::ranges::nth_element(kept.all, kept.all.begin() + static_cast<std::ptrdiff_t>(most), std::greater(),
                           [](const Feature& feature) {
                             return std::tuple(std::abs(feature.strength) * feature.sigma, feature.x,
                                               feature.y);
                           });
  kept.all.resize(most);
  std::ranges::sort(kept.all, {}, kindAndSize);
  return kept;
}

Features findFeatures(Job& job, const Detail& overview) {
  IntPair size = overview.windows.size;
  Features features{.step = overview.windows.step};
  if (std::min(size.x, size.y) < kSmallestOctave) return features;
  // Each octave is a quarter of the one before.
  features.space = job.device.allocate((size.area() * kLevels * 4 / 3 + 1) * sizeof(float));
  const auto capacity = static_cast<std::int32_t>(size.area() / 8);
  const Buffer found = job.device.allocate(capacity * sizeof(Feature));
  const Buffer count = job.device.upload(std::vector<std::int32_t>{0});

  blurImage(job, overview.texture, 0, features.space, 0, size,
            std::sqrt(kFirstSigma * kFirstSigma - kTextureSigma * kTextureSigma));
  std::int32_t start = 0;
  for (int octave = 0;; ++octave) {
    const auto plane = static_cast<std::int32_t>(size.area());
    for (int level = 1; level < kLevels; ++level) {
      const double added = kFirstSigma * std::sqrt(level);
      blurImage(job, features.space, start + (level - 1) * plane, features.space, start + level * plane, size,
                added);
    }
    featureKernel(job, "findFeatures")(job.overRows((size.x + 5) / 8, size.y - 2, kLevels - 1),
                                       features.space, start, size, static_cast<float>(kFirstSigma),
                                       std::ldexp(1.0F, -octave), capacity, count, found);
    const IntPair half{size.x / 2, size.y / 2};
    if (std::min(half.x, half.y) < kSmallestOctave) break;
    featureKernel(job, "halve")(job.overRows(half.x, half.y), features.space, start + 2 * plane, size.x,
                                start + kLevels * plane, half);
    start += kLevels * plane;
    size = half;
  }
  if (const std::int32_t total = count.read<std::int32_t>(1)[0]; total > 0)
    features.all = found.read<Feature>(std::min(total, capacity));
  return features;
}

FeatureFit fitFeatures(Job& job, const Features& before, const Features& after,
                       std::span<const double> angles) {
  if (before.all.empty() || after.all.empty()) return {};
  std::vector<Complex> turns;
  for (const double angle : angles) turns.emplace_back(std::polar(1.0, angle * std::numbers::pi / 180));
  const std::vector<Match> matches = matchFeatures(job, before, after, turns);
  if (matches.empty()) return {};

  const Buffer results = job.device.allocate(matches.size() * sizeof(IntPair));
  featureKernel(job, "findConsensus")(job.overItems(matches.size()), job.device.upload(matches),
                                      static_cast<std::int32_t>(matches.size()), results);
  const auto samples = results.read<IntPair>(matches.size());
  const auto best = std::ranges::max_element(samples, {}, &IntPair::x);
  if (best->x == 0) return {};
  const Match& first = matches[best - samples.begin()];
  const Match& second = matches[best->y];
  const PlanePoint turn = (second.to - first.to) / (second.from - first.from);
  FeatureFit fit{{PlanePoint(first.to) - turn * PlanePoint(first.from), turn}};
  for (int round = 0; round < 4; ++round) fit = refit(matches, fit.toAfter);
  fit.toAfter =
      Affine::ofWindow({}, after.step).after(fit.toAfter).after(Affine::ofWindow({}, before.step).inverse());
  return fit;
}

}  // namespace isofront::change
