#include "core/levelset/engine/readout.h"

#include <algorithm>

namespace isofront::levelset {
namespace {

constexpr std::size_t kTilesPerRead = 1 << 14;

/// Calls `visit(tiles, their values)` for one batch after another.
template <class Visit>
void readTiles(const Field& field, int since, Visit visit) {
  Device& device = field.device();
  const Tiling& tiling = field.tiling();
  const bool cpu = tiling.group == 1;
  const ProgramSource source = tiling.program({"export.cl"});
  const std::size_t group = cpu ? 1 : 128;
  const int span = cpu ? 1 << 16 : 1;
  const Buffer count = device.upload(std::vector<int>{0});
  const Buffer list = device.allocate(tiling.grid.tileCount * sizeof(int));
  field.launch(device.kernel(source, "listTiles"),
               Launch::linear((tiling.grid.tileCount + span - 1) / span, group), since, span, count, list);
  const auto tiles = list.read<int>(count.read<int>(1).front());

  const std::size_t affordable = device.info().largestBufferBytes / (tiling.tileVoxels() * sizeof(float));
  const std::size_t perRead = std::min({kTilesPerRead, affordable, tiles.size()});
  const Buffer values = device.allocate(perRead * tiling.tileVoxels() * sizeof(float));
  for (std::size_t first = 0; first < tiles.size(); first += perRead) {
    const std::size_t batch = std::min(perRead, tiles.size() - first);
    field.launch(device.kernel(source, "copyTiles"), Launch::linear(batch * group, group), list,
                 static_cast<int>(first), values);
    visit(std::span(tiles).subspan(first, batch), values.read<float>(batch * tiling.tileVoxels()));
  }
}

}  // namespace

FrontSnapshot readSnapshot(const Field& field, const FrontSnapshot& previous, int since) {
  const Tiling& tiling = field.tiling();
  const float scale = FrontSnapshot::kFarOutside / tiling.grid.band;
  FrontSnapshot snapshot = previous;
  readTiles(field, since, [&](std::span<const int> tiles, const std::vector<float>& phi) {
    std::vector<std::int8_t> values(phi.size());
    std::transform(phi.begin(), phi.end(), values.begin(), [scale](float value) {
      const auto rounded = static_cast<int>(value * scale + 128.5F) - 128;
      return static_cast<std::int8_t>(rounded - static_cast<int>((value < 0) & (rounded == 0)));
    });
    std::vector<FrontSnapshot::Patch> patches;
    patches.reserve(tiles.size());
    for (const int tile : tiles) {
      patches.push_back(
          {tiling.tileRegion(tile),
           std::span(values).subspan(patches.size() * tiling.tileVoxels(), tiling.tileVoxels())});
    }
    snapshot = snapshot.patched(patches);
  });
  return snapshot;
}

Image readLabels(const Field& field, const Mask& mask) {
  Image wide(mask.geometry(), PixelType::UInt16);
  field.labels.readBytes(wide.bytes());
  const auto labels = wide.voxels<std::uint16_t>();
  std::transform(
      labels.begin(), labels.end(), mask.voxels().begin(), labels.begin(),
      [](std::uint16_t label, std::uint8_t inside) { return inside != 0 ? label : std::uint16_t{0}; });
  if (*std::ranges::max_element(labels) > UINT8_MAX) return wide;
  Image narrow(mask.geometry(), PixelType::UInt8);
  std::copy(labels.begin(), labels.end(), narrow.voxels<std::uint8_t>().begin());
  return narrow;
}

Image readPhi(const Field& field, const Geometry& geometry) {
  const Tiling& tiling = field.tiling();
  const auto unit = static_cast<float>(tiling.unit);
  Image image(geometry, PixelType::Float32);
  const auto voxels = image.voxels<float>();
  std::ranges::fill(voxels, tiling.grid.band * unit);
  const Region whole = geometry.region();
  readTiles(field, FIRST_LAUNCH - 1, [&](std::span<const int> tiles, const std::vector<float>& phi) {
    auto value = phi.begin();
    for (const int tile : tiles) {
      forEachVoxel(tiling.tileRegion(tile), [&](const Index& index) {
        if (whole.contains(index)) voxels[geometry.offset(index)] = *value * unit;
        ++value;
      });
    }
  });
  return image;
}

}  // namespace isofront::levelset
