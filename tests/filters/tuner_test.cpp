#include "core/filters/tuner.h"

#include <fstream>
#include <sstream>

#include "core/filters/job.h"
#include "tests/filters/cases.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// Compares the candidates that are `stride` apart with the default.
void checkShapesAgree(const std::string& words, KernelFamily family, const Image& image,
                      std::size_t stride = 1) {
  const Workload workload = workloadOf(family, image.geometry());
  const auto shapes = candidateShapes(device(), workload);
  std::optional<Image> expected;
  for (std::size_t i = 0; i < shapes.size(); i += stride) {
    CAPTURE(words, workload.name(), shapes[i].name());
    Tuning tuning;
    FilterStep step = parseFilterStep(words);
    const Image result = download(findFilter(step.name).run({device(), tuning.choose(workload, shapes[i])},
                                                            upload(device(), image), step.parameters));
    if (expected) CHECK(sameBits(result, *expected));
    expected = result;
  }
}

void checkAllFamilies(std::size_t stride) {
  for (const Image& image :
       {texturedImage({301, 77, 1}, PixelType::Float32, true), texturedImage({263, 37, 11})}) {
    for (const char* words : {"gradient:sigma=0.8", "roberts:sigma=0.8"})
      checkShapesAgree(words, KernelFamily::Gaussian, image, stride);
    checkShapesAgree("sobel", KernelFamily::Edges, image, stride);
    checkShapesAgree("canny:sigma=0,low=8", KernelFamily::Canny, image, stride);
    checkShapesAgree("median", KernelFamily::Median, image, stride);
    for (const char* words : {"diffusion", "vesselness:sigma-max=0.8"})
      checkShapesAgree(words, KernelFamily::Diffusion, image, stride);
  }
}

/// A device with a cache folder of its own.
Device deviceIn(const std::filesystem::path& folder) {
  DeviceOptions options = deviceOptions();
  options.cacheFolder = folder;
  return Device(options);
}

}  // namespace

// In the GPU shape each candidate is a program of its own, so only a GPU's driver is asked for many.
TEST_CASE("No launch shape changes a result", "[long]") {
  checkAllFamilies(device().shape() == KernelShape::Gpu ? 4 : 1);
}

TEST_CASE("Local and global memory give the same result", "[small]") {
  const std::size_t half = candidateShapes(device(), {KernelFamily::Canny}).size() / 2;
  checkShapesAgree("sobel", KernelFamily::Edges, texturedImage({35, 5, 3}, PixelType::Float32, true), half);
  checkShapesAgree("canny:sigma=0,low=8,high=24", KernelFamily::Canny, texturedImage({35, 19, 1}), half);
}

TEST_CASE("The winner is the fastest that was not rejected, if it is clearly faster") {
  CHECK(fastestTrial({{{}, 10}, {{}, 1, "Its result differs."}, {{}, 8}, {{}, 9}}) == 2);
  CHECK(fastestTrial({{{}, 10}, {{}, 9.9}}) == 0);
}

TEST_CASE("The tuner tries every candidate and saves the winner, unless it is cancelled", "[long]") {
  const ScratchFolder folder;
  Device own = deviceIn(folder.path());
  const Workload workload{KernelFamily::Median, false, false};
  CHECK_THROWS_AS(tuneDevice(own, {workload}, Progress([](double done) { return done == 0; })), Cancelled);
  CHECK_FALSE(std::filesystem::exists(Tuning::fileOf(own)));
  const TunedWorkload tuned = tuneDevice(own, {workload}).at(0);
  CHECK(tuned.trials.size() == candidateShapes(own, workload).size());
  for (const Trial& trial : tuned.trials) CHECK(trial.rejection.empty());
  CHECK(Tuning::of(own)->shape(own, workload) == tuned.trials[tuned.winner].shape);
  CHECK(std::filesystem::exists(Tuning::fileOf(own)));
}

TEST_CASE("A saved tuning is read back, and a damaged or stale one is ignored") {
  const ScratchFolder folder;
  const Workload workload{KernelFamily::Canny, true, true};
  const Device first = deviceIn(folder / "first");
  const auto shapes = candidateShapes(first, workload);
  Tuning().choose(workload, shapes[1]).save(first);
  std::ostringstream saved;
  saved << std::ifstream(Tuning::fileOf(first)).rdbuf();
  const std::string text = saved.str();

  int copies = 0;
  const auto shapeFrom = [&](const std::string& contents) {
    const Device other = deviceIn(folder / std::to_string(++copies));
    std::filesystem::create_directories(other.cacheFolder());
    std::ofstream(Tuning::fileOf(other), std::ios::binary) << contents;
    return Tuning::of(other)->shape(other, workload);
  };
  const auto replaced = [&](const std::string& part, const std::string& by) {
    return std::string(text).replace(text.find(part), part.size(), by);
  };
  CHECK(shapeFrom(text) == shapes[1]);
  for (const std::string& broken :
       {std::string(), text.substr(0, text.size() - 4), text + std::string(99, '\0'),
        replaced("tuning ", "tuning 9"), replaced(first.info().driver, "0.1"),
        replaced(shapes[1].name(), "0x0 rows 0 depth 0 local")}) {
    CHECK(shapeFrom(broken) == shapes[0]);
  }
}

}  // namespace isofront::test
