// Keeping the cells' sums of intensities up to date as voxels change sides. The sums are integers, so the
// order of the atomics does not matter.

// What a work-item has yet to add to one cell.
typedef struct {
  int cell;
  long count, levels[GUIDE_PARTS], squares[GUIDE_PARTS];
} Tally;

INLINE int cellAt(const Model* model, int3 position) {
  return position.x + model->cells.counts[0] * (position.y + model->cells.counts[1] * position.z);
}

// The cells within `margin` cells of a tile.
INLINE void cellsNear(const Model* model, int3 origin, int margin, int3* low, int3* high) {
  const int3 edge = vectorOf(model->cells.edge);
  *low = max(origin / edge - margin, 0);
  *high = min((origin + TILE_SIZE - 1) / edge + margin, vectorOf(model->cells.counts) - 1);
}

static void flushTally(const Guide* guide, Tally* tally, bool inside) {
  if (tally->cell < 0) return;
  global Moments* moments = inside ? &guide->cells[tally->cell].inside : &guide->cells[tally->cell].all;
  addToSum(&moments->count, tally->count);
  tally->count = 0;
  for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
    addToSum(&moments->levels[channel], tally->levels[channel]);
    if (guide->model.variances) addToSum(&moments->squares[channel], tally->squares[channel]);
    tally->levels[channel] = tally->squares[channel] = 0;
  }
}

// Whole levels, and 0 for no data.
INLINE intv wholeLevels(const Guide* guide, int channel, int3 first) {
  const floatv level = levels(guide, channel, first);
  return convertv(int, level == level ? level + 0.5f : 0.0f);
}

// Tallies the voxels whose bits differ between two versions of one word of a tile.
static void tallyFlips(const Guide* guide, int3 origin, int word, uint before, uint after, Tally* tally) {
  const int3 edge = vectorOf(guide->model.cells.edge);
  for (uint flips = before ^ after; flips != 0; flips &= flips - 1) {
    const int bit = popcount((flips & -flips) - 1), sign = after >> bit & 1 ? 1 : -1;
    const int3 voxel = origin + unflatten(32 * word + bit, TILE_X, TILE_Y);
    const int cell = cellAt(&guide->model, (int3)(voxel.x / edge.x, voxel.y / edge.y, voxel.z / edge.z));
    if (cell != tally->cell) {
      flushTally(guide, tally, true);
      tally->cell = cell;
    }
    tally->count += sign;
    for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
      int lanes[LANES];
      storev(wholeLevels(guide, channel, voxel), lanes);
      tally->levels[channel] += sign * lanes[0];
      tally->squares[channel] += sign * lanes[0] * lanes[0];
    }
  }
}

// Marks the cells whose window holds a tile.
static void touchCells(const Guide* guide, int3 origin) {
  int3 low, high;
  cellsNear(&guide->model, origin, 1, &low, &high);
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x)
        atomic_or(&guide->cells[cellAt(&guide->model, (int3)(x, y, z))].touched, 1);
    }
  }
}

// Whether a fit that a tile's coefficients depend on has changed just before this launch.
INLINE bool refitted(const Guide* guide, int3 origin, int launch) {
  int3 low, high;
  cellsNear(&guide->model, origin, 1, &low, &high);
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        if (guide->cells[cellAt(&guide->model, (int3)(x, y, z))].fittedAt == launch) return true;
      }
    }
  }
  return false;
}
