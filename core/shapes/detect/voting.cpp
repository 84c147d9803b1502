#include "core/shapes/detect/voting.h"

#include <algorithm>
#include <numbers>

#include "core/shapes/detect/accumulator.h"

namespace isofront::shapes {

/// See kernels/shapes/pairs.cl.
struct Sampling {
  std::array<int, 2> cells;
  int edge, reach;
  float radius, sign;
};
constexpr std::size_t kSampleBytes = 16, kPairBytes = 24;

struct PoseVoting::Samples {
  Sampling sampling;
  Buffer starts, list;
  std::vector<std::uint32_t> partners;  ///< For each sample.
};

PoseVoting::PoseVoting(Device& device, const Edges& edges, const Outline& outline, std::string distribution)
    : device_(device), edges_(edges), outline_(outline), distribution_(std::move(distribution)) {
  const PairTable table(outline);
  keyStarts_ = device.upload(table.starts);
  entries_ = device.upload(table.entries);
  for (std::size_t key = 1; key < table.starts.size(); ++key)
    longestList_ = std::max<double>(longestList_, table.starts[key] - table.starts[key - 1]);
}

/// The cells grow with the scale, so that an object has about as many pairs at any size.
PoseVoting::Samples PoseVoting::sample(double radius, float sign) const {
  constexpr double kCellsInRadius = 5.5;
  constexpr double kLongestPair = (PairTable::kFirstLength + PairTable::kLengthBins) * PairTable::kLengthStep;
  const int edge = std::max(static_cast<int>(std::lround(radius / kCellsInRadius)), 2);
  const Int4& size = edges_.grid.size;
  const Sampling sampling{{(size[0] + edge - 1) / edge, (size[1] + edge - 1) / edge},
                          edge,
                          static_cast<int>(kLongestPair * radius / edge),
                          static_cast<float>(radius),
                          sign};
  const std::int64_t cells = std::int64_t{sampling.cells[0]} * sampling.cells[1] + 1;
  const Buffer chosen = device_.allocate(cells * sizeof(std::uint32_t));
  Samples samples{sampling, device_.allocate(chosen.bytes())};
  detectKernel(device_, "chooseSamples")(itemEach(device_, cells), edges_.grid, edges_.mask.buffer, sampling,
                                         chosen, samples.starts);
  const std::uint32_t count = exclusiveScan(device_, samples.starts, cells).read<std::uint32_t>(1)[0];
  samples.list = device_.allocate(count * kSampleBytes);
  const Buffer partners = device_.allocate(count * sizeof(std::uint32_t));
  detectKernel(device_, "listSamples")(itemEach(device_, cells), edges_.grid, edges_.field, sampling, chosen,
                                       samples.starts, samples.list, partners);
  samples.partners = partners.read<std::uint32_t>(count);
  return samples;
}

/// Items in lockstep wait for the longest list among them. Where lists are long and there are pairs enough,
/// that costs more than the scan and the search for equal shares. A CPU's cores take the next pairs as they
/// come free.
bool PoseVoting::balances(std::uint32_t pairs) const {
  if (distribution_ != "auto") return distribution_ == "balanced";
  return device_.shape() == KernelShape::Gpu && longestList_ * pairs > 5e7;
}

std::vector<Float4> PoseVoting::poses(double radius, float sign, const Progress& progress) const {
  const Samples samples = sample(radius, sign);
  const double cell = std::max(0.18 * radius, 2.5);
  const auto cellsAlong = [&](int axis) {
    return static_cast<std::int64_t>(std::ceil(edges_.grid.size[axis] / cell));
  };
  const Accumulator accumulator(device_, {cellsAlong(0), cellsAlong(1), PairTable::kAngleBins}, true);
  const auto perCell = static_cast<float>(1 / cell);

  // A batch of pairs fits a CPU's cache, and keeps a GPU's launch short.
  const bool gpu = device_.shape() == KernelShape::Gpu;
  const std::uint32_t batch = device_.info().gpu ? 1 << 21 : 1 << 18, count = samples.partners.size();
  for (std::uint32_t first = 0, end = 0; first < count; first = end) {
    progress.report(1.0 * first / count);
    std::vector<std::uint32_t> places;
    std::uint32_t pairs = 0;
    for (; end < count && (pairs == 0 || pairs + samples.partners[end] <= batch); ++end) {
      places.push_back(pairs);
      pairs += samples.partners[end];
    }
    if (pairs == 0) continue;
    const std::size_t room = std::max(pairs, batch);
    const Buffer list = device_.allocate(room * kPairBytes),
                 counts = device_.allocate(room * sizeof(std::uint32_t));
    detectKernel(device_, "listPairs")(itemEach(device_, end - first, 16), samples.sampling, samples.starts,
                                       samples.list, first, end - first, device_.upload(places), keyStarts_,
                                       list, counts);
    if (balances(pairs)) {
      const Buffer total = exclusiveScan(device_, counts, pairs);
      const std::int64_t items =
          std::min<std::int64_t>(device_.info().computeUnits * (gpu ? 2048 : 8), pairs);
      detectKernel(device_, "voteInShares")(itemEach(device_, items, 1), list, counts, pairs, total, entries_,
                                            accumulator.size, perCell, accumulator.votes);
    } else {
      detectKernel(device_, "voteByPair")(itemEach(device_, pairs, 256), list, counts, pairs, entries_,
                                          accumulator.size, perCell, accumulator.votes);
    }
  }

  // A whole object has this many samples, and each two of them vote for it about once.
  const auto whole = static_cast<double>(outline_.sampled(samples.sampling.edge / radius).size());
  const double places = 1.0 * edges_.grid.size[0] * edges_.grid.size[1] / (radius * radius);
  std::vector<Float4> poses = accumulator.peaks(device_, std::max(0.07 * whole * whole, 6.0),
                                                static_cast<std::size_t>(64 + 2 * places));
  for (Float4& pose : poses) {
    const Complex turn = std::polar(radius, 2 * std::numbers::pi * pose[2] / PairTable::kAngleBins);
    pose = Vector{turn.real(), turn.imag(), pose[0] * cell - 0.5}.packed(pose[1] * cell - 0.5);
  }
  return poses;
}

}  // namespace isofront::shapes
