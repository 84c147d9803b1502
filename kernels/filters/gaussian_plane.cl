// The Gaussian's two passes within a slice, in one kernel: down the columns into local memory, then along the
// rows. By ORDER the result is the blur, the gradient's magnitude or the Laplacian; with ROBERTS, Roberts'
// cross of the blur. With VOLUME, `depthwise` holds the derivative across slices, which is blurred and joins
// in. The input is a slab, whose results begin at slice `first`.
//
// No-data voxels are not treated here. They spoil the results round them, which sets `spoiled` if it is
// given.

#if GPU_SHAPE
#define PAD (RADIUS + ROBERTS)
#else
#define PAD (MOST_TAPS - 1 + LANES)
#endif
#define PITCH (TILE_LIMIT + 2 * PAD)
#define CHANNEL (LINES * PITCH)
#define COLUMN_CHANNELS (1 + (ORDER > 0) + VOLUME)

// Fills channel 0 with the blurred columns, 1 with their derivative and 2 with the blurred `depthwise`.
INLINE void stageColumns(global const PIXEL* image, global const PIXEL* depthwise, Grid grid, Tile tile,
                         int y, const Taps* taps, int reach, local float* rows) {
#if LANES == 1
  const int begin = -reach, end = tile.width + reach + ROBERTS;
#else
  const int begin = max(-reach, -tile.x), end = min(tile.width + reach + ROBERTS, grid.width - tile.x);
#endif
  // The tile's own columns come first, so that a GPU's loads are aligned.
  SPREAD(next, ITEM_X, GROUP_X * LANES, end - begin) {
    const int wanted = LANES > 1 ? begin + next : next < end ? next : next - end + begin;
    const int x = max(min(tile.x + wanted, grid.width - LANES), 0);
    local float* target = rows + (LANES == 1 ? wanted : x - tile.x);
    prefetchRows(image, x, y + LINES + radiusOf(taps), grid);
    if (VOLUME) prefetchRows(depthwise, x, y + LINES + radiusOf(taps), grid);
    Sums sums[LINES];
    sumColumns(image, x, y, grid.width, grid.height, taps, sums);
    UNROLL for (int line = 0; line < LINES; ++line) {
      localv(target + line * PITCH) = sums[line].smooth;
      if (ORDER) localv(target + CHANNEL + line * PITCH) = sums[line].derived;
    }
#if VOLUME
    sumColumns(depthwise, x, y, grid.width, grid.height, taps, sums);
    UNROLL for (int line = 0; line < LINES; ++line) localv(target + 2 * CHANNEL + line * PITCH) =
        sums[line].smooth;
#endif
  }
#if LANES > 1
  NO_UNROLL for (int line = 0; line < COLUMN_CHANNELS * LINES; ++line) {
    local float* row = rows + line * PITCH;
    const floatv first = row[begin], last = row[end - 1];
    NO_UNROLL for (int x = begin; x > -reach; x -= LANES) localv(row + x - LANES) = first;
    NO_UNROLL for (int x = end; x < tile.width + reach + ROBERTS; x += LANES) localv(row + x) = last;
  }
#endif
}

INLINE void sumRows(local const float* rows, const Taps* taps, Sums sums[LINES]) {
  UNROLL for (int line = 0; line < LINES; ++line) sums[line] = beginSums(localv(rows + line * PITCH), taps);
  GPU_UNROLL for (int distance = 1; distance <= radiusOf(taps); ++distance) {
    UNROLL for (int line = 0; line < LINES; ++line) {
      local const float* centre = rows + line * PITCH;
      addPair(&sums[line], localv(centre - distance), localv(centre + distance), taps, distance);
    }
  }
}

INLINE void combineChannels(local const float* rows, const Taps* taps, floatv values[LINES]) {
  UNROLL for (int channel = 0; channel < COLUMN_CHANNELS; ++channel) {
    Sums sums[LINES];
    sumRows(rows + channel * CHANNEL, taps, sums);
    UNROLL for (int line = 0; line < LINES; ++line) {
      const floatv term = ORDER && channel == 0 ? sums[line].derived : sums[line].smooth;
      if (channel == 0) {
        values[line] = ORDER == 1 ? term * term : term;
      } else {
        values[line] = ORDER == 1 ? muladd(term, term, values[line]) : values[line] + term;
      }
    }
  }
  UNROLL for (int line = 0; line < LINES; ++line) {
    if (ORDER == 1) values[line] = sqrt(values[line]);
  }
}

#if ROBERTS
// Blurs the tile and the column after it into channel 1.
INLINE void stageBlur(local float* rows, const Taps* taps, int width) {
  SPREAD(next, ITEM_X, GROUP_X * LANES, width + 1) {
    const int x = withinRow(next, width + 1);
    floatv values[LINES];
    combineChannels(rows + x, taps, values);
    UNROLL for (int line = 0; line < LINES; ++line) localv(rows + CHANNEL + line * PITCH + x) = values[line];
  }
}

INLINE void crossBlur(local const float* blur, Grid grid, int x, int y, floatv values[LINES]) {
  floatv left[LINES], right[LINES];
  UNROLL for (int line = 0; line < LINES; ++line) {
    left[line] = localv(blur + line * PITCH);
    right[line] = x + LANE_INDEX + 1 < grid.width ? localv(blur + line * PITCH + 1) : left[line];
    if (line == 0) continue;
    if (y + line >= grid.height) left[line] = left[line - 1], right[line] = right[line - 1];
    values[line - 1] = robertsCross(left[line - 1], right[line - 1], left[line], right[line], grid);
  }
}
#endif

TILE_KERNEL void withinSlices(global const PIXEL* restrict image, global const PIXEL* restrict depthwise,
                              Grid grid, int first, Taps alongRows, Taps alongColumns,
                              global float* restrict result, global int* spoiled,
                              local float* restrict staged) {
  const Tile tile = tileOf(grid);
  const long slice = (long)tile.z * (grid.width * grid.height);
  result += (long)first * (grid.width * grid.height);
  local float* rows = staged + ITEM_Y * (COLUMN_CHANNELS + ROBERTS) * CHANNEL + PAD;
  floatv probe = 0;  // NaN once a result is not finite.
  SPREAD(row, ITEM_Y * ROWS, GROUP_Y * ROWS, tile.height) {
    const int y = tile.y + row;
    stageColumns(image + slice, depthwise + slice, grid, tile, y, &alongColumns, radiusOf(&alongRows), rows);
    synchronise();
#if ROBERTS
    stageBlur(rows, &alongRows, tile.width);
    synchronise();
#endif
    SPREAD(next, ITEM_X, GROUP_X * LANES, tile.width) {
      const int x = withinRow(next, tile.width);
      floatv values[LINES];
#if ROBERTS
      crossBlur(rows + CHANNEL + x, grid, tile.x + x, y, values);
#else
      combineChannels(rows + x, &alongRows, values);
#endif
      UNROLL for (int line = 0; line < ROWS; ++line) {
        if (y + line >= grid.height) break;
        probe = muladd(values[line], 0.0f, probe);
        storeClipped(float, values[line], result + slice + (long)(y + line) * grid.width, tile.x + x,
                     grid.width);
      }
    }
  }
  if (spoiled && anyv(probe != probe)) atomic_or(spoiled, 1);
}
