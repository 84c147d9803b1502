// Advances the awake tiles on a CPU: a vector is one row of a tile.
//
// Needs LANES == TILE_X == 8 and STEPS == 1. A tile and its halo are gathered into rows of one cache line
// each.

// A row whose change wakes no other tile.
#define INNER_ROW (TILE_Z > 1 ? 1 << 9 : 1 << 1)

// `phi` points at the tile's first voxel.
INLINE void gatherHalo(const Field* field, int launch, int3 position, float* phi) {
  const Grid* grid = &field->grid;
  const int left = max(position.x - 1, 0), right = min(position.x + 1, grid->tiles[0] - 1);
#pragma unroll
  for (int dz = -MARGIN_Z; dz <= MARGIN_Z; ++dz) {
#pragma unroll
    for (int dy = -1; dy <= 1; ++dy) {
      const int tileY = clamp(position.y + dy, 0, grid->tiles[1] - 1),
                tileZ = clamp(position.z + dz, 0, grid->tiles[2] - 1);
      global const int* row = directoryOf(field, launch) + tileAt(grid, (int3)(0, tileY, tileZ));
      global const float *before = phiOf(field, launch, row[left]),
                         *middle = phiOf(field, launch, row[position.x]),
                         *after = phiOf(field, launch, row[right]);
#pragma unroll
      for (int z = dz < 0 ? TILE_Z - 1 : 0; z < (dz > 0 ? 1 : TILE_Z); ++z) {
#pragma unroll
        for (int y = dy < 0 ? TILE_Y - 1 : 0; y < (dy > 0 ? 1 : TILE_Y); ++y) {
          const int from = TILE_X * (y + TILE_Y * z);
          float* to = phi + (y + dy * TILE_Y) * PHI_ROW + (z + dz * TILE_Z) * PHI_PLANE;
          loadPhi(to) = *(global const floatv*)(middle + from);
          if (dy != 0 && dz != 0) continue;
          to[-1] = before[from + TILE_X - 1];
          to[TILE_X] = after[from];
        }
      }
    }
  }
}

// Overwrites what lies beyond the image with the nearest voxel of the image.
static void repeatBorder(int3 origin, int3 size, float* phi) {
  const int3 low = max(-origin, -MARGIN), high = min(size - origin, TILE_SIZE + MARGIN) - 1;
  for (int z = -MARGIN_Z; z < TILE_Z + MARGIN_Z; ++z) {
    for (int y = -1; y <= TILE_Y; ++y) {
      const float* from = phi + clamp(y, low.y, high.y) * PHI_ROW + clamp(z, low.z, high.z) * PHI_PLANE;
      float* to = phi + y * PHI_ROW + z * PHI_PLANE;
      const float last = from[high.x];
      to[-1] = from[low.x];
      storev(LANE_INDEX > high.x ? last : loadv(from), to);
      to[TILE_X] = last;
    }
  }
}

// Returns the largest coefficient.
static int fillCoefficients(const Guide* guide, const Grid* grid, int3 origin, global short* coefficients) {
  intv peak = 0;
  for (int row = 0; row < HALO_Y * HALO_Z; ++row) {
    for (int x = 0; x <= 2; x += 2) {
      const intv values =
          coefficientsAt(guide, grid, origin - MARGIN + (int3)(x, row % HALO_Y, row / HALO_Y));
      storev(convertv(short, values), coefficients + row * HALO_X + x);
      peak = max(peak, max(values, -values));
    }
  }
  const int4 four = max(peak.lo, peak.hi);
  return max(max(four.x, four.y), max(four.z, four.w));
}

// Advances some rows into `result`, and returns for each lane the rows in which it changed.
INLINE uint8 advanceRows(uint rows, const float* phi, global const short* coefficients, global float* result,
                         intv valid, bool pins, const Grid* grid, const Model* model, Pace pace) {
  Neighbours neighbours[TILE_Y * TILE_Z];
  int bits[TILE_Y * TILE_Z], count = 0;
  for (; rows != 0; rows &= rows - 1) {
    const int bit = 31 - clz(rows & -rows), y = bit & 7, z = bit >> 3;
    bits[count] = bit;
    neighbours[count++] = readNeighbours(phi + y * PHI_ROW + z * PHI_PLANE,
                                         coefficients + 1 + HALO_X * (y + 1 + HALO_Y * (z + MARGIN_Z)), grid);
  }
  Forces forces[TILE_Y * TILE_Z];
  for (int i = 0; i < count; ++i) forces[i] = findForces(&neighbours[i], model);
  intv changed = 0;
  for (int i = 0; i < count; ++i) {
    floatv after = advanceVoxels(&neighbours[i], &forces[i], grid->band, model, pace);
    if (pins) after = pin(after, neighbours[i].coefficient);
    ((global floatv*)result)[(bits[i] & 7) + TILE_Y * (bits[i] >> 3)] = after;
    changed |= (after != neighbours[i].centre) & 1 << bits[i];
  }
  return as_uint8(changed & valid);
}

