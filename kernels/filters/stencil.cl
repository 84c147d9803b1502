// The kernel of every filter that is a function of a small window. An earlier file defines that function:
//
//   floatv evaluate(Window, Settings, global const float* extra)
//
// or, with WHOLE_COLUMN, evaluateColumn(Window, Settings, floatv results[ROWS]). The result is a float image,
// NaN where the input has no data, or with MASK a byte image, 0 there. With KEEP_LARGER, `extra` may be an
// earlier result, and the larger of the two is stored.
//
// With TWO_STAGES (2D, staged, REACH 2), evaluate() sees the results of `floatv firstStage(Window)` in place
// of the image, and 0 beyond it. Each stage reaches one voxel.

#if MASK
typedef uchar Result;
#else
typedef float Result;
#endif

#if STAGED
INLINE void stage(local float* plane, global const PIXEL* image, Grid grid, Tile tile, int z) {
  const int rows = tile.height + 2 * REACH;
  SPREAD(row, ITEM_Y, GROUP_Y, rows) {
    const int y = tile.y + row - REACH;
#if LANES == 1
    plane[row * PITCH + PAD + ITEM_X] = voxelAt(image, grid, tile.x + ITEM_X, y, z);
#else
    global const PIXEL* source = sliceAt(image, grid, z) + clamp(y, 0, grid.height - 1) * grid.width;
    for (int next = 0; next < tile.width; next += LANES) {
      const int x = withinRow(next, tile.width);
      floatv value = loadClamped(source, tile.x + x, grid.width);
#ifdef ZERO_BORDER
      value = tile.x + x + LANE_INDEX < (readsZero(grid, 0, y, z) ? 0 : grid.width) ? value : 0.0f;
#endif
      localv(plane + row * PITCH + PAD + x) = value;
    }
#endif
  }
  SPREAD(cell, ITEM_Y * GROUP_X + ITEM_X, GROUP_X * GROUP_Y, 2 * REACH * rows) {
    const int row = (uint)cell / (2 * REACH), side = (uint)cell % (2 * REACH) - REACH;
    const int x = side < 0 ? side : tile.width + side;
    plane[row * PITCH + PAD + x] = voxelAt(image, grid, tile.x + x, tile.y + row - REACH, z);
  }
}
#endif

#ifdef TWO_STAGES
INLINE floatv firstStageAt(Window w, local float* ring, Tile tile, int x, int y) {
  w.centre = ring + (y + REACH) * PITCH + PAD + x;
  const floatv value = GAPS ? nanUnless(isData(at(w, 0, 0, 0)), firstStage(w)) : firstStage(w);
  const intv column = tile.x + x + LANE_INDEX;
  return column >= 0 && column < ((uint)(tile.y + y) < w.grid.height ? w.grid.width : 0) ? value : 0.0f;
}

// Fills the second plane: the tile and a frame of one voxel.
INLINE void stageFirstResults(Window w, local float* ring, Tile tile) {
  local float* origin = ring + w.planeSize + REACH * PITCH + PAD;
#if GPU_SHAPE
  float values[ROWS];
  UNROLL for (int row = 0; row < ROWS; ++row) values[row] =
      firstStageAt(w, ring, tile, ITEM_X, ITEM_Y * ROWS + row);
  UNROLL for (int row = 0; row < ROWS; ++row) origin[(ITEM_Y * ROWS + row) * PITCH + ITEM_X] = values[row];
  const int frameWidth = tile.width + 2;
  SPREAD(cell, ITEM_Y * GROUP_X + ITEM_X, GROUP_X * GROUP_Y, 2 * (frameWidth + tile.height)) {
    const int along = cell / 2, side = cell % 2;
    const int x = along < frameWidth ? along - 1 : side * (tile.width + 1) - 1;
    const int y = along < frameWidth ? side * (tile.height + 1) - 1 : along - frameWidth;
    origin[y * PITCH + x] = firstStageAt(w, ring, tile, x, y);
  }
#else
  for (int y = -1; y <= tile.height; ++y) {
    for (int next = 0; next < tile.width + 2; next += LANES) {
      const int x = withinRow(next, tile.width + 2) - 1;
      localv(origin + y * PITCH + x) = firstStageAt(w, ring, tile, x, y);
    }
  }
#endif
}
#define LAST_PLANE 1
#else
#define LAST_PLANE 0
#endif

