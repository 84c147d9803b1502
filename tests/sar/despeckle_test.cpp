#include <algorithm>

#include "core/filters/radar/radar.h"
#include "tests/sar/speckle.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

/// The filters as they are defined, pixel by pixel in double precision.
class PlainDespeckle {
 public:
  PlainDespeckle(const Image& power, const Index& centre, double looks)
      : power_(power), centre_(centre), looks_(looks) {}

  [[nodiscard]] double of(const std::string& name, int reach) const {
    const double x = pixel(0, 0);
    if (std::isnan(x)) return x;
    const Moments window =
        name == "refined-lee" ? halfAlongEdge() : moments(reach, [](int, int) { return 1; });
    const double m = window.mean, ci2 = window.variance / (m * m), cu2 = 1 / looks_;
    if (m == 0) return 0;
    if (name == "frost")
      return moments(reach, [&](int i, int j) { return std::exp(-1.5 * ci2 * std::hypot(i, j)); }).mean;
    if (name != "gamma-map") return m + std::max(0.0, 1 - cu2 / ci2) * (x - m);
    if (ci2 <= cu2) return m;
    if (ci2 >= 2 * cu2) return x;
    const double a = (1 + cu2) / (ci2 - cu2), b = a - looks_ - 1;
    return (b * m + std::sqrt(b * b * m * m + 4 * a * looks_ * m * x)) / (2 * a);
  }

 private:
  struct Moments {
    double mean;
    double variance;
  };

  [[nodiscard]] double pixel(int i, int j) const {
    const Size& size = power_.geometry().size;
    return power_.at({std::clamp<std::int64_t>(centre_[0] + i, 0, size[0] - 1),
                      std::clamp<std::int64_t>(centre_[1] + j, 0, size[1] - 1), centre_[2]});
  }

  [[nodiscard]] Moments moments(int reach, const std::function<double(int, int)>& weight) const {
    double total = 0, sum = 0, squares = 0;
    for (int j = -reach; j <= reach; ++j) {
      for (int i = -reach; i <= reach; ++i) {
        if (std::isnan(pixel(i, j))) continue;
        total += weight(i, j);
        sum += weight(i, j) * pixel(i, j);
        squares += weight(i, j) * pixel(i, j) * pixel(i, j);
      }
    }
    return {sum / total, std::max(0.0, squares / total - sum * sum / (total * total))};
  }

  [[nodiscard]] double blockMean(int x, int y) const {
    const double mean =
        moments(3, [&](int i, int j) { return std::abs(i - 2 * x) <= 1 && std::abs(j - 2 * y) <= 1; }).mean;
    return std::isnan(mean) ? blockMean(0, 0) : mean;
  }

  [[nodiscard]] Moments halfAlongEdge() const {
    double steepest = -1;
    std::array<int, 2> side{};
    for (const auto& [x, y] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
      double slope = 0;
      for (int cell = 0; cell < 9; ++cell)
        slope += std::clamp((cell % 3 - 1) * x + (cell / 3 - 1) * y, -1, 1) *
                 blockMean(cell % 3 - 1, cell / 3 - 1);
      if (std::abs(slope) <= steepest) continue;
      steepest = std::abs(slope);
      const bool ahead =
          std::abs(blockMean(x, y) - blockMean(0, 0)) <= std::abs(blockMean(-x, -y) - blockMean(0, 0));
      side = {ahead ? x : -x, ahead ? y : -y};
    }
    return moments(3, [&](int i, int j) { return i * side[0] + j * side[1] >= 0; });
  }

  const Image& power_;
  Index centre_;
  double looks_;
};

Image despeckled(const Image& image, const std::string& words, FilterStep* used = nullptr) {
  return download(applyFilter(device(), upload(device(), image), parseFilterStep(words), {}, used));
}

