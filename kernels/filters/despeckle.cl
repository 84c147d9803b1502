// The speckle filters, on power. With the window's mean m and Ci² = variance / m², pixels without data left
// out, each moves the centre x towards m by what Ci² exceeds speckle's own Cu² = 1 / looks.
//
// settings: the looks, and Frost's damping. One of LEE, REFINED_LEE, FROST and GAMMA_MAP is defined.

typedef struct {
  floatv count, sum, squares;
} Sums;

INLINE Sums withPixel(Sums sums, floatv stored, intv wanted) {
  const intv taken = isData(stored) & wanted;
  const floatv power = taken ? greater(stored, 0.0f) : 0.0f;
  return (Sums){sums.count + (taken ? (floatv)1 : 0.0f), sums.sum + power,
                muladd(power, power, sums.squares)};
}

INLINE Sums sumsAlong(Window w, int dx, int dy, int reach, Sums sums) {
  UNROLL for (int step = -reach; step <= reach; ++step) sums = withPixel(sums, at(w, dx + step, dy, 0), -1);
  return sums;
}

// Ci², which is 0 in a window of zeros.
INLINE floatv variationOf(Sums sums) {
  return greater(sums.squares / sums.sum * (sums.count / sums.sum) - 1, 0.0f);
}

INLINE floatv lee(floatv x, Sums sums, float looks) {
  const floatv mean = sums.sum / sums.count;
  return muladd(greater(1 - 1 / (looks * variationOf(sums)), 0.0f), x - mean, mean);
}

#if defined(REFINED_LEE)

// The means of nine 3 × 3 windows give the steepest of four directions. Of the two halves of the 7 × 7 window
// that the edge divides, the one whose outer mean is nearer to the middle's gives the statistics.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  floatv means[3][3];
  NO_UNROLL for (int j = 0; j < 3; ++j) {
    UNROLL for (int i = 0; i < 3; ++i) {
      Sums sums = {0};
      UNROLL for (int dy = -1; dy <= 1; ++dy) sums = sumsAlong(w, 2 * i - 2, 2 * j - 2 + dy, 1, sums);
      means[j][i] = sums.sum / sums.count;
    }
  }
  const floatv middle = means[1][1];
#define MEAN(i, j) (isData(means[1 + (j)][1 + (i)]) ? means[1 + (j)][1 + (i)] : middle)
  floatv steepest = -1, sideX = 0, sideY = 0;
  UNROLL for (int direction = 0; direction < 4; ++direction) {
    const int nx = direction != 1, ny = direction == 3 ? -1 : direction != 0;
    floatv slope = 0;
    UNROLL for (int cell = 0; cell < 4; ++cell) {
      const int i = cell % 3 - 1, j = cell / 3 - 1, along = i * nx + j * ny;
      if (along != 0) slope += (along > 0 ? 1.0f : -1.0f) * (MEAN(i, j) - MEAN(-i, -j));
    }
    const intv steeper = absolute(slope) > steepest;
    const floatv side =
        absolute(MEAN(nx, ny) - middle) <= absolute(MEAN(-nx, -ny) - middle) ? (floatv)1 : -1.0f;
    steepest = greater(absolute(slope), steepest);
    sideX = steeper ? side * (float)nx : sideX;
    sideY = steeper ? side * (float)ny : sideY;
  }
  Sums sums = {0};
  NO_UNROLL for (int dy = -3; dy <= 3; ++dy) {
    const floatv least = sideY * (float)-dy;
    UNROLL for (int dx = -3; dx <= 3; ++dx) sums =
        withPixel(sums, at(w, dx, dy, 0), sideX * (float)dx >= least);
  }
  return lee(greater(at(w, 0, 0, 0), 0.0f), sums, settings.values[0]);
}

#else

#if defined(FROST)

// The up to eight pixels at one distance share a weight.
INLINE floatv despeckled(Window w, Sums window, Settings settings) {
  const floatv rate = -settings.values[1] * variationOf(window);
  floatv weights = 1, total = greater(at(w, 0, 0, 0), 0.0f);
  NO_UNROLL for (int far = 1; far <= REACH; ++far) {
    NO_UNROLL for (int close = 0; close <= far; ++close) {
      Sums ring = {0};
#define QUARTERS(a, b)                          \
  ring = withPixel(ring, at(w, a, b, 0), -1);   \
  ring = withPixel(ring, at(w, -b, a, 0), -1);  \
  ring = withPixel(ring, at(w, -a, -b, 0), -1); \
  ring = withPixel(ring, at(w, b, -a, 0), -1);
      QUARTERS(far, close)
      if (close != 0 && close != far) {
        QUARTERS(close, far)
      }
      const floatv weight = decay(rate * sqrt((float)(far * far + close * close)));
      weights = muladd(weight, ring.count, weights);
      total = muladd(weight, ring.sum, total);
    }
  }
  return total / weights;
}

#elif defined(GAMMA_MAP)

// The formula is divided by its A, which has no bound as Ci nears Cu.
INLINE floatv despeckled(Window w, Sums sums, Settings settings) {
  const float looks = settings.values[0];
  const floatv x = greater(at(w, 0, 0, 0), 0.0f), mean = sums.sum / sums.count;
  const floatv excess = looks * variationOf(sums) - 1, lead = (1 - excess) * mean / 2;
  const floatv estimate = lead + sqrt(muladd(lead, lead, excess * (looks / (looks + 1)) * mean * x));
  return excess <= 0 ? mean : excess >= 1 ? x : estimate;
}

#else

INLINE floatv despeckled(Window w, Sums sums, Settings settings) {
  return lee(greater(at(w, 0, 0, 0), 0.0f), sums, settings.values[0]);
}

#endif

#define WHOLE_COLUMN
// Windows one below the other share the sums along their rows.
INLINE void evaluateColumn(Window w, Settings settings, floatv results[ROWS]) {
  Sums windows[ROWS] = {0};
  UNROLL for (int dy = -REACH; dy < ROWS + REACH; ++dy) {
    const Sums line = sumsAlong(w, 0, dy, REACH, (Sums){0});
    UNROLL for (int row = 0; row < ROWS; ++row) {
      if (dy < row - REACH || dy > row + REACH) continue;
      windows[row].count += line.count;
      windows[row].sum += line.sum;
      windows[row].squares += line.squares;
    }
  }
  UNROLL for (int row = 0; row < ROWS; ++row) results[row] =
      despeckled(rowsBelow(w, row), windows[row], settings);
}

#endif
