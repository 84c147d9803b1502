#pragma once

#include <fmt/format.h>

#include "core/recipe/json_field.h"
#include "tests/project/kept_session.h"
#include "tests/support/program.h"

namespace isofront::test {

/// Images of one cube each, whose place and size follow from its number, and a table of seeds in them.
struct Cubes {
  explicit Cubes(int count) {
    putText(folder / "recipe.json", recipeWith(50));
    std::string seeds = "\xEF\xBB\xBFImage;I;J;K;Radius\r\n;;;;\r\n";
    for (int number = 0; number < count; ++number) {
      images.push_back(folder / fmt::format("case{}.nii.gz", number));
      writeCube(images.back(), number);
      seeds += fmt::format("case{};{};5;5;1,5\r\n", number, 4 + number % 9);
    }
    putText(folder / "seeds.csv", seeds);
  }

  static std::string recipeWith(int lower) {
    return fmt::format(
        R"({{"format": "isofront-recipe", "version": 1, "parameters": {{"lower": {}, "smoothness": 0}}}})",
        lower);
  }
  static Mask cube(int number) {
    const Region inside{{2 + number % 9, 2, 2}, {8 + number % 9, 8 + number % 4, 9}};
    return makeMask(Geometry{{20, 14, 12}}, [&](const Index& at) { return inside.contains(at); });
  }
  static void writeCube(const std::filesystem::path& file, int number) {
    const Mask inside = cube(number);
    writeImage(file, makeImage(inside.geometry(), PixelType::Int16,
                               [&](const Index& at) { return inside.inside(at) ? 100 : 0; }));
  }

  /// Counts of those done, skipped and failed.
  std::array<int, 3> run(std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {"run", folder / "recipe.json", "--seeds", folder / "seeds.csv", "-o", out, "--json"});
    more.append_range(images);
    outcome = runCli(more);
    CAPTURE(outcome.err);
    REQUIRE_FALSE(outcome.out.empty());
    const Json report = parseJson(outcome.out);
    CHECK(outcome.status == (report["failed"] == 0 ? 0 : 1));
    return {report["done"], report["skipped"], report["failed"]};
  }
  [[nodiscard]] bool maskIsRight(const std::string& name, int number) const {
    return dice(Mask::whereNonZero(readImage(out / name).image), cube(number)) > 0.97;
  }
  void moveImage(int number, const std::string& path) {
    std::filesystem::create_directories((folder / path).parent_path());
    std::filesystem::rename(std::exchange(images[number], folder / path), folder / path);
  }
  /// Without its quotes.
  [[nodiscard]] std::string summary() const {
    std::string text = contentsOf(out / "summary.csv");
    std::erase(text, '"');
    return text;
  }
  [[nodiscard]] std::ptrdiff_t summaryRows() const { return std::ranges::count(summary(), '\n') - 1; }

  ScratchFolder folder;
  std::filesystem::path out = folder / "out";
  Paths images;
  Outcome outcome;
};

}  // namespace isofront::test
