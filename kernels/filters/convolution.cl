// Sums along one axis with a Gaussian and with its derivative of order ORDER (0 for none), which fold the two
// sides together, so that a derivative of a constant is exactly 0. RADIUS, if defined, replaces the taps'
// own: the taps beyond theirs are 0, and loops unroll.

#define MOST_TAPS 33

typedef struct {
  int radius;
  float smooth[MOST_TAPS], derived[MOST_TAPS];  // At distance 0, 1, ... ahead.
} Taps;

#ifdef RADIUS
#define radiusOf(taps) RADIUS
#else
#define radiusOf(taps) ((taps)->radius)
#endif

typedef struct {
  floatv centre, smooth, derived;
} Sums;

INLINE Sums beginSums(floatv centre, const Taps* taps) {
  return (Sums){centre, centre * taps->smooth[0], (floatv)0};
}

INLINE void addPair(Sums* sums, floatv behind, floatv ahead, const Taps* taps, int distance) {
  const floatv both = ahead + behind;
  sums->smooth = muladd(both, taps->smooth[distance], sums->smooth);
  const floatv change = ORDER == 1 ? ahead - behind : muladd(sums->centre, -2.0f, both);
  sums->derived = muladd(change, taps->derived[distance], sums->derived);
}

// Roberts' cross needs the row below too.
#define LINES (ROWS + ROBERTS)

// The sums down the columns from x on, for LINES rows from y on. The rows behind and ahead slide through
// registers, so each is loaded once. All lanes must lie within a row.
INLINE void sumColumns(global const PIXEL* image, int x, int y, int width, int height, const Taps* taps,
                       Sums sums[LINES]) {
#define ROW(index) loadPixels(image + x + (long)(index) * width)
  y = min(y, height - 1);
  floatv behind[LINES], ahead[LINES];
  UNROLL for (int line = 0; line < LINES; ++line) {
    behind[line] = ahead[line] = ROW(min(y + line, height - 1));
    sums[line] = beginSums(ahead[line], taps);
  }
  GPU_UNROLL for (int distance = 1; distance <= radiusOf(taps); ++distance) {
    UNROLL for (int line = 1; line < LINES; ++line) {
      behind[LINES - line] = behind[LINES - line - 1];
      ahead[line - 1] = ahead[line];
    }
    behind[0] = ROW(max(y - distance, 0));
    ahead[LINES - 1] = ROW(min(y + LINES - 1 + distance, height - 1));
    UNROLL for (int line = 0; line < LINES; ++line)
        addPair(&sums[line], behind[line], ahead[line], taps, distance);
  }
}

// Asks for the rows that the next round will read first. They may lie in the next slice.
INLINE void prefetchRows(global const PIXEL* image, int x, int y, Grid grid) {
  UNROLL for (int line = 0; line < LINES; ++line) prefetchLine(image + (long)(y + line) * grid.width + x, 2);
}
