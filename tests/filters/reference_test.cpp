// Every filter against its reference, on sizes that fit no work-group, thin images, unequal spacing and gaps.

#include "tests/filters/cases.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

using reference::Field;

struct Definition {
  std::string words;
  std::function<Field(const Field&)> expected;
  /// Just as right: a DCT coefficient that float32 cannot tell from the threshold may fall on either side.
  std::function<Field(const Field&)> alternative;
};

const std::vector<Definition>& definitions() {
  namespace r = reference;
  using F = const Field&;
  static const std::vector<Definition> all = {
      {"gaussian:sigma=0", [](F f) { return f; }},
      {"gaussian:sigma=0.05", [](F f) { return r::gaussian(f, 0.05); }},
      {"gaussian:sigma=0.8", [](F f) { return r::gaussian(f, 0.8); }},
      {"median", [](F f) { return r::median(f, 3); }},
      {"median:width=5", [](F f) { return r::median(f, 5); }},
      {"diffusion:iterations=3,conductance=9,time-step=0.1",
       [](F f) { return r::diffusion(f, true, 3, 9, 0.1); }},
      {"diffusion:equation=gradient,iterations=2,conductance=0.7,time-step=0.1",
       [](F f) { return r::diffusion(f, false, 2, 0.7, 0.1); }},
      {"dct:noise=13.37", [](F f) { return r::dct(f, 13.36998); }, [](F f) { return r::dct(f, 13.37002); }},
      {"gradient", [](F f) { return r::gradient(f, 0); }},
      {"gradient:sigma=0.8", [](F f) { return r::gradient(f, 0.8); }},
      {"sobel", r::sobel},
      {"roberts", r::roberts},
      {"roberts:sigma=0.8", [](F f) { return r::roberts(r::gaussian(f, 0.8, true)); }},
      {"kirsch", r::kirsch},
      {"laplacian", [](F f) { return r::laplacian(f, 0); }},
      {"laplacian:sigma=0.8", [](F f) { return r::laplacian(f, 0.8); }},
      {"laplacian:sigma=0,zero-crossings=1,jump=30.1",
       [](F f) { return r::zeroCrossings(r::laplacian(f, 0), 30.1); }},
      {"canny:sigma=0,low=8.1,high=24.1", [](F f) { return r::canny(f, 8.1, 24.1); }},
      {"vesselness:sigma-min=0.55,sigma-max=0.88,scales=2",
       [](F f) { return r::vesselness(f, {0.55, 0.88}, false, 0); }},
  };
  return all;
}

const std::vector<Definition>& wideDefinitions() {
  namespace r = reference;
  using F = const Field&;
  static const std::vector<Definition> all = {
      {"gaussian:sigma=6.4", [](F f) { return r::gaussian(f, 6.4); }},  // The widest direct one along i.
      {"gaussian:sigma=9", [](F f) { return r::gaussian(f, 9); }},      // Coarse along i and j only.
      {"gradient:sigma=15", [](F f) { return r::gradient(f, 15); }},
      {"laplacian:sigma=9", [](F f) { return r::laplacian(f, 9); }},
  };
  return all;
}

/// PoCL takes minutes to compile the 5³ median on scalars, which only tests ask of it. Oclgrind and GPUs run
/// that.
bool tooSlowToBuild(const Definition& definition, const Image& image) {
  return definition.words == "median:width=5" && !image.geometry().is2d() &&
         device().shape() == KernelShape::Gpu && device().info().platform == "Portable Computing Language";
}

void checkDefinitions(const std::vector<Definition>& list, const Image& image) {
  const Size& size = image.geometry().size;
  for (const Definition& definition : list) {
    if (tooSlowToBuild(definition, image)) continue;
    CAPTURE(definition.words, size, pixelTypeName(image.type()));
    const Image result = filtered(image, definition.words);
    Field expected = definition.expected(Field(image));
    if (definition.alternative) {
      const Field other = definition.alternative(Field(image));
      expected = expected.map([&](const Index& i) {
        return (std::abs(other.at(i) - result.at(i)) < std::abs(expected.at(i) - result.at(i)) ? other
                                                                                               : expected)
            .at(i);
      });
    }
    CHECK(relativeError(result, expected) <= 1e-4);
  }
}

}  // namespace

TEST_CASE("Filters match their references") {
  for (const Size& size : std::vector<Size>{{131, 71, 1},
                                            {37, 21, 35},
                                            {4133, 5, 1},
                                            {1, 41, 1},
                                            {43, 1, 1},
                                            {1, 1, 1},
                                            {1, 9, 11},
                                            {13, 1, 6},
                                            {1, 1, 19},
                                            {7, 3, 2}}) {
    for (const bool gaps : {false, true})
      checkDefinitions(definitions(), texturedImage(size, PixelType::Float32, gaps));
  }
}

TEST_CASE("Filters match their references on tiny images", "[small]") {
  checkDefinitions(definitions(), texturedImage({35, 9, 1}, PixelType::Float32, true));
  checkDefinitions(definitions(), texturedImage({9, 2, 3}));
  checkDefinitions(definitions(), texturedImage({1, 3, 1}));
  checkDefinitions({wideDefinitions()[1]}, texturedImage({19, 5, 2}));
}

TEST_CASE("Wide Gaussians match their references") {
  for (const Size& size : std::vector<Size>{{151, 67, 1}, {37, 21, 19}, {1, 90, 1}}) {
    for (const bool gaps : {false, true})
      checkDefinitions(wideDefinitions(), texturedImage(size, PixelType::Float32, gaps));
  }
}

TEST_CASE("Filters read integer pixels", "[long]") {
  const auto& all = definitions();
  checkDefinitions({all[2], all[3], all[5], all[7], all[10]}, texturedImage({45, 23, 1}, PixelType::UInt8));
  checkDefinitions({all[9], all[14], wideDefinitions()[1]}, texturedImage({21, 13, 9}, PixelType::Int16));
  if (!device().info().gpu) return;  // A GPU's driver builds the other programs quickly enough.
  for (const PixelType type : {PixelType::UInt8, PixelType::Int16}) {
    checkDefinitions(all, texturedImage({131, 71, 1}, type));
    checkDefinitions(all, texturedImage({37, 21, 19}, type));
  }
}

TEST_CASE("Filters with a blur of their own, and dark vessels, match their references") {
  namespace r = reference;
  using F = const Field&;
  checkDefinitions(
      {{"sobel:sigma=0.8", [](F f) { return r::sobel(r::gaussian(f, 0.8)); }},
       {"kirsch:sigma=0.8", [](F f) { return r::kirsch(r::gaussian(f, 0.8, true)); }},
       {"canny:sigma=0.8,low=4,high=12", [](F f) { return r::canny(r::gaussian(f, 0.8), 4, 12); }},
       {"vesselness:sigma-min=0.8,scales=1,vessels=dark,contrast=7",
        [](F f) { return r::vesselness(f, {0.8}, true, 7); }}},
      texturedImage({29, 17, 7}, PixelType::Float32, true));
}

}  // namespace isofront::test
