// How an image is divided among work-groups. See core/filters/tiling.h.
//
// On a GPU, a group of GROUP_X × GROUP_Y items takes a tile of constant size, and each item ROWS voxels of a
// column. On a CPU, a group is one item, which walks along the rows of a tile that is at most TILE_LIMIT
// wide.

typedef struct {
  int width, height, depth;
  int tileWidth, tileHeight, tileDepth;
  int firstY, firstZ;  // Where this launch begins.
  float perLength[3];  // 1 / spacing.
} Grid;

typedef struct {
  int x, y, z;
  int width, height, depth;  // May reach past the image, except in depth.
} Tile;

#define TILE_KERNEL kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))

#if GPU_SHAPE
#define ITEM_X ((int)get_local_id(0))
#define ITEM_Y ((int)get_local_id(1))
#define GPU_UNROLL UNROLL
#define synchronise() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define ITEM_X 0
#define ITEM_Y 0
#define GPU_UNROLL NO_UNROLL
#define synchronise()
#endif

// Runs `index` over first, first + step, ... below `end`, where first < step. With a constant end, only the
// last round keeps its test, so that a GPU issues the loads of all rounds together.
#define SPREAD(index, first, step, end)                                \
  GPU_UNROLL for (int index##_ = 0, index = (first); index##_ < (end); \
                  index##_ += (step), index += (step)) if (index##_ + (step) <= (end) || index < (end))

INLINE Tile tileOf(Grid grid) {
#if GPU_SHAPE
  Tile tile = {.width = GROUP_X, .height = GROUP_Y * ROWS, .depth = TILE_DEPTH};
#else
  Tile tile = {.width = grid.tileWidth, .height = grid.tileHeight, .depth = grid.tileDepth};
#endif
  tile.x = get_group_id(0) * tile.width;
  tile.y = get_group_id(1) * tile.height + grid.firstY;
  tile.z = get_group_id(2) * tile.depth + grid.firstZ;
  if (tile.depth > 1) tile.depth = min(tile.depth, grid.depth - tile.z);
#if !GPU_SHAPE
  tile.width = max(min(tile.width, grid.width - tile.x), LANES);
  tile.height = min(tile.height, (grid.height - tile.y + ROWS - 1) / ROWS * ROWS);
#endif
  return tile;
}

// The last vector of a row steps back to end with the row, and repeats some voxels.
INLINE int withinRow(int x, int width) {
  return LANES == 1 ? x : min(x, width - LANES);
}