INLINE void filterColumn(Window w, Settings settings, global const float* extra, global Result* result) {
  floatv values[ROWS];
#ifdef WHOLE_COLUMN
  evaluateColumn(w, settings, values);
#else
  UNROLL for (int row = 0; row < ROWS; ++row) values[row] = evaluate(rowsBelow(w, row), settings, extra);
#endif
#if GAPS
  UNROLL for (int row = 0; row < ROWS; ++row) {
    values[row] = isData(at(w, 0, row, 0)) ? values[row] : MASK ? 0.0f : NAN;
  }
#endif
  const long first = ((long)w.z * w.grid.height + w.y) * w.grid.width;
  UNROLL for (int row = 0; row < ROWS; ++row) {
    if (w.y + row >= w.grid.height) break;
    const long offset = first + row * (long)w.grid.width;
#ifdef KEEP_LARGER
    if (extra) values[row] = greater(loadClamped(extra + offset, w.x, w.grid.width), values[row]);
#endif
#if MASK
    storeClipped(uchar, convertv(uchar, convertv(int, values[row])), result + offset, w.x, w.grid.width);
#else
    storeClipped(float, values[row], result + offset, w.x, w.grid.width);
#endif
  }
}

// On a CPU, what will be staged next arrives while this is computed.
INLINE void prefetchNext(global const PIXEL* image, Window w, Tile tile) {
  global const PIXEL* slice = sliceAt(image, w.grid, REACH_Z ? w.z + REACH_Z + 1 : w.z);
  UNROLL for (int row = 0; row < ROWS; ++row) {
    const int y = min(w.y + row + (REACH_Z ? 0 : tile.height + REACH), w.grid.height - 1);
    prefetchLine(slice + y * w.grid.width + w.x, 2);
  }
}

TILE_KERNEL void stencil(global const PIXEL* restrict image, global Result* restrict result, Grid grid,
                         Settings settings, global const float* restrict extra, local float* restrict ring) {
  const Tile tile = tileOf(grid);
  Window w = {.grid = grid};
#if STAGED
  w.planeSize = (tile.height + 2 * REACH) * PITCH;
  w.oldest = 1 % PLANES;
#else
  w.image = image;
#endif
  // The first rounds only fill the ring.
  NO_UNROLL for (int slice = STAGED ? -2 * REACH_Z : 0; slice < tile.depth; ++slice) {
    w.z = tile.z + slice;
#if STAGED
    stage(ring + w.oldest * w.planeSize, image, grid, tile, w.z + REACH_Z);
    w.oldest = wrapPlane(w.oldest + 1);
    synchronise();
#endif
#ifdef TWO_STAGES
    stageFirstResults(w, ring, tile);
    synchronise();
#endif
    if (slice >= 0) {
      SPREAD(y, ITEM_Y * ROWS, GROUP_Y * ROWS, tile.height) {
        SPREAD(next, ITEM_X, GROUP_X * LANES, tile.width) {
          const int x = withinRow(next, tile.width);
          w.x = tile.x + x;
          w.y = tile.y + y;
#if STAGED
          w.centre = ring + LAST_PLANE * w.planeSize + (y + REACH) * PITCH + PAD + x;
#endif
          prefetchNext(image, w, tile);
          filterColumn(w, settings, extra, result);
        }
      }
    }
#if STAGED && TILE_DEPTH != 1
    synchronise();
#endif
  }
}
