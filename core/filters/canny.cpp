#include <fmt/format.h>

#include "core/compute/components.h"
#include "core/compute/reduce.h"
#include "core/filters/definitions.h"
#include "core/filters/gaussian.h"
#include "core/filters/stencil.h"

namespace isofront {
namespace {

using filter_setting::kHigh;
using filter_setting::kLow;
using filter_setting::kSigma;

/// Otsu's threshold: the one that leaves the most variance between the two classes.
double splitMagnitudes(Device& device, const DeviceImage& magnitudes) {
  constexpr int kBins = 1024;
  const double top = summarise(device, magnitudes).maximum;
  if (!(top > 0)) return 0;
  const auto counts = histogram(device, magnitudes, 0, top, kBins);
  double total = 0, totalSum = 0;
  for (int bin = 0; bin < kBins; ++bin) {
    total += static_cast<double>(counts[bin]);
    totalSum += static_cast<double>(counts[bin] * bin);
  }
  double below = 0, belowSum = 0, most = 0;
  int split = kBins;
  for (int bin = 0; bin < kBins; ++bin) {
    below += static_cast<double>(counts[bin]);
    belowSum += static_cast<double>(counts[bin] * bin);
    if (below == 0 || below == total) continue;
    const double gap = belowSum / below - (totalSum - belowSum) / (total - below);
    const double variance = below * (total - below) * gap * gap;
    if (variance > most) most = variance, split = bin + 1;
  }
  return top * split / kBins;
}

DeviceImage runCanny(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  constexpr double kLowOverHigh = 0.4;
  const auto givenLow = parameters.find(kLow), givenHigh = parameters.find(kHigh);
  if (givenLow && givenHigh && *givenLow > *givenHigh) {
    throw UsageError(fmt::format("low ({:g}) must not exceed high ({:g}).", *givenLow, *givenHigh));
  }
  const double sigma = settle(parameters, kSigma, [&] { return image.geometry.finestSpacing(); });
  DeviceImage source = blurred(job.part(0, 3), image, sigma);
  Stencil stencil{.files = {"differences.cl", "canny.cl"}, .family = KernelFamily::Canny, .cost = 100};
  // Where no threshold is to be chosen from them, the magnitudes can stay in local memory.
  if ((givenLow || givenHigh) && image.geometry.is2d() && job.shape(stencil.family, image.geometry).local) {
    stencil.twoStages = true;
    stencil.reach = 2;
  } else {
    stencil.defines = {{"CANNY_GRADIENT", "1"}};
    source = applyStencil(job.part(1, 3), source, stencil);
    stencil.defines = {{"ZERO_BORDER", "1"}};
  }
  const double high = settle(parameters, kHigh, [&] {
    return givenLow ? *givenLow / kLowOverHigh : splitMagnitudes(job.device, source);
  });
  const double low = settle(parameters, kLow, [&] { return kLowOverHigh * high; });
  stencil.mask = true;
  stencil.settings = {static_cast<float>(low), static_cast<float>(high)};
  DeviceImage edges = applyStencil(job.part(2, 3), source, stencil);
  resolveHysteresis(job.device, edges);
  return edges;
}

}  // namespace

Filter cannyFilter() {
  return {.name = "canny",
          .label = "Canny edges",
          .help = "Edges one voxel thin: the strong ones, and the weak ones that continue them.",
          .parameters = {&kSigma, &kLow, &kHigh},
          .findsEdges = true,
          .margin =
              [](const Geometry& geometry, const Parameters& parameters) {
                return gaussianMargin(geometry, parameters.find(kSigma).value_or(geometry.finestSpacing()),
                                      2);
              },
          .run = runCanny};
}

}  // namespace isofront
