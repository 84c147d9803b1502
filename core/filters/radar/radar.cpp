#include "core/filters/radar/radar.h"

#include <algorithm>

#include "core/filters/definitions.h"
#include "core/filters/stencil.h"
#include "core/filters/tiling.h"
#include "core/scene/looks.h"
#include "core/scene/sample.h"

namespace isofront {
namespace {

using filter_setting::kDamping;
using filter_setting::kFloor;
using filter_setting::kLooks;
using filter_setting::kSpeckleWindow;

/// An image on the device as a scene, its slices one below the other, for one thread to take samples from.
class DeviceScene : public Scene {
 public:
  DeviceScene(DeviceImage image, SarUnits units)
      : Scene({.grid = sceneGrid(image.geometry.size[0], image.geometry.size[1] * image.geometry.size[2]),
               .units = units,
               .wholeNumbers = image.type < PixelType::Float32}),
        image_(std::move(image)) {}

  void read(const Region& window, float* target, std::int64_t stride) const override {
    // Samples lie side by side, and one transfer of their rows is cheaper than one for each row of each.
    const Geometry strip = sceneGrid(grid().size[0], window.size()[1]);
    if (!rows_ || top_ != window.begin[1] || rows_->grid().size != strip.size) {
      Image rows(strip, image_.type);
      image_.buffer.readBytes(rows.bytes(), window.begin[1] * strip.size[0] * pixelBytes(image_.type));
      rows_ = sceneOf(rows, info().units);
      top_ = window.begin[1];
    }
    rows_->read({{window.begin[0], 0, 0}, {window.end[0], strip.size[1], 1}}, target, stride);
  }

 private:
  DeviceImage image_;
  mutable ScenePointer rows_;
  mutable std::int64_t top_ = 0;
};

SarUnits unitsOfImage(const DeviceImage& image, Parameters& parameters) {
  if (const auto stated = unitsNamed(parameters.choice(kSarUnits))) return *stated;
  const DeviceScene scene(image, SarUnits::Power);
  SceneInfo info = scene.info();
  settleUnits(info, scene, {});
  parameters.set(kSarUnits, unitsName(info.units));
  return info.units;
}

int speckleReach(const Parameters& parameters) {
  return std::stoi(parameters.choice(kSpeckleWindow)) / 2;
}

Size speckleMargin(const Geometry& geometry, const Parameters& parameters) {
  return windowMargin(geometry, speckleReach(parameters), true);
}

/// `kind` is a macro of kernels/filters/despeckle.cl.
DeviceImage despeckle(const FilterJob& job, const DeviceImage& image, Parameters& parameters,
                      const std::string& kind) {
  const SarUnits units = unitsOfImage(image, parameters);
  const bool frost = kind == "FROST";
  const bool refined = kind == "REFINED_LEE";
  const double looks =
      frost ? 1 : settle(parameters, kLooks, [&] { return estimateLooks(DeviceScene(image, units)); });
  const int reach = refined ? 3 : speckleReach(parameters);
  const bool asItIs = units == SarUnits::Power && image.type == PixelType::Float32;
  const DeviceImage power = applyStencil(
      job, asItIs ? image : convertUnits(job.device, image, units, SarUnits::Power),
      {.files = {"despeckle.cl"},
       .defines = {{kind, "1"}},
       .family = KernelFamily::Median,
       .reach = reach,
       .sliceBySlice = true,
       .rows = refined ? 1
               : frost ? 2
                       : 4,
       .cost = (frost || refined ? 100.0 : 20.0) * reach * reach,
       .settings = {static_cast<float>(looks), static_cast<float>(parameters.number(kDamping))}});
  return units == SarUnits::Power ? power : convertUnits(job.device, power, SarUnits::Power, units);
}

DeviceImage runDecibels(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  const SarUnits units = unitsOfImage(image, parameters);
  const double lowest = settle(parameters, kFloor, [&] { return floorDecibels(DeviceScene(image, units)); });
  return convertUnits(job.device, image, units, SarUnits::Decibels, static_cast<float>(lowest));
}

}  // namespace

Filter leeFilter() {
  return {.name = "lee",
          .label = "Lee",
          .help = "Averages radar speckle, and less so near edges.",
          .parameters = {&kSpeckleWindow, &kLooks, &kSarUnits},
          .margin = speckleMargin,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& values) {
            return despeckle(job, image, values, "LEE");
          }};
}

