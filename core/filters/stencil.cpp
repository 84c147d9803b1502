#include "core/filters/stencil.h"

#include "core/filters/tiling.h"

namespace isofront {

DeviceImage applyStencil(const FilterJob& job, const DeviceImage& image, const Stencil& stencil) {
  Device& device = job.device;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const int reachZ = stencil.sliceBySlice || image.geometry.is2d() ? 0 : stencil.reach;
  LaunchShape shape = job.shape(stencil.family, image.geometry);
  if (reachZ == 0) shape.depth = 1;
  if (stencil.rows != 0) shape.rows = stencil.rows;
  const Tiling tiling(device, image.geometry, shape, [&](const LaunchShape& tried, int tileLimit) {
    const int rows = (gpu ? tried.height * tried.rows : tried.height) + 2 * stencil.reach;
    const int planes = stencil.twoStages ? 2 : 2 * reachZ + 1;
    return tried.local ? planes * rows * (tileLimit + 2 * (gpu ? stencil.reach : device.lanes())) : 0;
  });

  std::vector<std::string> files = stencil.files;
  files.insert(files.begin(), "window.cl");
  files.emplace_back("stencil.cl");
  ProgramSource source = tiling.program(image.type, files);
  source.defines.insert(stencil.defines.begin(), stencil.defines.end());
  source.defines.insert({{"REACH", std::to_string(stencil.reach)},
                         {"REACH_Z", std::to_string(reachZ)},
                         {"STAGED", shape.local ? "1" : "0"},
                         {"MASK", stencil.mask ? "1" : "0"}});
  if (stencil.twoStages) source.defines.emplace("TWO_STAGES", "1");
  const Kernel kernel = device.kernel(source, "stencil");
  DeviceImage result =
      allocateImage(device, image.geometry, stencil.mask ? PixelType::UInt8 : PixelType::Float32);
  tiling.launch(job, stencil.cost, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, image.buffer, result.buffer, grid, stencil.settings, stencil.extra, tiling.localMemory());
  });
  return result;
}

DeviceImage applyPointwise(Device& device, const std::string& expression,
                           const std::vector<DeviceImage>& inputs) {
  const bool gpu = device.shape() == KernelShape::Gpu;
  const std::int64_t span = gpu ? 1 : 2048, count = inputs[0].geometry.voxelCount(),
                     each = span * device.lanes();
  ProgramSource source = filterProgram(inputs[0].type, {"pointwise.cl"});
  source.defines.insert({{"EXPRESSION", expression},
                         {"INPUTS", std::to_string(inputs.size())},
                         {"SPAN", std::to_string(span)}});
  const auto input = [&](std::size_t index) {
    return index < inputs.size() ? inputs[index].buffer : Buffer();
  };
  DeviceImage result = allocateImage(device, inputs[0].geometry, PixelType::Float32);
  device.kernel(source, "pointwise")(Launch::linear((count + each - 1) / each, gpu ? 256 : 1), input(0),
                                     input(1), input(2), count, result.buffer);
  return result;
}

DeviceImage floatCopy(Device& device, const DeviceImage& image) {
  return applyPointwise(device, "isData(a) ? a : NAN", {image});
}

Size windowMargin(const Geometry& geometry, std::int64_t reach, bool sliceBySlice) {
  return {reach, reach, sliceBySlice || geometry.is2d() ? 0 : reach};
}

}  // namespace isofront
