#include "core/levelset/engine/drive.h"

#include <algorithm>

namespace isofront::levelset {

void Drive::defineModel(ProgramSource& source) const {
  if (kind == SpeedKind::Edge) source.defines["EDGE_MODEL"] = "1";
  if (kind == SpeedKind::Region) source.defines["REGION_MODEL"] = "1";
  if (kind == SpeedKind::Local) source.defines["LOCAL_MODEL"] = "1";
}

Guide uploadGuide(Device& device, const std::vector<Image>& channels) {
  const auto stored = [](const Image& image) {
    return image.type() == PixelType::Float64 ? image.toFloat() : image;
  };
  const Image first = stored(channels.front());
  const std::int64_t planes = first.geometry().size[2];
  const auto planeBytes = static_cast<std::int64_t>(first.bytes().size()) / planes;
  const std::int64_t fewest = channels.size() > 1 ? planes : (planes + GUIDE_PARTS - 1) / GUIDE_PARTS;
  const std::int64_t perPart = std::clamp(device.info().largestBufferBytes / planeBytes, fewest, planes);

  Guide guide{.layout = {.pixelType = static_cast<int>(first.type()),
                         .channels = static_cast<int>(channels.size()),
                         .planesPerPart = static_cast<int>(perPart),
                         .extent = toBox(first.geometry().region())}};
  std::size_t part = 0;
  for (const Image& channel : channels) {
    const Image image = part == 0 ? first : stored(channel);
    for (std::int64_t plane = 0; plane < planes; plane += perPart) {
      guide.parts.at(part++) =
          device.share(image, plane * planeBytes, std::min(perPart, planes - plane) * planeBytes);
    }
  }
  return guide;
}

Guide toGuide(const std::vector<DeviceImage>& channels, const Region& extent) {
  Guide guide{.layout = {.pixelType = static_cast<int>(channels.front().type),
                         .channels = static_cast<int>(channels.size()),
                         .planesPerPart = static_cast<int>(extent.size()[2]),
                         .extent = toBox(extent)}};
  for (std::size_t channel = 0; channel < channels.size(); ++channel)
    guide.parts.at(channel) = channels[channel].buffer;
  return guide;
}

}  // namespace isofront::levelset
