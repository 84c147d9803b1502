#include "tests/fuzz/parsers.h"

#include <fmt/format.h>

#include <random>

#include "tests/support/catch.h"

namespace isofront::test {
namespace {

std::string mutated(std::string bytes, std::mt19937& random) {
  const std::array<std::string, 8> pieces{"-1", "0",  "99999999999", "1e300", "\xff\xff\xff\x7f",
                                          "\n", "\"", {"\0", 1}};
  const std::size_t at = random() % bytes.size();
  const std::string& piece = pieces[random() % pieces.size()];
  const std::array<std::size_t, 4> removed{0, 1, piece.size(), bytes.size()};
  return bytes.replace(at, removed[random() % removed.size()], piece);
}

std::string nrrdWith(const std::string& directions) {
  return "NRRD0005\ntype: uchar\ndimension: 3\nsizes: 2 2 2\nspace: LPS\nspace directions: " + directions +
         "\nencoding: raw\n\n12345678";
}

std::string recipeHolding(const std::string& keys) {
  return R"({"format": "isofront-recipe", "version": 1, )" + keys + "}";
}

}  // namespace

TEST_CASE("Every parser reads its samples, and reads or clearly refuses their mutations") {
  std::mt19937 random(1);
  for (const Parser& parser : parsers()) {
    CAPTURE(parser.name);
    int refused = 0;
    for (const std::string& sample : parser.samples()) {
      const std::string refusal = parser.refusalOf(sample);
      INFO(refusal);
      CHECK(refusal.empty());
      // A helper process that a file has ended takes a while to start again.
      for (int round = 0; round < (parser.name.starts_with("dicom") ? 8 : 60); ++round)
        refused += !parser.refusalOf(mutated(sample, random)).empty();
    }
    CHECK(refused > 0);
  }
}

TEST_CASE("A header's axes cannot blow a few voxels up, nor give a spacing that overflows") {
  const Parser& nrrd = parserNamed("nrrd");
  CHECK(nrrd.refusalOf(nrrdWith("(1,0,0) (0,1,0) (3,3,3)")).empty());
  CHECK_THAT(nrrd.refusalOf(nrrdWith("(1,0,0) (0,1,0) (3e4,3e4,3e4)")), mentions("shifted by many times"));
  for (const char* axes :
       {"(1e-40,0,0) (0,1,0) (0,0,1)", "(1,0,0) (0,1e40,0) (0,0,1)", "(1,0,0) (0,1,0) (0,0,1e99)"})
    CHECK_THAT(nrrd.refusalOf(nrrdWith(axes)), mentions("spacing or origin is impossible"));
}

TEST_CASE("JSON that would exhaust the stack, the memory or the user's patience is refused") {
  std::string keys;
  for (int key = 0; key < 1000; ++key) keys += fmt::format(R"("{}": 0, )", key);
  for (const char* name : {"recipe", "project"}) {
    const std::string nest = std::string(200'000, '[') + std::string(200'000, ']');
    CHECK_THAT(parserNamed(name).refusalOf(R"({"a": )" + nest + R"(, "b": 0})"), mentions("32 deep"));
    CHECK_THAT(parserNamed(name).refusalOf("{" + keys + R"("b": 0})"), mentions("more than 256 keys"));
  }
  CHECK_THAT(
      parserNamed("recipe").refusalOf(recipeHolding(R"("original": {"checksum": 0, "start": "0 999999999999",
      "grid": {"size": [10000, 10000, 10000], "spacing": [1, 1, 1], "origin": [0, 0, 0],
               "direction": [1, 0, 0, 0, 1, 0, 0, 0, 1]}})")),
      mentions("no possible grid"));
}

}  // namespace isofront::test
