#include "core/levelset/engine/speed_view.h"

namespace isofront::levelset {

Image readSpeed(const Field& field, const Geometry& geometry, const Region& region) {
  ProgramSource source = field.tiling().program({"speed.cl", "speed_view.cl"});
  field.drive.defineModel(source);
  const int lanes = std::stoi(source.defines.at("LANES"));
  Region padded = region;
  padded.end[0] += (lanes - region.size()[0] % lanes) % lanes;
  const Size size = padded.size();
  const DeviceImage speeds = allocateImage(field.device(), geometry.cropped(padded), PixelType::Float32);
  const auto items = [](std::int64_t count) { return static_cast<std::size_t>(count); };
  field.launch(
      field.device().kernel(source, "viewSpeed"),
      Launch{{items(size[0] / lanes), items(size[1]), items(size[2])}, {lanes == 1 ? 32U : 1U, 1, 1}},
      toBox(region), static_cast<int>(size[0]), speeds.buffer);
  return download(speeds).cropped({{}, {region.size()}});
}

}  // namespace isofront::levelset
