// Advances the awake tiles on a GPU: a work-group of GROUP items takes one tile at a time.
//
// The tile and its halo lie in local memory. With STEPS > 1, each step is taken on a box that is one voxel
// smaller all round than the last, which trades repeated work for fewer launches.

typedef struct {
  float phi[STEPS > 1 ? 2 : 1][HALO_VOXELS];
  short coefficients[HALO_VOXELS] __attribute__((aligned(8)));
  int slot, stale, peak, woken[2];
} Shared;

// The tiles that see a voxel in their halo, as bits (x + 1) + 3 (y + 1) + 9 (z + 1) of their offsets.
#define OWN_TILE (1 << 13)
INLINE int tilesSeeing(int x, int y, int z) {
  const int alongX = (x < STEPS) | 1 << 1 | (x >= TILE_X - STEPS) << 2;
  const int alongY = (y < STEPS) | 1 << 3 | (y >= TILE_Y - STEPS) << 6;
  const int alongZ = (z < MARGIN_Z) | 1 << 9 | (z >= TILE_Z - MARGIN_Z) << 18;
  // One step reads no corner of the 3 × 3 × 3 neighbourhood.
  return alongX * (alongY * alongZ) & (STEPS == 1 ? ~0x5140145 : ~0);
}

// The tile at one of those bits, or a negative number beyond the grid.
INLINE int neighbourTile(const Grid* grid, int3 position, int bit) {
  const int x = position.x + bit % 3 - 1, y = position.y + bit / 3 % 3 - 1, z = position.z + bit / 9 - 1;
  const bool exists = (uint)x < grid->tiles[0] & (uint)y < grid->tiles[1] & (uint)z < grid->tiles[2];
  return exists ? tileAt(grid, (int3)(x, y, z)) : -1;
}

INLINE float advanceCell(local const float* phi, local const short* coefficient, const Grid* grid,
                         const Model* model, Pace pace) {
  // Most of a tile lies beyond the band, often a whole warp of it.
  const float centre = *phi;
  bool idle = fabs(centre) == grid->band & phi[-1] == centre & phi[1] == centre & phi[-PHI_ROW] == centre &
              phi[PHI_ROW] == centre & abs(*coefficient) <= FULL_SPEED;
  if (TILE_Z > 1) idle &= phi[-PHI_PLANE] == centre & phi[PHI_PLANE] == centre;
  if (idle) return centre;
  const Neighbours neighbours = readNeighbours(phi, coefficient, grid);
  const Forces forces = findForces(&neighbours, model);
  return pin(advanceVoxels(&neighbours, &forces, grid->band, model, pace), neighbours.coefficient);
}

INLINE int haloCell(int3 inTile) {
  const int3 at = inTile + MARGIN;
  return at.x + HALO_X * (at.y + HALO_Y * at.z);
}

INLINE int3 inTileOf(int cell) {
  return unflatten(cell, HALO_X, HALO_Y) - MARGIN;
}

// A work-item's share of the halo. Loads from all of it are issued before any is awaited.
#define CELLS_PER_ITEM ((HALO_VOXELS + GROUP - 1) / GROUP)
INLINE bool hasCell(int i) {
  return i < HALO_VOXELS / GROUP || i * GROUP + (int)get_local_id(0) < HALO_VOXELS;
}
INLINE int cellOf(int i) {
  return hasCell(i) ? i * GROUP + (int)get_local_id(0) : 0;
}

// The voxel of the image that stands for a cell: itself, or the nearest one on the border.
INLINE int3 nearestInImage(const Grid* grid, int3 voxel) {
  return clamp(voxel, (int3)0, vectorOf(grid->size) - 1);
}

// Where the field keeps a work-item's cells: in which tile, counted from the one being advanced, and where in
// it.
typedef struct {
  int tiles[CELLS_PER_ITEM], places[CELLS_PER_ITEM];
} Sources;

INLINE void setSource(const Grid* grid, int3 inTile, int i, Sources* sources) {
  const uint3 voxel = as_uint3(inTile + TILE_SIZE), place = voxel % as_uint3(TILE_SIZE);
  sources->tiles[i] = tileAt(grid, as_int3(voxel / as_uint3(TILE_SIZE)) - 1);
  sources->places[i] = place.x + TILE_X * (place.y + TILE_Y * place.z);
}

// `sources` are those of a tile away from the image's border.
INLINE void gatherHalo(const Field* field, int launch, int tile, int3 origin, Sources sources,
                       local Shared* shared) {
  const Grid* grid = &field->grid;
  int slots[CELLS_PER_ITEM];
  if (nearBorder(grid, origin)) {
#pragma unroll
    for (int i = 0; i < CELLS_PER_ITEM; ++i)
      setSource(grid, nearestInImage(grid, origin + inTileOf(cellOf(i))) - origin, i, &sources);
  }
#pragma unroll
  for (int i = 0; i < CELLS_PER_ITEM; ++i) slots[i] = directoryOf(field, launch)[tile + sources.tiles[i]];
  float values[CELLS_PER_ITEM];
#pragma unroll
  for (int i = 0; i < CELLS_PER_ITEM; ++i) values[i] = phiOf(field, launch, slots[i])[sources.places[i]];
#pragma unroll
  for (int i = 0; i < CELLS_PER_ITEM; ++i) {
    if (hasCell(i)) shared->phi[0][cellOf(i)] = values[i];
  }
}

