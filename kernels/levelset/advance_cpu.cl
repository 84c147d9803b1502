// Advances the awake tiles on a CPU: a work-item takes a run of tiles, and a vector is one row of a tile.
//
// Needs LANES == TILE_X == 8 and STEPS == 1. A tile and its halo are gathered into rows of one cache line
// each. A launch of one work-item may stand for many launches, which spares a small front the driver's
// overhead.

#define PENDING_WAKES 512

typedef struct {
  int tiles[PENDING_WAKES];
  int count;
} Wakes;

INLINE void flushWakes(const Field* field, const Step* step, Wakes* wakes) {
  global int* list = listOf(field, step->launch + 1) + atomic_add(&step->next->awake, wakes->count);
  for (int i = 0; i < wakes->count; ++i) list[i] = wakes->tiles[i];
  wakes->count = 0;
}

INLINE void wakeTiles(const Field* field, const Step* step, int3 position, int bits, Wakes* wakes) {
  if (wakes->count + 27 > PENDING_WAKES) flushWakes(field, step, wakes);
  while (bits != 0) {
    const int tile = neighbourTile(&field->grid, position, popcount((bits & -bits) - 1));
    bits &= bits - 1;
    if (tile < 0) continue;
    wakes->tiles[wakes->count] = tile;
    wakes->count += stampTile(field, tile, step->launch + 1);
  }
}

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
          storev(loadv(middle + from), to);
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

INLINE void advanceTile(const Field* field, const Guide* guide, const Step* step, int tile,
                        global short* allCoefficients, global ushort* labels, Wakes* wakes) {
  const Grid* grid = &field->grid;
  const int3 position = tilePosition(grid, tile), origin = position * TILE_SIZE, size = vectorOf(grid->size);
  float halo[PHI_PLANE * HALO_Z] __attribute__((aligned(64)));
  float* phi = halo + 4 + PHI_ROW + MARGIN_Z * PHI_PLANE;
  gatherHalo(field, step->launch, position, phi);
  const bool atBorder = any(origin<MARGIN | origin + TILE_SIZE + MARGIN> size);
  if (atBorder) repeatBorder(origin, size, phi);

  int slot = directoryOf(field, step->launch)[tile];
  intv woken = 0;
  if (slot < FIRST_SLOT) {
    slot = takeSlot(field, step->taken + atomic_inc(&step->next->taken), tile, slot);
    woken = OWN_TILE;  // The next launch fills in the other copy of the directory.
  }
  global int* entry = directoryOf(field, step->launch + 1) + tile;
  if (*entry != slot) *entry = slot;
  global Slot* record = &field->slots[slot];
  global short* coefficients = allCoefficients + (long)slot * HALO_VOXELS;
  if (record->stale) {
    record->stale = 0;
    record->peak = fillCoefficients(guide, grid, origin, coefficients);
    if (record->peak > step->peak) atomic_max(&step->next->peak, record->peak);
  }

  global float* result = phiOf(field, step->launch + 1, slot);
  for (int z = 0; z < TILE_Z; ++z) {
    for (int y = 0; y < TILE_Y; ++y) {
      const float* row = phi + y * PHI_ROW + z * PHI_PLANE;
      const floatv before = loadv(row);
      floatv after = advanceVoxels(row, coefficients + 1 + HALO_X * (y + 1 + HALO_Y * (z + MARGIN_Z)), grid,
                                   &guide->model, step->dt);
      if (atBorder) after = inImage(grid, origin + (int3)(0, y, z)) ? after : before;
      storev(after, result + TILE_X * (y + TILE_Y * z));
      woken |= after != before ? tilesSeeing(LANE_INDEX, y, z) : 0;
#if COMPETING
      for (int x = 0; x < (anyv(after < 0 && before >= 0) ? TILE_X : 0); ++x) {
        if (row[x] >= 0 && result[x + TILE_X * (y + TILE_Y * z)] < 0)
          inheritLabel(row + x, labels, grid, origin + (int3)(x, y, z));
      }
#endif
    }
  }
  const int4 four = woken.lo | woken.hi;
  wakeTiles(field, step, position, four.x | four.y | four.z | four.w, wakes);
}

kernel void advance(ADVANCE_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  const long item = get_global_id(0), items = get_global_size(0);
  Wakes wakes;
  wakes.count = 0;
  Step step;
  for (int i = 0; i < launches && beginStep(&field, &guide.model, launch + i, capacity, item == 0, &step);
       ++i) {
    global const int* list = listOf(&field, step.launch);
    const int end = step.awake * (item + 1) / items;
    for (int entry = step.awake * item / items; entry < end; ++entry) {
      advanceTile(&field, &guide, &step, list[entry], coefficients, labels, &wakes);
    }
    flushWakes(&field, &step, &wakes);
  }
}
