// The Gaussian's pass across slices. The grid and the results have a row for each slice of a slab, which
// begins at slice `first` of the `depth` of the image.

TILE_KERNEL void acrossSlices(global const PIXEL* restrict image, Grid grid, int first, int depth, Taps taps,
                              global float* restrict smooth, global float* restrict derived) {
  Tile tile = tileOf(grid);
#if LANES > 1
  // Less than a vector at the end goes to the tile before.
  const int left = grid.width - tile.x;
  if (left < LANES) return;
  if (left < tile.width + LANES) tile.width = left;
#endif
  SPREAD(row, ITEM_Y * ROWS, GROUP_Y * ROWS, tile.height) {
    SPREAD(next, ITEM_X, GROUP_X * LANES, tile.width) {
      const int x = tile.x + withinRow(next, tile.width), y = tile.y + row;
      if (x >= grid.width) continue;
      prefetchRows(image, x, first + y + LINES + radiusOf(&taps), grid);
      Sums sums[LINES];
      sumColumns(image, x, first + y, grid.width, depth, &taps, sums);
      UNROLL for (int line = 0; line < LINES; ++line) {
        if (y + line >= grid.height) break;
        const long offset = (long)(y + line) * grid.width;
        storeClipped(float, sums[line].smooth, smooth + offset, x, grid.width);
        if (ORDER) storeClipped(float, sums[line].derived, derived + offset, x, grid.width);
      }
    }
  }
}