Filter refinedLeeFilter() {
  return {
      .name = "refined-lee",
      .label = "Refined Lee",
      .help = "Averages radar speckle along edges, not across them.",
      .parameters = {&kLooks, &kSarUnits},
      .margin = [](const Geometry& geometry, const Parameters&) { return windowMargin(geometry, 3, true); },
      .run = [](const FilterJob& job, const DeviceImage& image,
                Parameters& values) { return despeckle(job, image, values, "REFINED_LEE"); }};
}

Filter frostFilter() {
  return {.name = "frost",
          .label = "Frost",
          .help = "Averages radar speckle with weights that narrow where there is detail.",
          .parameters = {&kSpeckleWindow, &kDamping, &kSarUnits},
          .margin = speckleMargin,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& values) {
            return despeckle(job, image, values, "FROST");
          }};
}

Filter gammaMapFilter() {
  return {.name = "gamma-map",
          .label = "Gamma-MAP",
          .help = "Averages radar speckle, and leaves bright targets as they are.",
          .parameters = {&kSpeckleWindow, &kLooks, &kSarUnits},
          .margin = speckleMargin,
          .run = [](const FilterJob& job, const DeviceImage& image, Parameters& values) {
            return despeckle(job, image, values, "GAMMA_MAP");
          }};
}

Filter decibelsFilter() {
  return {.name = "decibels",
          .label = "Decibels",
          .help = "Converts a radar image to dB.",
          .parameters = {&kFloor, &kSarUnits},
          .margin = [](const Geometry&, const Parameters&) { return Size{}; },
          .run = runDecibels};
}

DeviceImage convertUnits(Device& device, const DeviceImage& image, SarUnits from, SarUnits to, float lowest) {
  const auto code = [](SarUnits units) {
    return static_cast<int>(units == SarUnits::Complex ? SarUnits::Amplitude : units);
  };
  const bool gpu = device.shape() == KernelShape::Gpu;
  const int span = gpu ? 1 : 2048;
  const std::int64_t count = image.geometry.voxelCount();
  const std::int64_t each = span * device.lanes();
  DeviceImage result = allocateImage(device, image.geometry, PixelType::Float32);
  device.kernel(filterProgram(image.type, {"radar_units.cl"}), "convertUnits")(
      Launch::linear((count + each - 1) / each, gpu ? 256 : 1), image.buffer, result.buffer, count, span,
      code(from), code(to), lowest);
  return result;
}

FilterChain chainForRadar(FilterChain chain, SarUnits units, std::optional<double> looks) {
  for (FilterStep& step : chain) {
    const ParameterList& declared = findFilter(step.name).parameters;
    if (std::ranges::contains(declared, &kSarUnits) && step.parameters.choice(kSarUnits) == "auto")
      step.parameters.set(kSarUnits, unitsName(units));
    if (looks && std::ranges::contains(declared, &kLooks) && !step.parameters.isSet(kLooks))
      step.parameters.set(kLooks, *looks);
    if (step.name == "decibels") {
      units = SarUnits::Decibels;
    } else {
      looks.reset();
    }
  }
  return chain;
}

bool keepsUnits(const FilterChain& chain) {
  return std::ranges::none_of(chain, [](const FilterStep& step) {
    return findFilter(step.name).findsEdges || step.name == "vesselness" || step.name == "decibels";
  });
}

}  // namespace isofront