// `kept` may be null.
INLINE void fillCoefficients(const Guide* guide, const Grid* grid, int3 origin, global short* kept,
                             local Shared* shared) {
  int peak = 0;
  for (int cell = get_local_id(0); cell < HALO_VOXELS; cell += GROUP) {
    const int value = coefficientsAt(guide, grid, origin + inTileOf(cell));
    shared->coefficients[cell] = value;
    if (kept) kept[cell] = value;
    peak = max(peak, (int)abs(value));
  }
  atomic_max(&shared->peak, peak);
}

// The pace of the step after `done` others of a launch.
INLINE Pace paceOf(Pace first, int done) {
  return (Pace){first.dt, done == 0 ? first.creep : 0};
}

// All steps but the last.
INLINE void advanceHalo(const Grid* grid, const Model* model, Pace pace, int3 origin, local Shared* shared) {
#pragma unroll
  for (int done = 0; done < STEPS - 1; ++done) {
    const int spare = STEPS - 1 - done;
    const int3 margin = (int3)(spare, spare, TILE_Z > 1 ? spare : 0), box = TILE_SIZE + 2 * margin;
    for (int index = get_local_id(0); index < box.x * box.y * box.z; index += GROUP) {
      const int3 inTile = unflatten(index, box.x, box.y) - margin;
      const int cell = haloCell(nearestInImage(grid, origin + inTile) - origin);
      shared->phi[(done + 1) & 1][haloCell(inTile)] = advanceCell(
          shared->phi[done & 1] + cell, shared->coefficients + cell, grid, model, paceOf(pace, done));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void advance(ADVANCE_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  const int item = get_local_id(0);
  local Shared shared;
  const int group = get_group_id(0), groups = get_num_groups(0);
  int nextTile = listOf(&field, launch)[group];
  if (group > 0 && group >= run->ring[launch % 3].awake) return;
  Step step;
  if (!beginStep(&field, &guide.model, launch, capacity, get_global_id(0) == 0, &step)) return;

  Sources sources;
#pragma unroll
  for (int i = 0; i < CELLS_PER_ITEM; ++i) setSource(&grid, inTileOf(cellOf(i)), i, &sources);
  for (int entry = group, turn = 0; entry < step.awake; entry += groups, turn ^= 1) {
    const int tile = nextTile;
    if (entry + groups < step.awake) nextTile = listOf(&field, launch)[entry + groups];
    const int3 position = tilePosition(&grid, tile), origin = position * TILE_SIZE;
    const int oldSlot = directoryOf(&field, launch)[tile];
    const int order = item == 0 && oldSlot < FIRST_SLOT ? atomic_inc(&step.next->taken) : 0;
    // Nearly always the stored coefficients hold, so they are loaded before that is known.
    const bool wasStale = slots[oldSlot].stale;
    global const short4* from =
        (global const short4*)(coefficients + (long)min(oldSlot, keptSlots) * HALO_VOXELS);
    const short4 stored = item < HALO_VOXELS / 4 ? from[item] : (short4)0;
    gatherHalo(&field, launch, tile, origin, sources, &shared);
    if (item < HALO_VOXELS / 4) ((local short4*)shared.coefficients)[item] = stored;
    for (int i = item + GROUP; i < HALO_VOXELS / 4; i += GROUP)
      ((local short4*)shared.coefficients)[i] = from[i];
    if (item == 0) {
      const bool isNew = oldSlot < FIRST_SLOT;
      const int taken = isNew ? takeSlot(&field, step.taken + order, tile, oldSlot) : oldSlot;
      directoryOf(&field, launch + 1)[tile] = shared.slot = taken;
      shared.stale = isNew || wasStale;
      shared.woken[turn] = isNew ? OWN_TILE : 0;  // The next launch fills in the other copy of the directory.
      shared.peak = 0;
      awakeRowsOf(&field, launch)[tile] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int slot = shared.slot, stale = shared.stale;
    if (stale) {
      barrier(CLK_GLOBAL_MEM_FENCE);  // All have read what is now replaced.
      fillCoefficients(&guide, &grid, origin, slot < keptSlots ? coefficients + (long)slot * HALO_VOXELS : 0,
                       &shared);
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (stale && item == 0) {
      slots[slot].stale = slot >= keptSlots;
      slots[slot].peak = shared.peak;
      if (shared.peak > step.peak) atomic_max(&step.next->peak, shared.peak);
    }

    advanceHalo(&grid, &guide.model, step.pace, origin, &shared);
    for (int index = item; index < TILE_VOXELS; index += GROUP) {
      const int3 inTile = unflatten(index, TILE_X, TILE_Y);
      local const float* phi = shared.phi[(STEPS - 1) & 1] + haloCell(inTile);
      const float before = STEPS == 1 ? *phi : phiOf(&field, launch, oldSlot)[index];
      float after = advanceCell(phi, shared.coefficients + haloCell(inTile), &grid, &guide.model,
                                paceOf(step.pace, STEPS - 1));
      if (!inImage(&grid, origin + inTile)) after = before;
      phiOf(&field, launch + 1, slot)[index] = after;
      if (after != before) atomic_or(&shared.woken[turn], tilesSeeing(inTile.x, inTile.y, inTile.z));
#if COMPETING
      if (after < 0 && before >= 0) inheritLabel(phi, labels, &grid, origin + inTile);
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const bool wakes = item < 27 && (shared.woken[turn] >> item & 1);
    const int neighbour = wakes ? neighbourTile(&grid, position, item) : -1;
    if (neighbour >= 0 && wakeRows(&field, neighbour, launch + 1, ALL_ROWS)) {
      putOnList(&field, neighbour, launch + 1, atomic_inc(&step.next->awake));
    }
  }
}
