#include <sstream>

#include "core/io/medical/read.h"
#include "tests/bench/shapes/sections.h"
#include "tests/shapes/overlap.h"
#include "tests/shapes/scenes.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::bench {

void accuracySection(const ShapeBench& bench) {
  Table scenes("Poses found",
               "The best match is within 2 pixels, 2° and 5%. Scenes are 256², with clutter, noise "
               "and a quarter of the outline hidden. The tests use the first hundred.");
  for (const unsigned first : {0, 100}) {
    int found = 0;
    std::size_t matches = 0;
    for (unsigned seed = first; seed < first + 100; ++seed) {
      const test::PosedScene scene = test::posedScene(seed);
      const Detection detection = findTemplate(bench.device, scene.image, scene.figure.picture());
      found += !detection.matches.empty() && scene.isFoundBy(detection.matches.front());
      matches += detection.matches.size();
    }
    scenes.print({{"Seeds", fmt::format("{}–{}", first, first + 99)},
                  {"Found", fmt::to_string(found)},
                  {"Matches in all", fmt::to_string(matches)}});
  }

  Table nuclei("Nuclei", "Circles with the default values. An object is found at an IoU above 0.5.");
  const Image image = readImage(test::dataFolder() / "medical/nuclei_2d/image.tif").image;
  const Image truth = readImage(test::dataFolder() / "medical/nuclei_2d/labels.tif").image;
  Detection detection;
  LabelSet grown;
  const std::vector<double> seconds =
      bench.seconds({[&] { detection = findBalls(bench.device, image); },
                     [&] { grown = growMatches(bench.device, image, detection); }});
  Warnings warnings;
  for (const int step : {0, 1}) {
    const test::Overlap overlap =
        test::overlapOf(truth, step == 0 ? test::discsOf(detection) : grown.toLabelMap(warnings));
    nuclei.print({{"Step", step == 0 ? "discs" : "competing fronts"},
                  {"Recall", figure(overlap.recall, 3)},
                  {"Precision", figure(overlap.precision, 3)},
                  {"Mean IoU", figure(overlap.meanOverlap, 3)},
                  {"Time", duration(seconds[step])}});
  }
}

void detectSection(const ShapeBench& bench) {
  Table table("Template search",
              "From both images in memory to the list of matches, at any rotation and scales 0.5–2. "
              "OpenCV has the highest vote thresholds at which any of its matches is right.");
  for (const auto& [seed, edge] : {std::pair(0U, 256), {2, 256}, {7, 256}, {6, 512}}) {
    const test::PosedScene scene = test::posedScene(seed, edge, 24 * edge * edge / (256 * 256));
    const Image example = scene.figure.picture();
    Detection detection;
    const double ours =
        bench.seconds({[&] { detection = findTemplate(bench.device, scene.image, example); }})[0];
    const test::ScratchFolder folder;
    double theirs = NAN;
    int right = 0, matches = 0;
    std::istringstream answer(
        bench.runPeer({test::builtProgram("bench_shapes_guil"), savedRaw(scene.image, folder / "scene"),
                       fmt::to_string(edge), savedRaw(example, folder / "template"),
                       fmt::to_string(example.geometry().size[0]), fmt::to_string(scene.centre.real()),
                       fmt::to_string(scene.centre.imag()), fmt::to_string(scene.angle),
                       fmt::to_string(scene.scale), fmt::to_string(scene.figure.period)}));
    answer >> theirs >> right >> matches;
    const bool found = !detection.matches.empty() && scene.isFoundBy(detection.matches.front());
    table.print(
        {{"Scene", fmt::format("{}², {}", edge, seed % 2 == 0 ? "curved" : "polygon")},
         {"Isofront", duration(ours)},
         {"Right", fmt::format("{} of {}", found ? "first" : "none", detection.matches.size())},
         {"OpenCV Guil", duration(theirs)},
         {"Right", std::isnan(theirs) ? "–" : fmt::format("{} of {}", right ? "one" : "none", matches)},
         {"Speed-up", ratio(theirs / ours)}});
  }
}

void votingSection(const ShapeBench& bench) {
  Table table("Load balancing against occupancy",
              "The whole search of a 512² scene as clutter is added. A grating repeats itself, so its lists "
              "of pairs are long.");
  Image grating = test::canvas(97, 60);
  for (int bar = -2; bar <= 2; ++bar)
    test::paint(grating, test::placed({{-3, -28}, {3, -28}, {3, 28}, {-3, 28}}, {48 + 13.0 * bar, 48}), 200);
  for (const bool repeats : {false, true}) {
    for (const int clutter : {0, 24, 96, 384}) {
      const test::PosedScene scene = test::posedScene(2, 512, clutter);
      const Image example = repeats ? grating : scene.figure.picture();
      std::int64_t edges = 0;
      const auto search = [&](const char* voting) {
        return [&, voting] {
          edges = findTemplate(bench.device, scene.image, example,
                               Parameters().set(detect_setting::kVoting, voting))
                      .edgeVoxels;
        };
      };
      const std::vector<double> seconds =
          bench.seconds({search("occupancy"), search("balanced"), search("auto")});
      table.print({{"Template", repeats ? "grating" : "lobed"},
                   {"Edge pixels", figure(100.0 * static_cast<double>(edges) / (512 * 512), 1, "%")},
                   {"Occupancy", duration(seconds[0])},
                   {"Load balancing", duration(seconds[1])},
                   {"Automatic", duration(seconds[2])}});
    }
  }
}

}  // namespace isofront::bench
