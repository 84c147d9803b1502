#include "core/change/align/alignment.h"

#include <random>

#include "core/change/align/features.h"
#include "core/change/align/fit.h"
#include "core/change/align/search.h"
#include "tests/change_pairs/pairs.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

Alignment aligned(const Image& before, const Image& after, std::string_view mode = "auto") {
  return alignScenes(device(), *sceneOf(before, SarUnits::Amplitude), *sceneOf(after, SarUnits::Amplitude),
                     mode);
}

change::Detail detailOf(change::Job& job, const Image& image) {
  const auto window = change::Windows::of(image.geometry().region());
  return {job, window, change::gather(job, *sceneOf(image, SarUnits::Amplitude), {}, window)};
}

void checkAligns(const Terrain& ground, const Size& size, const Size& laterSize, double looks,
                 const Affine& truth) {
  const Image before = speckled(ground, size, looks, 1);
  const Image after = speckled(ground, laterSize, looks, 2, truth.inverse());
  const Alignment alignment = aligned(before, after);
  CHECK(alignment.state == Alignment::State::Moved);
  CHECK(worstMiss(alignment.toAfter, truth, size, laterSize) < 0.5);
  CHECK(alignment.residual > 0);
  CHECK(alignment.residual < 1);
}

TEST_CASE("Affine maps compose and invert") {
  const Affine first{{3, -8}, {0.9, 0.4}, {0.1, -0.05}};
  const Affine second{{-20, 1}, {-0.2, 1.1}, {0, 0.2}};
  const PlanePoint point(17, -4);
  CHECK(std::abs(first.after(second)(point) - first(second(point))) < 1e-12);
  CHECK(std::abs(first.inverse()(first(point)) - point) < 1e-12);
  const auto m = first.matrix();
  CHECK(std::abs(PlanePoint(17 * m[0] - 4 * m[1] + m[2], 17 * m[3] - 4 * m[4] + m[5]) - first(point)) <
        1e-12);
}

TEST_CASE("Features find a turn", "[small]") {
  const Size size{50, 49, 1};
  const Terrain ground = fieldsTerrain(3, 6, 0.6);
  const Affine truth = similarity(size, {1, -1}, 15, 1);
  change::Job job(device());
  const auto featuresOf = [&](const Affine& toGround) {
    return change::findFeatures(job, detailOf(job, speckled(ground, size, 1e4, 1, toGround))).strongest(100);
  };
  const change::FeatureFit fit =
      change::fitFeatures(job, featuresOf({}), featuresOf(truth.inverse()), std::array{15.0});
  CHECK(fit.inliers >= 4);
  CHECK(worstMiss(fit.toAfter, truth, size, size) < 2.5);
}

TEST_CASE("The dense fit finds a shift to a fraction of a pixel", "[small]") {
  const Terrain ground = fieldsTerrain(4, 5);
  change::Job job(device());
  const auto levels =
      change::pyramidOver(job, {detailOf(job, speckled(ground, {33, 30, 1}, 1e4, 1)),
                                detailOf(job, speckled(ground, {37, 35, 1}, 1e4, 2, {{-2.4, -3.3}}))});
  CHECK(levels[1].before.directions(job).typicalEnergy() > 0);
  CHECK(change::fitDensely(job, levels, {{2, 4}}, 4).distance({{2.4, 3.3}}) < 0.25);
}

TEST_CASE("The dense search finds a turn", "[long]") {
  const Size size{150, 140, 1};
  const Terrain ground = fieldsTerrain(4, 12, 0.25);
  const Affine truth = similarity(size, {-21, 30}, -27, 1.17);
  change::Job job(device());
  const auto guesses =
      change::searchDensely(job, {detailOf(job, speckled(ground, size, 2, 1)),
                                  detailOf(job, speckled(ground, size, 2, 2, truth.inverse()))});
  CHECK(std::ranges::any_of(guesses,
                            [&](const Affine& guess) { return worstMiss(guess, truth, size, size) < 6; }));
}

