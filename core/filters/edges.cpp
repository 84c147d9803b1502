#include "core/filters/edges.h"

#include <cmath>

#include "core/compute/reduce.h"
#include "core/filters/definitions.h"
#include "core/filters/gaussian.h"

namespace isofront {
namespace {

using filter_setting::kJump;
using filter_setting::kSigma;
using filter_setting::kZeroCrossings;

Stencil edgeStencil(const std::string& name, bool sliceBySlice = false) {
  return {.files = {"differences.cl", "roberts.cl", "edges.cl"},
          .defines = {{name, "1"}},
          .sliceBySlice = sliceBySlice};
}

double sigmaOrNone(const Parameters& parameters) {
  return parameters.find(kSigma).value_or(0);
}

template <bool SliceBySlice>
Size blurAndWindowMargin(const Geometry& geometry, const Parameters& parameters) {
  return gaussianMargin(geometry, sigmaOrNone(parameters), 1, SliceBySlice);
}

/// One fused Gaussian, or without a sigma the plain stencil.
DeviceImage gaussianOr(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian,
                       const Stencil& plain) {
  return gaussian.sigma > 0 ? applyGaussian(job, image, gaussian) : applyStencil(job, image, plain);
}

DeviceImage blurThen(const FilterJob& job, const DeviceImage& image, const Parameters& parameters,
                     const Stencil& stencil) {
  return applyStencil(job.part(1, 2),
                      blurred(job.part(0, 2), image, sigmaOrNone(parameters), stencil.sliceBySlice), stencil);
}

double laplacianSigma(const Geometry& geometry, const Parameters& parameters) {
  return parameters.find(kSigma).value_or(parameters.flag(kZeroCrossings) ? geometry.finestSpacing() : 0);
}

DeviceImage runLaplacian(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  const bool crossings = parameters.flag(kZeroCrossings);
  if (!crossings && parameters.isSet(kJump)) throw UsageError("jump only acts together with zero-crossings.");
  const double sigma = settle(parameters, kSigma, [&] { return laplacianSigma(image.geometry, parameters); });
  DeviceImage laplacian = gaussianOr(job.part(0, crossings ? 2 : 1), image,
                                     {sigma, GaussianResult::Laplacian}, edgeStencil("LAPLACIAN"));
  if (!crossings) return laplacian;
  Stencil stencil = edgeStencil("ZERO_CROSSINGS");
  stencil.mask = true;
  stencil.settings[0] = static_cast<float>(
      settle(parameters, kJump, [&] { return summarise(job.device, laplacian).deviation / 4; }));
  return applyStencil(job.part(1, 2), laplacian, stencil);
}

}  // namespace

Stencil robertsStencil() {
  return edgeStencil("ROBERTS", true);
}

Stencil kirschStencil(const Geometry& geometry, bool eightMasks) {
  Stencil stencil = edgeStencil(eightMasks ? "KIRSCH_MASKS" : "KIRSCH", true);
  stencil.settings[0] =
      static_cast<float>(std::sqrt(2.0) / std::hypot(geometry.spacing[0], geometry.spacing[1]));
  return stencil;
}

Filter gradientFilter() {
  return {
      .name = "gradient",
      .label = "Gradient magnitude",
      .help = "How steeply the intensity changes, from central differences or the derivatives of a Gaussian.",
      .parameters = {&kSigma},
      .findsEdges = true,
      .margin = blurAndWindowMargin<false>,
      .run = [](const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
        return gaussianOr(job, image, {sigmaOrNone(parameters), GaussianResult::GradientMagnitude},
                          edgeStencil("GRADIENT"));
      }};
}

Filter sobelFilter() {
  return {.name = "sobel",
          .label = "Sobel",
          .help = "The gradient's magnitude, averaged a little along the edge.",
          .parameters = {&kSigma},
          .findsEdges = true,
          .margin = blurAndWindowMargin<false>,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
            return blurThen(job, image, parameters, edgeStencil("SOBEL"));
          }};
}

Filter robertsFilter() {
  return {.name = "roberts",
          .label = "Roberts cross",
          .help = "Thin edges from the diagonals of each 2 x 2 cell, slice by slice.",
          .parameters = {&kSigma},
          .findsEdges = true,
          .margin = blurAndWindowMargin<true>,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
            return gaussianOr(job, image, {sigmaOrNone(parameters), GaussianResult::Roberts, true},
                              robertsStencil());
          }};
}

Filter kirschFilter() {
  return {.name = "kirsch",
          .label = "Kirsch compass",
          .help = "The strongest edge among eight directions, slice by slice.",
          .parameters = {&kSigma},
          .findsEdges = true,
          .margin = blurAndWindowMargin<true>,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
            return blurThen(job, image, parameters, kirschStencil(image.geometry));
          }};
}

Filter laplacianFilter() {
  return {.name = "laplacian",
          .label = "Laplacian",
          .help =
              "The sum of second derivatives, of a Gaussian if sigma is given, or the places where it "
              "changes sign.",
          .parameters = {&kSigma, &kZeroCrossings, &kJump},
          .findsEdges = true,
          .margin =
              [](const Geometry& geometry, const Parameters& parameters) {
                return gaussianMargin(geometry, laplacianSigma(geometry, parameters),
                                      parameters.flag(kZeroCrossings) ? 2 : 1);
              },
          .run = runLaplacian};
}

}  // namespace isofront
