// From blurred backscatter in dB to the level set's inputs: `wet` is 1 where either band is below its
// threshold, and `chance` rises from 0 to 1 across the threshold, over twice `width` dB. `second` may be
// null.

kernel void weighWater(global const float* first, global const float* second, float firstThreshold,
                       float secondThreshold, float width, long count, int span, global float* chance,
                       global uchar* wet) {
  const long begin = (long)get_global_id(0) * span * LANES;
  const int length = clamp(count - begin, 0L, (long)span * LANES);
  for (int x = 0; x < length; x += LANES) {
    const floatv own = firstThreshold - loadClamped(first + begin, x, length);
    const floatv below =
        second ? greater(secondThreshold - loadClamped(second + begin, x, length), own) : own;
    const floatv share =
        nanUnless(isData(own), lesser(greater(muladd(below, 0.5f / width, 0.5f), 0.0f), 1.0f));
    storeClipped(float, share, chance + begin, x, length);
    storeClipped(uchar, convertv(uchar, convertv(int, ceil(greater(share - 0.5f, 0.0f)))), wet + begin, x,
                 length);
  }
}