/// Fields, a bright target, zeros and gaps.
Image awkwardScene(const Size& size) {
  return speckled(awkwardGeometry(size), 3, 5, [](const Index& at) -> double {
    if ((at[0] * 7 + at[1] * 13) % 97 == 0 || (at[0] > 20 && at[0] < 26 && at[1] < 5)) return NAN;
    if (at[0] < 9 && at[1] < 9) return -INFINITY;
    return at[0] == 12 && at[1] == 6 ? 15 : 2 * at[0] + at[1] > 40 ? -8 : -17;
  });
}

/// The share of the pixels that differ from the definition by more than float32 explains.
double shareWrong(const Image& power, const Image& result, const std::string& name, int reach) {
  double wrong = 0;
  forEachVoxel(power.geometry().region(), [&](const Index& at) {
    const double wanted = PlainDespeckle(power, at, 3).of(name, reach), got = result.at(at);
    wrong += !(std::isnan(wanted) && std::isnan(got)) && !(std::abs(got - wanted) <= 2e-5 * wanted + 1e-8);
  });
  return wrong / static_cast<double>(power.geometry().voxelCount());
}

}  // namespace

TEST_CASE("The speckle filters equal their definitions, with gaps, zeros and borders", "[small]") {
  const Image power = awkwardScene({29, 13, 1});
  CHECK(shareWrong(power, despeckled(power, "lee:looks=3,units=power"), "lee", 3) == 0);
  CHECK(shareWrong(power, despeckled(power, "frost:damping=1.5,units=power"), "frost", 3) == 0);
  CHECK(shareWrong(power, despeckled(power, "gamma-map:looks=3,units=power"), "gamma-map", 3) == 0);
  // Beside zeros, two directions can be equally steep.
  CHECK(shareWrong(power, despeckled(power, "refined-lee:looks=3,units=power"), "refined-lee", 3) < 0.02);
}

TEST_CASE("The speckle filters take each slice of a larger stack alone", "[long]") {
  const Image power = awkwardScene({301, 43, 2});
  CHECK(shareWrong(power, despeckled(power, "lee:looks=3,units=power,window=3"), "lee", 1) == 0);
  CHECK(shareWrong(power, despeckled(power, "refined-lee:looks=3,units=power"), "refined-lee", 3) < 0.001);
}

TEST_CASE("Amplitudes and dB are filtered as power, and come back as they were", "[small]") {
  const Image power = speckled(sceneGrid(21, 9), 3, 1, [](const Index& at) { return at[0] > 10 ? -5 : -20; });
  const Image expected = despeckled(power, "lee:looks=3,units=power");
  for (const SarUnits units : {SarUnits::Amplitude, SarUnits::Decibels}) {
    const Image result =
        despeckled(inUnits(power, units), "lee:looks=3,units=" + std::string(unitsName(units)));
    const Image wanted = inUnits(expected, units);
    forEachVoxel(power.geometry().region(),
                 [&](const Index& at) { REQUIRE(result.at(at) == Approx(wanted.at(at)).epsilon(1e-4)); });
  }
}

TEST_CASE("Units and looks are found from the image, and zeros get a floor in dB") {
  const Image power = speckled(sceneGrid(200, 150), 4.4, 2, [](const Index& at) {
    return at == Index{} ? -INFINITY : at[0] % 70 > 30 ? -7 : -18;
  });
  FilterStep used;
  despeckled(inUnits(power, SarUnits::Decibels), "lee", &used);
  CHECK(used.parameters.choice(kSarUnits) == "db");
  CHECK(used.parameters.number(filter_setting::kLooks) == Approx(4.4).epsilon(0.1));
  const Image levels = despeckled(power, "decibels", &used);
  CHECK(levels.at({5, 5, 0}) == Approx(10 * std::log10(power.at({5, 5, 0}))).margin(1e-4));
  CHECK(levels.at({}) == Approx(used.parameters.number(filter_setting::kFloor)));
  CHECK(levels.at({}) > -45);
}

}  // namespace isofront::test
