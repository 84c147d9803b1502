#include <fmt/format.h>

#include <cmath>

#include "core/compute/reduce.h"
#include "core/filters/definitions.h"
#include "core/filters/gaussian.h"
#include "core/filters/stencil.h"

namespace isofront {
namespace {

using filter_setting::kContrast;
using filter_setting::kScales;
using filter_setting::kSigmaMax;
using filter_setting::kSigmaMin;
using filter_setting::kVessels;

std::pair<double, double> scaleRange(const Geometry& geometry, Parameters& parameters) {
  const double smallest = settle(parameters, kSigmaMin, [&] {
    return std::min(geometry.finestSpacing(), parameters.find(kSigmaMax).value_or(INFINITY));
  });
  return {smallest, settle(parameters, kSigmaMax, [&] { return 4 * smallest; })};
}

DeviceImage runVesselness(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  const auto [smallest, largest] = scaleRange(image.geometry, parameters);
  if (smallest > largest)
    throw UsageError(fmt::format("sigma-min ({:g}) must not exceed sigma-max ({:g}).", smallest, largest));
  const int scales = smallest == largest ? 1 : static_cast<int>(parameters.number(kScales));
  const double sign = parameters.choice(kVessels) == "dark" ? -1 : 1;
  DeviceImage best;
  for (int scale = 0; scale < scales; ++scale) {
    const double sigma = smallest * std::pow(largest / smallest, scale / std::max(scales - 1.0, 1.0));
    const FilterJob part = job.part(scale, scales);
    const DeviceImage blur = blurred(part.part(0, 2), image, sigma);
    Stencil stencil{.files = {"vesselness.cl"},
                    .family = KernelFamily::Diffusion,
                    .cost = 300,
                    .settings = {static_cast<float>(sign * sigma * sigma)},
                    .extra = best.buffer};
    stencil.settings[1] = static_cast<float>(
        1 / settle(parameters, kContrast, [&] {
          Stencil structure = stencil;
          structure.defines.emplace("STRUCTURE", "1");
          const double strongest =
              summarise(job.device, applyStencil({job.device, job.tuning}, blur, structure)).maximum;
          return strongest > 0 ? strongest / 2 : 1;
        }));
    best = applyStencil(part.part(1, 2), blur, stencil);
  }
  return best;
}

}  // namespace

Filter vesselnessFilter() {
  return {.name = "vesselness",
          .label = "Vesselness",
          .help = "How much each voxel looks like part of a tube, from 0 to 1, by Frangi's measure.",
          .parameters = {&kSigmaMin, &kSigmaMax, &kScales, &kVessels, &kContrast},
          .margin =
              [](const Geometry& geometry, const Parameters& parameters) {
                Parameters settled = parameters;
                return gaussianMargin(geometry, scaleRange(geometry, settled).second, 1);
              },
          .run = runVesselness};
}

}  // namespace isofront
