// Multiplies each line of an image along one axis by a banded matrix. The image is `inner` × `length` × outer
// voxels, and the result `inner` × `count` × outer. Row i of the matrix begins at column rows[i].x, and its
// `taps` weights at rows[i].y.
//
// An item takes up to SPAN vectors along the inner axis. On a CPU, where that axis has one voxel, it takes a
// line.

#if LANES > 1
INLINE float dotProduct(global const PIXEL* values, global const float* weights, int count) {
  floatv sums = 0;
  int i = 0;
  for (; i + LANES <= count; i += LANES)
    sums = muladd(loadPixels(values + i), ((global const Loose_float*)(weights + i))->lanes, sums);
  const float4 quarters = sums.lo + sums.hi;
  float sum = (quarters.x + quarters.z) + (quarters.y + quarters.w);
  NO_UNROLL for (; i < count; ++i) sum += values[i] * weights[i];
  return sum;
}
#endif

kernel void resample(global const PIXEL* restrict image, int inner, int length, int count, uint items,
                     int taps, global const int2* restrict rows, global const float* restrict weights,
                     global float* restrict result) {
  const uint item = get_global_id(0);
  if (item >= items) return;
#if LANES > 1
  if (inner == 1) {
    for (int i = 0; i < count; ++i) {
      result[(long)item * count + i] =
          dotProduct(image + (long)item * length + rows[i].x, weights + rows[i].y, taps);
    }
    return;
  }
#endif
  // On a CPU, consecutive items take the same piece of consecutive lines, whose sources are then in the
  // cache.
  const uint pieces = (inner + SPAN * LANES - 1) / (SPAN * LANES), outer = item / (pieces * count),
             rest = item % (pieces * count);
  const int i = GPU_SHAPE ? rest / pieces : rest % count,
            begin = (GPU_SHAPE ? rest % pieces : rest / count) * SPAN * LANES;
  const int width = min(inner - begin, SPAN * LANES), vectors = SPAN == 1 ? 1 : (width + LANES - 1) / LANES;
  global const PIXEL* source = image + ((long)outer * length + rows[i].x) * inner + begin;
  global const float* row = weights + rows[i].y;
  floatv sums[SPAN];
  for (int v = 0; v < vectors; ++v) sums[v] = 0;
  for (int tap = 0; tap < taps; tap += 2) {
    const int next = min(tap + 1, taps - 1);
    const float weight = row[tap], nextWeight = next > tap ? row[next] : 0.0f;
    for (int v = 0; v < vectors; ++v) {
      const int x = max(min(v * LANES, width - LANES), 0);
      sums[v] = muladd(loadClamped(source + (long)next * inner, x, width), nextWeight,
                       muladd(loadClamped(source + (long)tap * inner, x, width), weight, sums[v]));
    }
  }
  global float* target = result + ((long)outer * count + i) * inner + begin;
  for (int v = 0; v < vectors; ++v)
    storeClipped(float, sums[v], target, max(min(v * LANES, width - LANES), 0), width);
}
