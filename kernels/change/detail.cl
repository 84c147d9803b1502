// The detail that alignment works on, and its comparison between two images. core/change/align/detail.h says
// what detail is. An image is a stack of windows, one below the other, and NaN is no data.

// Means of factor² powers, where at least half have data. Sizes are of one window.
kernel void shrink(global const float* source, int2 sourceSize, int factor, int2 size, global float* result) {
  const int row = get_global_id(1);
  source += (row / size.y * sourceSize.y + row % size.y * factor) * sourceSize.x;
  for (int x = get_global_id(0); x < size.x; x += get_global_size(0)) {
    float sum = 0;
    int count = 0;
    NO_UNROLL for (int j = 0; j < factor; ++j) {
      NO_UNROLL for (int i = 0; i < factor; ++i) {
        const float value = source[j * sourceSize.x + x * factor + i];
        sum += value == value ? value : 0;
        count += value == value;
      }
    }
    result[row * size.x + x] = 2 * count >= factor * factor ? sum / count : NAN;
  }
}

// What a blur takes the mean of, and what it makes of that mean. As in core/change/align/detail.cpp.
enum { PLAIN, ROOTS, SQUARES, LOGARITHM, SUBTRACT, NORMALISE };

INLINE floatv prepared(floatv value, int mode) {
  return mode == ROOTS ? sqrt(value) : mode == SQUARES ? value * value : value;
}

// ln x for x > 0, within 2e-7. Calls to a CPU driver's log() cost several times as much.
INLINE floatv logarithm(floatv x) {
  const intv exponent = (asv(int, x) - as_int(M_SQRT1_2_F)) >> 23;
  const floatv mantissa = asv(float, asv(int, x) - exponent * (1 << 23));
  const floatv s = (mantissa - 1) / (mantissa + 1), s2 = s * s;
  const floatv series = muladd(muladd(muladd(s2, 2.0f / 7, 2.0f / 5), s2, 2.0f / 3), s2, 2.0f);
  return muladd(convertv(float, exponent), M_LN2_F, s * series);
}

// The Gaussian mean round pixels that lie `radius` or more from the image's edge. It is NaN beside no data.
INLINE floatv innerMean(global const float* centre, int stride, int radius, float fall, int mode) {
  floatv sum = prepared(loadPixels(centre), mode);
  float weight = 1, factor = fall, total = 1;
  NO_UNROLL for (int step = 1; step <= radius; ++step) {
    weight *= factor;
    factor *= fall * fall;
    total += 2 * weight;
    sum = muladd(prepared(loadPixels(centre - step * stride), mode) +
                     prepared(loadPixels(centre + step * stride), mode),
                 weight, sum);
  }
  return sum * (1 / total);
}

// The same anywhere, over the pixels with data. The image is read as one long row of `count` pixels, and what
// wraps round is masked: `place` is a pixel's position along the axis.
INLINE floatv outerMean(global const float* source, int own, int count, intv place, int length, int stride,
                        int radius, float fall, int mode) {
  floatv sum = prepared(loadClamped(source, own, count), mode), total = 1;
  float weight = 1, factor = fall;
  NO_UNROLL for (int step = 1; step <= radius; ++step) {
    weight *= factor;
    factor *= fall * fall;
    NO_UNROLL for (int offset = -step; offset <= step; offset += 2 * step) {
      const intv inside = place + offset >= 0 && place + offset < length;
      if (!anyLane(inside)) continue;
      const floatv value = prepared(loadClamped(source, own + offset * stride, count), mode);
      sum = muladd(inside && value == value ? value : 0.0f, weight, sum);
      total += inside && value == value ? (floatv)weight : 0.0f;
    }
  }
  return sum / total;
}

// A constant mode keeps the root out of the other modes' loops.
#define IN_MODE(mean) (mode == ROOTS ? mean(ROOTS) : mean(mode == SQUARES ? SQUARES : PLAIN))
#define INNER(mode) innerMean(source + own, stride, radius, fall, mode)
#define OUTER(mode) \
  outerMean(source, own, count, axis.x ? x + LANE_INDEX : (intv)y, length, stride, radius, fall, mode)

