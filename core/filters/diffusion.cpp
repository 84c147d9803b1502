#include <fmt/format.h>

#include <algorithm>

#include "core/filters/definitions.h"
#include "core/filters/stencil.h"
#include "core/filters/tiling.h"

namespace isofront {
namespace {

using filter_setting::kConductance;
using filter_setting::kEquation;
using filter_setting::kIterations;
using filter_setting::kTimeStep;

/// Queues the -1 / 2K² of kernels/filters/diffusion.cl, where K is the conductance times the RMS gradient.
Buffer findDamping(Device& device, const DeviceImage& image, double conductance) {
  const Geometry& geometry = image.geometry;
  std::array<std::int32_t, 4> size{};
  std::array<float, 4> perLength{};
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = static_cast<std::int32_t>(geometry.size[axis]);
    perLength[axis] = static_cast<float>(1 / geometry.spacing[axis]);
  }
  const std::size_t group = device.shape() == KernelShape::Gpu ? 128 : 1;
  const std::int64_t rows = geometry.size[1] * geometry.size[2];
  const std::int64_t rowsEach = std::clamp<std::int64_t>(rows / (16 * device.info().computeUnits), 1, 64);
  const std::int64_t groups = (rows + rowsEach - 1) / rowsEach;
  ProgramSource source = filterProgram(PixelType::Float32, {"mean_gradient.cl"});
  source.defines["GROUP"] = std::to_string(group);
  const Buffer sums = device.allocate(groups * 2 * sizeof(float));
  Buffer damping = device.allocate(sizeof(float));
  device.kernel(source, "sumSquaredGradient")(Launch::linear(groups * group, group), image.buffer, size,
                                              perLength, static_cast<std::int32_t>(rowsEach), sums);
  device.kernel(source, "findDamping")(Launch::linear(group, group), sums, static_cast<std::int32_t>(groups),
                                       static_cast<float>(conductance), damping);
  return damping;
}

double diffusionTimeStep(const Geometry& geometry, Parameters& parameters) {
  const double step =
      settle(parameters, kTimeStep, [&] { return geometry.finestSpacing() / (geometry.is2d() ? 8 : 16); });
  double outflow = 0;
  for (int axis = 0; axis < 3; ++axis) outflow += geometry.size[axis] > 1 ? 2 / geometry.spacing[axis] : 0;
  if (step * outflow > 1 + 1e-6) {
    throw UsageError(
        fmt::format("A time-step of {:g} makes diffusion unstable at this spacing. Use at most {:g}.", step,
                    1 / outflow));
  }
  return step;
}

DeviceImage runDiffusion(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  const auto iterations = static_cast<int>(parameters.number(kIterations));
  Stencil step{.files = {"diffusion.cl"},
               .defines = {{"CURVATURE", parameters.choice(kEquation) == "curvature" ? "1" : "0"}},
               .family = KernelFamily::Diffusion,
               .cost = 300,
               .settings = {static_cast<float>(diffusionTimeStep(image.geometry, parameters))}};
  DeviceImage current = image.type == PixelType::Float32 ? image : floatCopy(job.device, image);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    // Queued steps hold their buffers and cannot be cancelled, so the queue is kept short.
    if (iteration % 8 == 7) job.device.finish();
    step.extra = findDamping(job.device, current, parameters.number(kConductance));
    current = applyStencil(job.part(iteration, iterations), current, step);
  }
  return current;
}

}  // namespace

Filter diffusionFilter() {
  return {.name = "diffusion",
          .label = "Anisotropic diffusion",
          .help = "Smooths within regions and not across their edges.",
          .parameters = {&kIterations, &kConductance, &kEquation, &kTimeStep},
          .margin =
              [](const Geometry& geometry, const Parameters& parameters) {
                return windowMargin(geometry, static_cast<std::int64_t>(parameters.number(kIterations)));
              },
          .run = runDiffusion};
}

}  // namespace isofront
