#include <algorithm>

#include "core/change/change.h"
#include "core/change/field.h"
#include "core/change/gather.h"
#include "core/change/refine.h"

namespace isofront {

ChangeMap mapChange(Device& device, const ChangeEvidence& evidence, const Parameters& parameters,
                    const Progress& progress) {
  using namespace change_setting;
  change::Job job(device);
  ChangeMap result{{evidence.grid, {{"Darker", {56, 140, 255}}, {"Brighter", {255, 150, 40}}}},
                   evidence.thresholds};
  change::Thresholds& thresholds = result.thresholds;
  if (const auto decibels = parameters.find(kThreshold); decibels && !isPublishedMethod(parameters))
    thresholds.candidate = thresholds.proof = *decibels / change::kDecibelsPerRatio;
  thresholds.candidate /= parameters.number(kSensitivity);
  thresholds.proof /= parameters.number(kSensitivity);

  for (std::size_t n = 0; n < evidence.tiles.size(); ++n) {
    const SceneTile& tile = evidence.tiles[n];
    const Image& levels = evidence.fields[n];
    const change::Field field{change::Field::Layout(change::sizeOf(tile.padded)),
                              job.transfer([&] { return device.share(levels, 0, levels.bytes().size()); })};
    const Buffer onDevice = change::classify(job, field, thresholds);
    Image classes = job.transfer([&] {
      Image pixels(evidence.grid.cropped(tile.padded), PixelType::UInt8);
      onDevice.readBytes(pixels.bytes());
      return pixels;
    });
    const auto count = static_cast<double>(evidence.tiles.size());
    const Progress part = progress.stage(static_cast<double>(n) / count, static_cast<double>(n + 1) / count);
    if (parameters.flag(kRefine))
      change::refineClasses(device, levels, thresholds, parameters.number(kSmoothness), classes, part);
    if (evidence.tiles.size() == 1) {
      result.map.pixels = classes;
    } else {
      result.map.put(tile, classes.voxels<std::uint8_t>());
    }
    part.report(1);
  }
  result.solveSeconds = job.solveSeconds();
  return result;
}

Image alignedPower(Device& device, const ScenePair& pair, std::int64_t step, const Progress& progress) {
  constexpr std::int64_t kEdge = 1024;
  const Size& size = pair.before->grid().size;
  Image power(sceneGrid((size[0] + step - 1) / step, (size[1] + step - 1) / step), PixelType::Float32);
  change::Job job(device);
  const std::vector<SceneTile> tiles = sceneTiles(power.geometry(), 0, kEdge);
  for (std::size_t n = 0; n < tiles.size(); ++n) {
    const Region& part = tiles[n].core;
    const change::Windows window{
        {{part.begin[0] * step, part.begin[1] * step, 0}}, change::sizeOf(part), step};
    const auto values =
        change::gather(job, *pair.after, pair.toAfter, window).power.read<float>(window.size.area());
    for (std::int64_t j = 0; j < window.size.y; ++j) {
      std::copy_n(&values[j * window.size.x], window.size.x,
                  &power.voxels<float>()[power.geometry().offset({part.begin[0], part.begin[1] + j, 0})]);
    }
    progress.report(static_cast<double>(n + 1) / static_cast<double>(tiles.size()));
  }
  return power;
}

}  // namespace isofront
