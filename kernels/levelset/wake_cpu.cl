// Which rows a change wakes on a CPU.

// Wakes are gathered, because an atomic operation waits for all the stores before it.
#define PENDING_WAKES 256
typedef struct {
  int tiles[PENDING_WAKES], rows[PENDING_WAKES];
  int count, woken;
} Wakes;

static void flushWakes(const Field* field, int launch, Wakes* wakes) {
  int woken = 0;
  for (int i = 0; i < wakes->count; ++i) {
    const int tile = wakes->tiles[woken] = wakes->tiles[i];
    woken += wakeRows(field, tile, launch, wakes->rows[i]);
  }
  for (int i = 0; i < woken; ++i) putOnList(field, wakes->tiles[i], launch, 0);
  wakes->woken += woken;
  wakes->count = 0;
}

// Of the rows within one of some rows, those in the tile before (side −1), the same or the next along an
// axis. Along it, rows are `shift` bits apart, a tile has `length` of them, and `firstRows` are the first.
INLINE uint4 spread(uint4 rows, int side, int shift, int length, uint firstRows) {
  const int across = shift * (length - 1);
  const uint lastRows = firstRows << across;
  if (side != 0) return side < 0 ? (rows & firstRows) << across : (rows & lastRows) >> across;
  return rows | (rows & ~firstRows) >> shift | (rows & ~lastRows) << shift;
}

// `changed` holds the rows whose first voxel, any voxel and last voxel changed.
INLINE void wakeNeighbours(const Field* field, int launch, int tile, int3 position, uint4 changed,
                           Wakes* wakes) {
  if (wakes->count + 27 > PENDING_WAKES) flushWakes(field, launch, wakes);
  const int* tiles = field->grid.tiles;
  changed &= (uint4)(-(position.x > 0), ~0, -(position.x + 1 < tiles[0]), 0);
  int count = wakes->count;
#pragma unroll
  for (int dz = -MARGIN_Z; dz <= MARGIN_Z; ++dz) {
    const uint4 inPlane =
        TILE_Z > 1 ? spread(changed, dz, 8, TILE_Z, 0xff) & -((uint)(position.z + dz) < tiles[2]) : changed;
#pragma unroll
    for (int dy = -1; dy <= 1; ++dy) {
      const uint4 inRow = spread(inPlane, dy, 1, TILE_Y, 0x01010101) & -((uint)(position.y + dy) < tiles[1]);
#pragma unroll
      for (int dx = -1; dx <= 1; ++dx) {
        if (dx != 0 && dy != 0 && dz != 0) continue;  // The stencil reads no corners.
        const int rows = dx < 0 ? inRow.x : dx == 0 ? inRow.y : inRow.z;
        wakes->tiles[count] = tile + tileAt(&field->grid, (int3)(dx, dy, dz));
        wakes->rows[count] = rows;
        count += rows != 0;
      }
    }
  }
  wakes->count = count;
}
