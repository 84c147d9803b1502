// filter_pictures FOLDER: one slice of the demo MRI through each filter, for docs/filters.md.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/filters/catalogue.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront {
namespace {

/// The middle slice, with the face at the top, black at `low` and white at `high`.
void draw(const std::filesystem::path& file, const Image& image, double low, double high) {
  const Size& size = image.geometry().size;
  writeImage(
      file, test::makeImage({.size = {size[0], size[1], 1}, .spacingKnown = false, .orientationKnown = false},
                            PixelType::UInt8, [&](const Index& index) {
                              const double value = image.at({index[0], size[1] - 1 - index[1], size[2] / 2});
                              return std::round(255 * std::clamp((value - low) / (high - low), 0.0, 1.0));
                            }));
}

void drawAll(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  const Image slice = readImage(test::demoFile("ch2.nii.gz")).image.cropped({{0, 0, 85}, {181, 217, 86}});
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 10);
  const Image noisy = test::makeImage(slice.geometry(), PixelType::Float32,
                                      [&](const Index& index) { return slice.at(index) + noise(random); });
  const auto show = [&](const std::string& name, const Image& image, const char* step, double low,
                        double high) {
    draw(folder / (name + ".png"),
         download(applyFilter(test::device(), upload(test::device(), image), parseFilterStep(step))), low,
         high);
  };
  draw(folder / "original.png", slice, 0, 140);
  draw(folder / "noisy.png", noisy, 0, 140);
  show("gaussian", noisy, "gaussian:sigma=1.5", 0, 140);
  show("median", noisy, "median:width=5", 0, 140);
  show("diffusion", noisy, "diffusion:iterations=10", 0, 140);
  show("dct", noisy, "dct", 0, 140);
  show("gradient", slice, "gradient:sigma=1", 0, 25);
  show("sobel", slice, "sobel", 0, 30);
  show("roberts", slice, "roberts:sigma=0.6", 0, 42);
  show("kirsch", slice, "kirsch", 0, 600);
  show("laplacian", slice, "laplacian:sigma=1.5", -6, 6);
  show("zero-crossings", slice, "laplacian:sigma=1.5,zero-crossings", 0, 1);
  show("canny", slice, "canny:low=3,high=8", 0, 1);
  show("vesselness", slice, "vesselness:vessels=dark,sigma-max=2,contrast=10", 0, 1);
}

}  // namespace
}  // namespace isofront

int main(int count, char** arguments) try {
  isofront::drawAll(count > 1 ? arguments[1] : ".");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