TEST_CASE("The score of unrelated images is nearly a standard normal value, whatever their detail") {
  const double field = GENERATE(3, 25);
  change::Job job(device());
  double squares = 0;
  double count = 0;
  for (std::uint32_t seed = 0; seed < 60; seed += 2) {
    const auto image = [&](std::uint32_t own) {
      return detailOf(job, speckled(fieldsTerrain(own, field), {64, 60, 1}, 50, own));
    };
    const auto levels = change::pyramidOver(job, {image(seed), image(seed + 1)});
    for (const change::Likeness& level : change::compare(job, levels, {})) {
      squares += level.score() * level.score();
      ++count;
    }
  }
  CHECK(std::sqrt(squares / count) == Approx(1.1).margin(0.25));
}

TEST_CASE("A shifted, turned and scaled pair is aligned") {
  const std::uint32_t seed = GENERATE(1, 2, 3);
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const Size size{331, 290, 1};
  const double sign = seed % 2 == 0 ? 1 : -1;
  CAPTURE(seed);
  checkAligns(fieldsTerrain(seed, 16), size, size, seed == 1 ? 1 : 4,
              similarity(size, std::polar(50.0, between(0, 6.3)), sign * between(20, 30), 1 + 0.2 * sign));
}

TEST_CASE("Any turn, other sizes, slight shifts and shear are aligned", "[long]") {
  const Size size{260, 240, 1};
  checkAligns(fieldsTerrain(5), size, {300, 200, 1}, 4, similarity(size, {10, -20}, 155, 1.1));
  checkAligns(fieldsTerrain(6), size, size, 4, similarity(size, {0.8, -0.4}, 0, 1));
  checkAligns(fieldsTerrain(7), size, size, 4, {{9, 4}, {1, 0.05}, {0.012, -0.008}});
}

TEST_CASE("A scene is aligned through its overview, and its change is then found", "[long]") {
  const Size size{1150, 1000, 1};
  const Terrain ground = fieldsTerrain(8, 40);
  const Affine truth = similarity(size, {-40, 25}, 12, 0.9);
  LabelledPair pair = syntheticPair(ground, size, 4, 0.1, 0, 8);
  pair.after = speckled(
      [&](PlanePoint at) {
        const Index pixel{std::llround(at.real()), std::llround(at.imag()), 0};
        return ground(at) * (pair.truth.geometry().contains(pixel) && pair.truth.inside(pixel) ? 0.4 : 1);
      },
      size, 4, 3, truth.inverse());
  ScenePair scenes = pair.scenes();
  scenes.toAfter = aligned(pair.before, pair.after).toAfter;
  CHECK(worstMiss(scenes.toAfter, truth, size, size) < 0.25);
  const ClassMap map = detectChange(device(), scenes);
  CHECK(kappa(changedPixels(map), pair.truth) > 0.98);
  CHECK(map.counts()[ClassMap::kNoData] > 1000);
}

TEST_CASE("A pair that lines up is left alone, however much of it changed") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(9), {200, 220, 1}, 2, GENERATE(0.0, 0.7), -10, 9);
  const Alignment alignment = aligned(pair.before, pair.after);
  CHECK(alignment.state == Alignment::State::Confirmed);
  CHECK(alignment.toAfter == Affine{});
  CHECK(alignment.inliers == 0);
}

TEST_CASE("A pair without detail is taken as it is, unless alignment is required", "[long]") {
  const LabelledPair pair =
      syntheticPair(fieldsTerrain(10, 20, 0), {200, 190, 1}, 4, GENERATE(0.01, 0.7), 6, 10);
  const Alignment alignment = aligned(pair.before, pair.after);
  CHECK(alignment.state == Alignment::State::Unchecked);
  CHECK(alignment.warnings.size() == 1);
  CHECK_THROWS_WITH(aligned(pair.before, pair.after, "required"), mentions("no features in common"));
}

