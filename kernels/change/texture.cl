// The texture that alignment works on, the logarithm of blurred amplitude, in which differences are ratios
// and speckle is as strong everywhere; and its correlation between patches. NaN is no data.

INLINE floatv loadValues(global const float* values, int first, int count, int fromPower) {
  const floatv loaded = loadClamped(values, first, count);
  return fromPower ? sqrt(loaded) : loaded;
}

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
    // The image is read as one long row, and what wraps round is masked.
    const int own = y * size.x + x, stride = axis.y * size.x + axis.x, length = axis.x ? size.x : size.y;
    const intv place = axis.x ? x + LANE_INDEX : (intv)y;
    const floatv centre = loadValues(source, own, size.x * size.y, fromPower);
    floatv sum = centre, total = 1;
    float weight = 1, factor = fall, full = 1;
    NO_UNROLL for (int step = 1; step <= radius; ++step) {
      weight *= factor;
      factor *= fall * fall;
      full += 2 * weight;
      const floatv behind = loadValues(source, own - step * stride, size.x * size.y, fromPower);
      const floatv ahead = loadValues(source, own + step * stride, size.x * size.y, fromPower);
      const intv hasBehind = behind == behind && place >= step,
                 hasAhead = ahead == ahead && place < length - step;
      sum = muladd((hasBehind ? behind : 0.0f) + (hasAhead ? ahead : 0.0f), weight, sum);
      total += (hasBehind ? (floatv)weight : 0.0f) + (hasAhead ? (floatv)weight : 0.0f);
    }
    const intv kept = isData(centre) && total > (fromPower || perTypical > 0 ? 0.995f * full : 0);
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
