#include "core/compute/reduce.h"

#include <algorithm>
#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

void checkReductions(const Image& image) {
  std::vector<double> values;
  forEachVoxel(image.geometry().region(), [&](const Index& index) {
    if (std::isfinite(image.at(index))) values.push_back(image.at(index));
  });
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  std::vector<std::int64_t> expected(16);
  const double low = std::floor(mean) - 32;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
    if (value >= low && value <= low + 64) ++expected[std::min(15, static_cast<int>((value - low) / 4))];
  }

  const DeviceImage onDevice = upload(device(), image);
  const Summary summary = summarise(device(), onDevice);
  CHECK(summary.count == static_cast<std::int64_t>(values.size()));
  CHECK(summary.minimum == *std::ranges::min_element(values));
  CHECK(summary.maximum == *std::ranges::max_element(values));
  CHECK(summary.mean == Approx(mean).epsilon(1e-6));
  CHECK(summary.deviation == Approx(std::sqrt(squares / count)).epsilon(1e-3));
  CHECK(histogram(device(), onDevice, low, low + 64, 16) == expected);
}

}  // namespace

TEST_CASE("Reductions match plain sums on random sizes") {
  std::mt19937 random(1);
  for (const PixelType type : {PixelType::UInt8, PixelType::Int16, PixelType::Float64}) {
    for (int round = 0; round < 8; ++round) {
      const auto length = [&] { return static_cast<std::int64_t>(1 + random() % 60); };
      checkReductions(makeImage(awkwardGeometry({length(), length(), length()}), type,
                                [&](const Index&) { return random() % 200; }));
    }
  }
}

TEST_CASE("Reductions skip NaN and infinity and keep a small spread round a large mean", "[small]") {
  std::mt19937 random(2);
  checkReductions(
      makeImage(awkwardGeometry({37, 11, 3}), PixelType::Float32, [&](const Index& index) -> double {
        if (index[0] % 5 == 0) return index[1] == 3 ? INFINITY : NAN;
        return 1e6 + static_cast<double>(random() % 100);
      }));
}

TEST_CASE("An image without a finite value has no statistics", "[small]") {
  const Image image =
      makeImage(awkwardGeometry({3, 3, 1}), PixelType::Float32, [](const Index&) { return NAN; });
  const Summary summary = summarise(device(), upload(device(), image));
  CHECK(summary.count == 0);
  CHECK(std::isnan(summary.mean));
  CHECK(std::isnan(summary.minimum));
}

}  // namespace isofront::test