INLINE void advanceTile(const Field* field, const Guide* guide, const Step* step, int tile, int keptSlots,
                        global short* allCoefficients, global ushort* labels, Wakes* wakes) {
  const Grid* grid = &field->grid;
  const int3 position = tilePosition(grid, tile), origin = position * TILE_SIZE, size = vectorOf(grid->size);
  float halo[PHI_PLANE * HALO_Z] __attribute__((aligned(64)));
  float* phi = halo + 4 + PHI_ROW + MARGIN_Z * PHI_PLANE;
  gatherHalo(field, step->launch, position, phi);
  global int* awakeRows = awakeRowsOf(field, step->launch) + tile;
  uint rows = *awakeRows;
  *awakeRows = 0;
  if (nearBorder(grid, origin)) {
    repeatBorder(origin, size, phi);
    const int3 within = min(size - origin, TILE_SIZE);
    rows &= ((1 << within.y) - 1) * (0x01010101 >> (32 - 8 * within.z));
  }

  int slot = directoryOf(field, step->launch)[tile];
  const bool isNew = slot < FIRST_SLOT;
  if (isNew) slot = takeSlot(field, step->taken + atomic_inc(&step->next->taken), tile, slot);
  global int* entry = directoryOf(field, step->launch + 1) + tile;
  if (*entry != slot) *entry = slot;
  global Slot* record = &field->slots[slot];
  global short* coefficients =
      allCoefficients + (slot < keptSlots ? slot : keptSlots + get_global_id(0)) * HALO_VOXELS;
  if (record->stale) {
    record->stale = slot >= keptSlots;
    record->peak = fillCoefficients(guide, grid, origin, coefficients);
    if (record->peak > step->peak) atomic_max(&step->next->peak, record->peak);
  }

  global float* result = phiOf(field, step->launch + 1, slot);
#pragma unroll
  for (int row = 0; row < TILE_Y * TILE_Z; ++row) {
    ((global floatv*)result)[row] = loadPhi(phi + row % TILE_Y * PHI_ROW + row / TILE_Y * PHI_PLANE);
  }
  const uint8 changed = advanceRows(rows, phi, coefficients, result, inImage(grid, origin),
                                    record->peak > FULL_SPEED, grid, &guide->model, step->pace);
#if COMPETING
  for (int index = 0; index < TILE_VOXELS; ++index) {
    if (result[index] >= 0) continue;
    const int3 at = unflatten(index, TILE_X, TILE_Y);
    const float* before = phi + at.x + at.y * PHI_ROW + at.z * PHI_PLANE;
    if (*before >= 0 && all(origin + at < size)) inheritLabel(before, labels, grid, origin + at);
  }
#endif
  const uint4 four = changed.lo | changed.hi;
  const uint anywhere = four.x | four.y | four.z | four.w;
  // A new tile stays awake, so that the next launch fills in the other copy of the directory.
  if (anywhere == 0 && !isNew) return;
  wakeNeighbours(field, step->launch + 1, tile, position,
                 (uint4)(changed.s0, anywhere != 0 ? anywhere : INNER_ROW, changed.s7, 0), wakes);
}

// Asks for the memory of a tile that is soon to be advanced.
INLINE void prefetchTile(const Field* field, int launch, int tile, global const short* coefficients) {
#define PREFETCH(first, bytes) \
  for (int at = 0; at < (bytes); at += 64) prefetchLine((global const char*)(first) + at, 3)
#define NEIGHBOUR(offset) \
  phiOf(field, launch, directory[clamp(tile + (offset), 0, field->grid.tileCount - 1)])
  global const int* directory = directoryOf(field, launch);
  const int slot = directory[tile];
  PREFETCH(coefficients + (long)slot * HALO_VOXELS, 2 * HALO_VOXELS);
  PREFETCH(phiOf(field, launch + 1, slot), 4 * TILE_VOXELS);
  PREFETCH(phiOf(field, launch, slot), 4 * TILE_VOXELS);
  PREFETCH(NEIGHBOUR(1), 4 * TILE_VOXELS);
  PREFETCH(field->slots + slot, 1);
#if TILE_Z > 1
  const int plane = TILE_X * TILE_Y, alongY = field->grid.tileStrides[1], alongZ = field->grid.tileStrides[2];
  PREFETCH(NEIGHBOUR(alongZ), 4 * plane);
  PREFETCH(NEIGHBOUR(alongZ + 1), 4 * plane);
  PREFETCH(NEIGHBOUR(-alongZ) + TILE_VOXELS - plane, 4 * plane);
  for (int z = 0; z < TILE_Z; ++z) PREFETCH(NEIGHBOUR(alongY) + z * plane, 1);
#endif
}

kernel void advance(ADVANCE_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  Step step;
  const int thread = threadNumber(&field, &step) % get_global_size(0);
  do {
    bool leads;
    const int joined = joinLaunch(run, launch, launches, &leads);
    if (joined < 0) return;
    if (!beginStep(&field, &guide.model, joined, capacity, leads, &step)) {
      atomic_dec(&run->gate);
      return;
    }
    Walk walk;
    beginWalk(&field, step.launch, thread, &walk);
    Wakes wakes;
    wakes.count = wakes.woken = 0;
    int tiles[STRETCH];
    for (int count; (count = claimTiles(&field, step.launch, &walk, tiles)) > 0;) {
      for (int entry = 0; entry < count; ++entry) {
        if (entry + 1 < count) prefetchTile(&field, step.launch, tiles[entry + 1], coefficients);
        advanceTile(&field, &guide, &step, tiles[entry], keptSlots, coefficients, labels, &wakes);
      }
    }
    flushWakes(&field, step.launch + 1, &wakes);
    atomic_add(&step.next->awake, wakes.woken);
  } while (leaveLaunch(run));
}
