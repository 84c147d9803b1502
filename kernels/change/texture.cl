// The texture that alignment works on, the logarithm of blurred amplitude, in which differences are ratios
// and speckle is as strong everywhere; and its correlation between patches. NaN is no data.

// A Gaussian along one axis over the pixels with data. The sigma is an argument, unlike in the filters, so
// that one program serves a whole scale space. `fall` is exp(-1 / 2σ²). With `fromPower`, amplitudes are
// blurred. With a `perTypical` above 0 the result is ln(value perTypical + 0.1). Both also drop the pixels
// next to no data, where the other image may show a black frame.
kernel void blurAlong(global const float* source, int sourceStart, int2 size, int2 axis, int radius,
                      float fall, int fromPower, float perTypical, global float* result, int resultStart) {
  const int y = get_global_id(1);
  source += sourceStart;
  global float* row = result + resultStart + y * size.x;
  FOR_EACH_COLUMN(x, size.x) {
    floatv sum = 0, total = 0, centre = 0;
    float weight = 1, factor = fall, full = 0;
    NO_UNROLL for (int step = 0; step <= radius; ++step) {
      UNROLL for (int sign = -1; sign <= 1; sign += 2) {
        const int2 by = sign * step * axis;
        floatv value = loadClamped(source + clamp(y + by.y, 0, size.y - 1) * size.x, x + by.x, size.x);
        if (fromPower) value = sqrt(value);
        if (step == 0) centre = value;
        const float share = step == 0 ? 0.5f : weight;
        full += share;
        sum += isData(value) ? value * share : 0.0f;
        total += isData(value) ? (floatv)share : 0.0f;
      }
      weight *= factor;
      factor *= fall * fall;
    }
    const intv kept = fromPower || perTypical > 0 ? total > 0.995f * full : isData(centre);
    floatv mean = kept ? sum / total : 1.0f;
    if (perTypical > 0) mean = log(mean * perTypical + 0.1f);
    storeClipped(float, kept ? mean : NAN, row, x, size.x);
  }
}

INLINE float sumOfLanes(floatv values) {
  float lanes[LANES], sum = 0;
  storev(values, lanes);
  for (int lane = 0; lane < LANES; ++lane) sum += lanes[lane];
  return sum;
}

// For each of a stack of square windows and each shift up to `reach`, x fastest: the correlation between the
// first's middle `edge` pixels, a multiple of LANES, and the second's, shifted. NaN where over half is
// missing.
kernel void correlate(global const float* first, global const float* second, int windows, int window,
                      int edge, int reach, global float* correlations) {
  const int across = 2 * reach + 1, item = get_global_id(0), shift = item % (across * across);
  if (item >= windows * across * across) return;
  const int corner = item / (across * across) * window * window + (window - edge) / 2 * (window + 1);
  first += corner;
  second += corner + (shift / across - reach) * window + shift % across - reach;
  floatv count = 0, sumA = 0, sumB = 0, sumAA = 0, sumBB = 0, sumAB = 0;
  for (int y = 0; y < edge; ++y) {
    for (int x = 0; x < edge; x += LANES) {
      floatv a = loadPixels(first + y * window + x), b = loadPixels(second + y * window + x);
      const intv data = isData(a + b);
      a = data ? a : 0.0f;
      b = data ? b : 0.0f;
      count += data ? (floatv)1 : 0.0f;
      sumA += a;
      sumB += b;
      sumAA = muladd(a, a, sumAA);
      sumBB = muladd(b, b, sumBB);
      sumAB = muladd(a, b, sumAB);
    }
  }
  const float n = sumOfLanes(count), meanA = sumOfLanes(sumA) / n, meanB = sumOfLanes(sumB) / n;
  const float varianceA = sumOfLanes(sumAA) / n - meanA * meanA,
              varianceB = sumOfLanes(sumBB) / n - meanB * meanB;
  const bool usable = 2 * n >= edge * edge && min(varianceA, varianceB) > 2e-4f;
  correlations[item] = usable ? (sumOfLanes(sumAB) / n - meanA * meanB) * rsqrt(varianceA * varianceB) : NAN;
}