TEST_CASE("Unrelated images are refused", "[long]") {
  const Size size = GENERATE(Size{230, 200, 1}, Size{100, 100, 1});
  const Image before = speckled(fieldsTerrain(11), size, 4, 1);
  const Image after = speckled(fieldsTerrain(12), size, 4, 2);
  CHECK_THROWS_WITH(aligned(before, after), mentions("no features in common"));
  CHECK(aligned(before, after, "off").state == Alignment::State::Unchecked);
  const Image tiny = after.cropped({{}, {5, 3, 1}});
  CHECK_THROWS_WITH(aligned(before, tiny), mentions("no features in common"));
  CHECK_THROWS_WITH(aligned(before, tiny, "off"), mentions("sizes differ"));
}

TEST_CASE("A pair that is too small to refuse gets a warning if it is not alike", "[long]") {
  const Size size{64, 64, 1};
  const Image before = speckled(fieldsTerrain(13, 10), size, 4, 1);
  CHECK(aligned(before, speckled(fieldsTerrain(13, 10), size, 4, 2)).warnings.empty());
  CHECK_THAT(aligned(before, speckled(fieldsTerrain(14, 10), size, 4, 2)).warnings.at(0),
             mentions("same ground"));
}

TEST_CASE("Ground whose contrast is reversed is not unrelated", "[long]") {
  const Terrain ground = fieldsTerrain(15, 12);
  const Size size{120, 110, 1};
  const Image reversed = speckled([&](PlanePoint at) { return 1e4 / ground(at); }, size, 4, 2);
  CHECK(aligned(speckled(ground, size, 4, 1), reversed).toAfter == Affine{});
}

TEST_CASE("Real dates that share little are neither refused nor moved", "[data]") {
  const LabelledPair pair = classicPairs().back();
  const Index corner = GENERATE(Index{0, 0, 0}, Index{57, 0, 0}, Index{28, 44, 0}, Index{57, 89, 0});
  const LabelledPair crop = pair.cropped({corner, {corner[0] + 200, corner[1] + 200, 1}});
  CHECK(aligned(crop.before, crop.after).toAfter == Affine{});
}

TEST_CASE("Real dates that share little are still found after a shift", "[data]") {
  const LabelledPair pair = classicPairs().back();
  const Affine move{GENERATE(PlanePoint(10, 5), PlanePoint(-30, -20))};
  const Size& size = pair.before.geometry().size;
  // These dates lie two to four pixels apart as they come.
  CHECK(worstMiss(aligned(pair.before, movedImage(pair.after, move)).toAfter, move, size, size) < 5);
}

TEST_CASE("Real dates get the same fit under any move", "[data]") {
  const LabelledPair pair = classicPairs()[GENERATE(0, 1, 2)];
  const Size& size = pair.before.geometry().size;
  const auto fitAfter = [&](const Affine& move) {
    return move.inverse().after(aligned(pair.before, movedImage(pair.after, move)).toAfter);
  };
  const Affine move = similarity(size, {-30, 20}, 28, 0.85);
  const Affine first = fitAfter(similarity(size, {20, 10}, 0, 1));
  CHECK(worstMiss(move.after(fitAfter(move)), move.after(first), size, size) < 0.5);
}

TEST_CASE("The classic pairs line up, align after a move, and differ from each other", "[data]") {
  const std::vector<LabelledPair> pairs = classicPairs();
  for (std::size_t n = 0; n < pairs.size(); ++n) {
    const Image& before = pairs[n].before;
    const Size& size = before.geometry().size;
    CAPTURE(pairs[n].name);
    CHECK(aligned(before, pairs[n].after).toAfter == Affine{});
    checkAligns(imageTerrain(before), size, size, 4,
                similarity(size, {35, -35}, n % 2 == 0 ? 30 : -30, n < 3 ? 1.2 : 0.8));
    const Region part{{}, {200, 200, 1}};
    CHECK_THROWS_AS(aligned(before.cropped(part), pairs[(n + 2) % 5].after.cropped(part)), Error);
  }
}

}  // namespace
}  // namespace isofront::test
