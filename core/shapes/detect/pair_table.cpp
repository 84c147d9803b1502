#include "core/shapes/detect/pair_table.h"

#include <algorithm>
#include <numbers>

namespace isofront::shapes {
namespace {

double turnsOf(const Complex& value) {
  return std::arg(value) / (2 * std::numbers::pi);
}

/// Entries that vote for nearly the same pose count once, so that a long straight edge does not outweigh the
/// rest.
void addEntry(std::vector<Float4>& list, const Float4& entry) {
  constexpr std::size_t kLongestList = 512;
  const auto alike = [&](const Float4& other) {
    const float turn = std::abs(other[2] - entry[2]);
    return std::abs(other[0] - entry[0]) < 0.15F && std::abs(other[1] - entry[1]) < 0.15F &&
           std::min(turn, 1 - turn) < 0.04F;
  };
  if (list.size() < kLongestList && std::none_of(list.rbegin(), list.rend(), alike)) list.push_back(entry);
}

}  // namespace

PairTable::PairTable(const Outline& outline) {
  // A pair is filed under every key that this much error could give it.
  constexpr double kAngleError = 4.0 / 360, kLengthError = 0.05;
  const auto binOf = [](double turns) { return static_cast<int>((turns + 2) * kAngleBins); };
  const auto lengthBin = [](double length) { return static_cast<int>(length / kLengthStep) - kFirstLength; };
  const std::vector<OutlinePoint> points = outline.atMost(96);
  std::vector<double> normals;
  normals.reserve(points.size());
  for (const OutlinePoint& point : points) normals.push_back(turnsOf(point.normal));
  std::vector<std::vector<Float4>> lists(std::size_t{kLengthBins} * kAngleBins * kAngleBins);
  for (std::size_t first = 0; first < points.size(); ++first) {
    for (std::size_t second = 0; second < points.size(); ++second) {
      const Complex line = points[second].position - points[first].position;
      const double length = std::sqrt(std::norm(line)), angle = turnsOf(line);
      const int shortest = std::max(lengthBin(length * (1 - kLengthError)), 0);
      const int longest = std::min(lengthBin(length * (1 + kLengthError)), kLengthBins - 1);
      if (longest < 0) continue;
      const Complex centre = -(points[first].position + line / 2.0) * std::conj(line) / length;
      const double a = normals[first] - angle, b = normals[second] - angle;
      forEachVoxel(
          {{binOf(b - kAngleError), binOf(a - kAngleError), shortest},
           {binOf(b + kAngleError) + 1, binOf(a + kAngleError) + 1, longest + 1}},
          [&](const Index& bin) {
            addEntry(lists[(bin[2] * kAngleBins + bin[1] % kAngleBins) * kAngleBins + bin[0] % kAngleBins],
                     Vector{centre.real(), centre.imag(), angle}.packed());
          });
    }
  }
  starts.push_back(0);
  for (const std::vector<Float4>& list : lists) {
    entries.append_range(list);
    starts.push_back(static_cast<std::uint32_t>(entries.size()));
  }
}

}  // namespace isofront::shapes
