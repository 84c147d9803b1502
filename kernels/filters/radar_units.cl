// Converts between a radar image's units, by way of power. All that is not finite becomes NaN. An item takes
// `span` consecutive vectors.

enum { AMPLITUDE, POWER, DECIBELS };

// log2 x for a normal x > 0, to about 1e-7.
INLINE floatv octavesOf(floatv x) {
#if GPU_SHAPE
  return log2(x);
#else
  const intv exponent = (asv(int, x) - as_int(M_SQRT1_2_F)) >> 23;
  const floatv mantissa = asv(float, asv(int, x) - exponent * (1 << 23));
  const floatv z = (mantissa - 1) / (mantissa + 1), square = z * z;
  const floatv series = muladd(muladd(muladd(square, 1.0f / 7, 0.2f), square, 1.0f / 3), square, 1.0f);
  return muladd(z * series, 2 * M_LOG2E_F, convertv(float, exponent));
#endif
}

// Results in dB are no lower than `lowest`.
kernel void convertUnits(global const PIXEL* image, global float* result, long count, int span, int from,
                         int to, float lowest) {
  const long begin = (long)get_global_id(0) * span * LANES;
  const int width = clamp(count - begin, 0L, (long)span * LANES);
  for (int x = 0; x < width; x += LANES) {
    const floatv stored = loadClamped(image + begin, x, width);
    floatv value = stored;
    if (from != DECIBELS) value = greater(value, 0.0f);
    if (from == AMPLITUDE) value *= value;
    if (from == DECIBELS && to != DECIBELS) value = decay(lesser(value * (M_LN10_F / 10), 40.0f));
    if (from != DECIBELS && to == DECIBELS)
      value = octavesOf(greater(value, 1e-30f)) * (10 * M_LN2_F / M_LN10_F);
    if (to == DECIBELS) value = greater(value, lowest);
    if (to == AMPLITUDE) value = sqrt(value);
    storeClipped(float, isData(stored) ? value : NAN, result + begin, x, width);
  }
}
