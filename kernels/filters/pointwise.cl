// Sets each voxel of `result` to EXPRESSION of that voxel of up to three images: a, of type PIXEL, b and c.
// An item takes SPAN consecutive vectors.

kernel void pointwise(global const PIXEL* first, global const float* second, global const float* third,
                      long count, global float* result) {
  const long begin = (long)get_global_id(0) * SPAN * LANES;
  const int width = clamp(count - begin, 0L, (long)SPAN * LANES);
  for (int x = 0; x < width; x += LANES) {
    const floatv a = loadClamped(first + begin, x, width);
#if INPUTS > 1
    const floatv b = loadClamped(second + begin, x, width);
#endif
#if INPUTS > 2
    const floatv c = loadClamped(third + begin, x, width);
#endif
    const floatv value = EXPRESSION;
    storeClipped(float, value, result + begin, x, width);
  }
}
