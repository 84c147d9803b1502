// Multiplies each line of an image along one axis by a banded matrix. The image is `inner` × `length` × outer
// voxels, and the result `inner` × `count` × outer. Row i of the matrix has `taps` weights, from column
// first[i].
//
// An item takes up to `span` vectors along the inner axis, or, where that has one voxel, one result.

kernel void resample(global const PIXEL* restrict image, int inner, int length, int count, long items,
                     int span, int taps, global const int* restrict first,
                     global const float* restrict weights, global float* restrict result) {
  const long item = get_global_id(0);
  if (item >= items) return;
  const int pieces = (inner + span * LANES - 1) / (span * LANES);
  const long line = item / pieces, outer = line / count;
  const int begin = (item - line * pieces) * span * LANES, i = line - outer * count;
  global const PIXEL* source = image + (outer * length + first[i]) * inner;
  global const float* row = weights + (long)i * taps;
  if (LANES > 1 && inner == 1) {
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) sum += source[tap] * row[tap];
    result[line] = sum;
    return;
  }
  for (int x = begin; x < min(begin + span * LANES, inner); x += LANES) {
    floatv sum = 0;
    for (int tap = 0; tap < taps; ++tap)
      sum = muladd(loadClamped(source + (long)tap * inner, x, inner), row[tap], sum);
    storeClipped(float, sum, result + line * inner, x, inner);
  }
}