// A Gaussian along one axis over the pixels with data. The sigma is an argument, unlike in the filters, so
// that one program serves a whole scale space. `fall` is exp(-1 / 2σ²). LOGARITHM gives ln(mean perTypical +
// 0.1), and SUBTRACT gives other - mean. NORMALISE gives other / √mean, and leaves the mean in `other`.
kernel void blurAlong(global const float* source, int sourceStart, int2 size, int2 axis, int radius,
                      float fall, int mode, float perTypical, global float* other, global float* result,
                      int resultStart) {
  const int row = get_global_id(1) * size.x, y = get_global_id(1) % size.y;
  const int stride = axis.y * size.x + axis.x, length = axis.x ? size.x : size.y;
  const int count = size.x * get_global_size(1);
  source += sourceStart;
  FOR_EACH_COLUMN(x, size.x) {
    const int own = row + x;
    const floatv centre = loadClamped(source, own, count);
    const int first = axis.x ? x : y, last = axis.x ? x + LANES - 1 : y;
    floatv mean = NAN;
    if (first >= radius && last + radius < length && own + radius * stride + LANES <= count)
      mean = IN_MODE(INNER);
    if (anyLane(mean != mean && centre == centre)) mean = IN_MODE(OUTER);
    if (mode == LOGARITHM) mean = logarithm(muladd(mean, perTypical, 0.1f));
    if (mode >= SUBTRACT) {
      const floatv given = loadClamped(other + row, x, size.x);
      if (mode == NORMALISE) storeClipped(float, mean, other + row, x, size.x);
      mean = mode == SUBTRACT ? given - mean : given / sqrt(mean + FLAT_ENERGY);
    }
    storeClipped(float, isData(centre) ? mean : NAN, result + resultStart + row, x, size.x);
  }
}

// The square of the gradient as a complex number, which is the same for an edge and its negative. The real
// parts make one window, and the imaginary parts a second.
kernel void squareGradients(global const float* image, int2 size, global float* result) {
  const int y = get_global_id(1);
  for (int x = get_global_id(0); x < size.x; x += get_global_size(0)) {
    const int own = y * size.x + x;
    float2 slope = NAN;
    if (x > 0 && y > 0 && x < size.x - 1 && y < size.y - 1)
      slope = (float2)(image[own + 1] - image[own - 1], image[own + size.x] - image[own - size.x]);
    result[own] = slope.x * slope.x - slope.y * slope.y;
    result[own + size.x * size.y] = 2 * slope.x * slope.y;
  }
}

INLINE floatv interpolatedLanes(global const float* image, int width, floatv x, floatv y) {
  const intv left = convertv(int, x), top = convertv(int, y);
  int offsets[LANES];
  storev(top * width + left, offsets);
  float corners[4][LANES];
  UNROLL for (int n = 0; n < 4 * LANES; ++n) corners[n % 4][n / 4] =
      image[offsets[n / 4] + n % 4 / 2 * width + n % 2];
  const floatv right = x - convertv(float, left), below = y - convertv(float, top);
  const floatv upper = muladd(loadv(corners[1]) - loadv(corners[0]), right, loadv(corners[0]));
  return muladd(muladd(loadv(corners[3]) - loadv(corners[2]), right, loadv(corners[2])) - upper, below,
                upper);
}

