// Which rows wake on a CPU, and which thread advances them.
//
// A tile that moves to another core costs half as much again as advancing it. So each thread starts at the
// same place in the front at every launch, and claims one stretch of tiles after another until it meets a
// neighbour. The result does not depend on who advances what.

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
        wakes->tiles[count] = tile + dx + tiles[0] * (dy + tiles[1] * dz);
        wakes->rows[count] = rows;
        count += rows != 0;
      }
    }
  }
  wakes->count = count;
}

// A number that stays with the thread. A driver hands work-items to any thread, but each has its own stack.
INLINE int threadNumber(const Field* field, const void* onStack) {
  global int* tokens = field->lists + 2 * listLength(field);
  const int token = (int)((size_t)onStack >> 12) | 1;
  for (int number = 0; number < MOST_THREADS; ++number) {
    const int known = atomic_cmpxchg(tokens + number, 0, token);
    if (known == 0 || known == token) return number;
  }
  return get_global_id(0);
}

// Threads walk towards each other in pairs, each pair over an equal share of the marked stretches.
typedef struct {
  int stretch, direction, left;
} Walk;

INLINE void beginWalk(const Field* field, int launch, Walk* walk) {
  const int stretches = listLength(field), threads = get_global_size(0);
  *walk = (Walk){0, 1, stretches};
  if (threads == 1) return;
  const int thread = threadNumber(field, walk) % threads, backwards = thread & 1;
  global const int* marks = listOf(field, launch);
  int marked = 0;
  for (int stretch = 0; stretch < stretches; ++stretch) marked += marks[stretch] >> 1 == launch;
  int before = (long)marked * (thread + backwards) / threads - backwards;
  for (; walk->stretch < stretches - 1; ++walk->stretch) {
    if (marks[walk->stretch] >> 1 == launch && before-- <= 0) break;
  }
  walk->direction = backwards ? stretches - 1 : 1;
}

// Claims the next stretch, lists its awake tiles in order, and returns their number: 0 at the end of the
// walk.
INLINE int claimTiles(const Field* field, int launch, Walk* walk, int* tiles) {
  const int stretches = listLength(field);
  global int* marks = listOf(field, launch);
  while (walk->left-- > 0) {
    const int stretch = walk->stretch;
    walk->stretch += walk->direction - (stretch + walk->direction < stretches ? 0 : stretches);
    if (marks[stretch] != 2 * launch || atomic_xchg(marks + stretch, 2 * launch + 1) != 2 * launch) continue;
    global const int* rows = awakeRowsOf(field, launch);
    const int end = min((stretch + 1) * STRETCH, field->grid.tileCount);
    int count = 0;
    for (int first = stretch * STRETCH; first < end; first += LANES) {
      if (first + LANES <= end && !anyv(loadv(rows + first) != 0)) continue;
      for (int tile = first; tile < min(first + LANES, end); ++tile) {
        tiles[count] = tile;
        count += rows[tile] != 0;
      }
    }
    return count;
  }
  return 0;
}
