// The size of the second difference along both axes of a slice, scaled so that for white noise it has the
// noise's deviation. Smooth shading and edges along an axis give 0. A flat window, such as a masked
// background, and one that lacks data say nothing about noise and give NaN.

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  floatv sum = 0, variation = 0;
  UNROLL for (int dy = -1; dy <= 1; ++dy) {
    UNROLL for (int dx = -1; dx <= 1; ++dx) {
      const floatv difference = at(w, dx, dy, 0) - at(w, 0, 0, 0);
      sum = muladd(difference, (dx ? 1.0f : -2.0f) * (dy ? 1.0f : -2.0f), sum);
      variation += absolute(difference);
    }
  }
  return variation > 0 ? absolute(sum) * (1.0f / 6) : NAN;
}