// Writes each window of the first image, and what lies at `places` of it in the second, into frames that have
// RIM pixels on each side. Where either has no data, both are 0.
kernel void overlay(global const float* first, int2 size, global const float* second, int2 secondSize,
                    global const Affine* places, int2 frame, global float* firsts, global float* seconds) {
  const int row = get_global_id(1), window = row / frame.y, y = row % frame.y - RIM;
  const Affine place = places[window];
  first += window * size.x * size.y;
  second += window * secondSize.x * secondSize.y;
  FOR_EACH_COLUMN(column, frame.x) {
    floatv a = 0, b = NAN;
    if (y >= 0 && y < size.y) {
      const intv x = column - RIM + LANE_INDEX;
      const floatv atX = muladd(convertv(float, x), place.xx, place.xy * y + place.x),
                   atY = muladd(convertv(float, x), place.yx, place.yy * y + place.y);
      const intv inside =
          x >= 0 && x < size.x && atX >= 0 && atY >= 0 && atX < secondSize.x - 1 && atY < secondSize.y - 1;
      if (anyLane(inside)) {
        a = loadClamped(first, y * size.x + column - RIM, size.x * size.y);
        b = inside ? interpolatedLanes(second, secondSize.x, inside ? atX : 0.0f, inside ? atY : 0.0f) : NAN;
      }
    }
    const intv data = isData(a + b);
    storeClipped(float, data ? a : 0.0f, firsts + row * frame.x, column, frame.x);
    storeClipped(float, data ? b : 0.0f, seconds + row * frame.x, column, frame.x);
  }
}

typedef struct {
  float firstSquares, secondSquares, products;
  float chance;          // The variance of `products` between unrelated images (Bartlett's formula).
  float slopeX, slopeY;  // Of `products`, as the second image is sampled further along.
  float xx, xy, yy;      // How fast that slope falls. Speckle, which the images do not share, adds nothing.
} Cell;

// Sums over each cell of 8 × 8 pixels of the frames.
kernel void sumCells(global const float* firsts, global const float* seconds, int2 frame, int2 cells,
                     global Cell* results) {
  const int row = get_global_id(1), pitch = frame.x;
  for (int column = get_global_id(0); column < cells.x; column += get_global_size(0)) {
    const int corner = (row / cells.y * frame.y + row % cells.y * 8 + RIM) * pitch + column * 8 + RIM;
    global const float *a = firsts + corner, *b = seconds + corner;
    float8 aa = 0, bb = 0, ab = 0, slopeX = 0, slopeY = 0, xx = 0, xy = 0, yy = 0, count = 0;
    NO_UNROLL for (int n = 0; n < 8 * pitch; n += pitch) {
      const float8 a0 = eightAt(a + n), b0 = eightAt(b + n);
      const float8 ax = eightAt(a + n + 1) - eightAt(a + n - 1),
                   ay = eightAt(a + n + pitch) - eightAt(a + n - pitch);
      const float8 bx = eightAt(b + n + 1) - eightAt(b + n - 1),
                   by = eightAt(b + n + pitch) - eightAt(b + n - pitch);
      count += a0 != 0 ? (float8)1 : 0.0f;
      aa += a0 * a0;
      bb += b0 * b0;
      ab += a0 * b0;
      slopeX += a0 * bx - b0 * ax;
      slopeY += a0 * by - b0 * ay;
      xx += ax * bx;
      xy += ax * by + ay * bx;
      yy += ay * by;
    }
    const float firstSquares = sumOfEight(aa), secondSquares = sumOfEight(bb);
    float chance = firstSquares * secondSquares;
    // Half of the lags within RIM; the others mirror them.
    NO_UNROLL for (int lag = 1; chance != 0 && lag <= 2 * RIM * (RIM + 1); ++lag) {
      const int offset = (lag + RIM) / (2 * RIM + 1) * pitch + (lag + RIM) % (2 * RIM + 1) - RIM;
      aa = bb = 0;
      UNROLL for (int n = 0; n < 8; ++n) {
        aa += eightAt(a + n * pitch) * eightAt(a + n * pitch + offset);
        bb += eightAt(b + n * pitch) * eightAt(b + n * pitch + offset);
      }
      chance += 2 * sumOfEight(aa) * sumOfEight(bb);
    }
    results[row * cells.x + column] = (Cell){firstSquares,           secondSquares,
                                             sumOfEight(ab),         chance / fmax(sumOfEight(count), 1),
                                             sumOfEight(slopeX) / 4, sumOfEight(slopeY) / 4,
                                             sumOfEight(xx) / 4,     sumOfEight(xy) / 8,
                                             sumOfEight(yy) / 4};
  }
}
