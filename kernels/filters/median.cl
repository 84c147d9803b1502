// The median of the window. NETWORK, from core/filters/median_network.cpp, is straight-line code that selects
// the medians of ROWS windows, one below the other, from `V(dx, dy, dz)`, and sorts what they share only
// once.

#define WHOLE_COLUMN
#define EACH_IN_WINDOW(dx, dy, dz)                                                                          \
  NO_UNROLL for (int dz = -REACH_Z; dz <= REACH_Z; ++dz) NO_UNROLL for (int dy = -REACH; dy <= REACH; ++dy) \
      UNROLL for (int dx = -REACH; dx <= REACH; ++dx)

// The smallest value that at least half of the window's data do not exceed.
INLINE floatv medianOfData(Window w) {
  floatv median = INFINITY;
  EACH_IN_WINDOW(x, y, z) {
    const floatv candidate = at(w, x, y, z);
    floatv balance = 0;
    EACH_IN_WINDOW(dx, dy, dz) {
      const floatv other = at(w, dx, dy, dz);
      balance += isData(other) ? (other <= candidate ? (floatv)1 : -1.0f) : 0.0f;
    }
    median = isData(candidate) && balance >= 0 && candidate < median ? candidate : median;
  }
  return median;
}

INLINE void evaluateColumn(Window w, Settings settings, floatv results[ROWS]) {
  floatv totals[2 * REACH + 1] = {0};
#define V(dx, dy, dz) (totals[dx + REACH] += at(w, dx, dy, dz), at(w, dx, dy, dz))
  NETWORK
#if GAPS
  floatv total = 0;  // Not finite if any voxel is not.
  UNROLL for (int i = 0; i <= 2 * REACH; ++i) total += totals[i];
  if (!anyLane(total - total != 0)) return;
  NO_UNROLL for (int row = 0; row < ROWS; ++row) {
    if (!anyLane(isData(at(w, 0, row, 0)))) continue;
    const floatv median = medianOfData(rowsBelow(w, row));
    UNROLL for (int i = 0; i < ROWS; ++i) {
      if (i == row) results[i] = isData(total) ? results[i] : median;
    }
  }
#endif
}
