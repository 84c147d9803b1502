#include "core/levelset/engine/field.h"

#include <algorithm>

namespace isofront::levelset {
namespace {

/// Coefficients may take half a byte for each voxel of the image, or this much.
constexpr std::int64_t kLeastCoefficientBytes = 256 << 20;

}  // namespace

Field::Field(Device& device, const Tiling& tiling)
    : device_(device),
      tiling_(tiling),
      runBuffer_(device.allocate(sizeof(Run))),
      directory_(device.allocate(PLANES * sizeof(int) * tiling.grid.tileCount)),
      lists_(device.allocate(sizeof(int) * (2 * tiling.listLength() + MOST_THREADS))) {
  // Growing costs a copy, so the pool starts with room for a large organ, unless memory is short.
  const auto slotBytes = static_cast<std::int64_t>(2 * sizeof(float) * tiling.tileVoxels() +
                                                   sizeof(short) * tiling.haloVoxels());
  const std::int64_t affordable =
      std::min(device.info().largestBufferBytes, device.info().memoryBytes / 32) / slotBytes;
  capacity_ =
      FIRST_SLOT + static_cast<int>(std::min<std::int64_t>({tiling.grid.tileCount, 1 << 18, affordable}));
  for (const auto& [part, bytes] : partsFor(capacity_)) pool_.*part = device.allocate(bytes);

  std::vector<float> far(FIRST_SLOT * tiling.tileVoxels(), -tiling.grid.band);
  std::fill_n(far.begin(), tiling.tileVoxels(), tiling.grid.band);
  pool_.evenPhi.writeBytes(std::as_bytes(std::span(far)));
  pool_.oddPhi.writeBytes(std::as_bytes(std::span(far)));
}

int Field::scratchSlots() const {
  return tiling_.group == 1 ? std::min<int>(device_.info().computeUnits, MOST_THREADS) : 1;
}

int Field::keptSlots(std::int64_t slots) const {
  const auto voxels = static_cast<std::int64_t>(tiling_.tileVoxels() * tiling_.grid.tileCount);
  const std::int64_t bytes =
      std::min(device_.info().largestBufferBytes, std::max(kLeastCoefficientBytes, voxels / 2));
  const std::int64_t fitting = bytes / static_cast<std::int64_t>(tiling_.haloVoxels() * sizeof(short));
  return static_cast<int>(std::clamp<std::int64_t>(fitting - scratchSlots(), 0, slots));
}

std::array<Field::Part, 4> Field::partsFor(std::int64_t slots) const {
  const std::size_t phiBytes = slots * tiling_.tileVoxels() * sizeof(float);
  return {{{&Pool::coefficients, (keptSlots(slots) + scratchSlots()) * tiling_.haloVoxels() * sizeof(short)},
           {&Pool::evenPhi, phiBytes},
           {&Pool::oddPhi, phiBytes},
           {&Pool::slots, slots * sizeof(Slot)}}};
}

void Field::clear() {
  run_ = {.gate = int{FIRST_LAUNCH} * GATE_LAUNCH,
          .slotEnd = FIRST_SLOT,
          .surveyedAt = FIRST_LAUNCH,
          .concludedAt = FIRST_LAUNCH};
  run_.ring[FIRST_LAUNCH % 3] = {.launch = FIRST_LAUNCH, .peak = FULL_SPEED};
  store();
  directory_.fill(int{FAR_OUTSIDE});
  if (tiling_.group == 1) lists_.fill(0);
}

void Field::resume() {
  run_.state = RUNNING;
  run_.spanStart = control().time;
  run_.moved = {};
  control().peak = FULL_SPEED;  // The new coefficients are not known before the next step.
  if (drive.model.timeLimit >= 0) drive.model.timeLimit = std::max(drive.model.timeLimit, control().time);
  store();
}

void Field::reserve(std::int64_t moreSlots) {
  const std::int64_t all = tiling_.grid.tileCount + FIRST_SLOT;
  const std::int64_t taken = control().takenBefore + control().taken + moreSlots;
  const std::int64_t needed = std::min(all, run_.slotEnd + std::max<std::int64_t>(0, taken - run_.freeCount));
  if (needed <= capacity_) return;
  const std::int64_t fitting =
      device_.info().largestBufferBytes / static_cast<std::int64_t>(tiling_.tileVoxels() * sizeof(float));
  const std::int64_t slots = std::max(needed, std::min({all, fitting, needed + capacity_ / 3}));
  // One part at a time, so that the old and the new pool never exist side by side.
  for (const auto& [part, bytes] : partsFor(slots)) {
    if ((pool_.*part).bytes() >= bytes) continue;
    const Buffer larger = device_.allocate(bytes);
    larger.copyFrom(pool_.*part, (pool_.*part).bytes());
    device_.finish();
    pool_.*part = larger;
  }
  capacity_ = static_cast<int>(slots);
}

Control& Field::control() {
  return *std::max_element(std::begin(run_.ring), std::end(run_.ring),
                           [](const Control& a, const Control& b) { return a.launch < b.launch; });
}

void Field::fetch() {
  runBuffer_.readBytes(std::as_writable_bytes(std::span(&run_, 1)));
}

void Field::store() {
  runBuffer_.writeBytes(std::as_bytes(std::span(&run_, 1)));
}

}  // namespace isofront::levelset
