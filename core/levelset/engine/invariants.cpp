#include "core/levelset/engine/invariants.h"

#include <algorithm>
#include <cmath>

#include "core/levelset/engine/readout.h"

namespace isofront::levelset {

InvariantChecker::InvariantChecker(Field& field, const Geometry& geometry) {
  checkTiles(field);
  checkValues(field, readPhi(field, geometry));
}

void InvariantChecker::expect(bool holds, const char* finding) {
  if (!holds && !std::ranges::contains(findings_, finding)) findings_.emplace_back(finding);
}

void InvariantChecker::checkTiles(Field& field) {
  const Control& now = field.control();
  const int tiles = field.tiling().grid.tileCount;
  const int parity = now.launch & 1;
  const auto directory = field.directory_.read<int>(PLANES * tiles);
  const auto isAwake = [&](int tile, int copy) { return directory[(ROW_PLANES + copy) * tiles + tile] != 0; };
  const int slotEnd = field.run().slotEnd + std::max(0, now.takenBefore + now.taken - field.run().freeCount);
  const auto slots = field.pool_.slots.read<Slot>(slotEnd);
  const std::size_t voxels = field.tiling().tileVoxels();
  const auto even = field.pool_.evenPhi.read<float>(slotEnd * voxels);
  const auto odd = field.pool_.oddPhi.read<float>(slotEnd * voxels);

  std::vector<int> listed(tiles);
  const std::size_t length = field.tiling().listLength();
  const auto list = field.lists_.read<int>(length, parity * length);
  if (field.tiling().group > 1) {
    for (int entry = 0; entry < now.awake; ++entry) ++listed.at(list[entry]);
  } else {
    for (int tile = 0; tile < tiles; ++tile)
      listed[tile] = isAwake(tile, parity) && list[tile / STRETCH] == 2 * now.launch ? 1 : 0;
  }
  expect(std::ranges::count(listed, 1) == now.awake, "The count of awake tiles is wrong.");
  for (int tile = 0; tile < tiles; ++tile) {
    const int slot = directory[parity * tiles + tile];
    expect(listed[tile] == (isAwake(tile, parity) ? 1 : 0) && !isAwake(tile, 1 - parity),
           "The list and the tiles' flags disagree.");
    expect(slot < FIRST_SLOT || slots.at(slot).tile == tile, "A tile points at a slot of another.");
    if (listed[tile] > 0) continue;
    expect(directory[(1 - parity) * tiles + tile] == slot,
           "A sleeping tile has two entries in the directory.");
    forEachVoxel(field.tiling().tileRegion(tile), [&, at = slot * voxels](const Index& index) mutable {
      expect(even[at] == odd[at] || index[0] >= field.tiling().grid.size[0] ||
                 index[1] >= field.tiling().grid.size[1] || index[2] >= field.tiling().grid.size[2],
             "A sleeping tile has two values.");
      ++at;
    });
  }
  for (int slot = FIRST_SLOT; slot < slotEnd; ++slot) {
    expect(slots[slot].tile < 0 || directory.at(parity * tiles + slots[slot].tile) == slot,
           "A slot is lost.");
  }
}

void InvariantChecker::checkValues(Field& field, const Image& phi) {
  const Geometry& geometry = phi.geometry();
  const Region whole = geometry.region();
  const auto values = phi.voxels<float>();
  const double band = field.tiling().grid.band * field.tiling().unit;
  std::int64_t inside = 0;
  std::vector<double> gradients;
  forEachVoxel(whole, [&](const Index& index) {
    const double value = values[geometry.offset(index)];
    expect(std::abs(value) <= band * 1.0001, "A value is not finite, or beyond the band.");
    inside += value < 0 ? 1 : 0;
    double squares = 0;
    bool atFront = false;
    for (int axis = 0; axis < 3; ++axis) {
      double fall = 0;
      for (const int side : {-1, 1}) {
        Index next = index;
        next[axis] += side;
        if (!whole.contains(next)) continue;
        const double other = values[geometry.offset(next)];
        atFront = atFront || (other < 0) != (value < 0);
        fall = std::max(fall, (value < 0 ? other - value : value - other) / geometry.spacing[axis]);
      }
      squares += fall * fall;
    }
    if (atFront) gradients.push_back(std::sqrt(squares));
  });
  expect(inside == valueOf(field.run().voxels), "The count of voxels is not that of the field.");
  const auto isNearOne = [](double gradient) { return gradient > 0.5 && gradient < 2; };
  // Corners and the voxels of a vanishing island have no gradient to speak of.
  expect(std::ranges::count_if(gradients, isNearOne) + 20 >= std::ssize(gradients) * 9 / 10,
         "The gradient at the front is far from 1.");
}

}  // namespace isofront::levelset
