// Sampling an image between its pixels, and rows of eight values.

#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

typedef struct {
  float xx, xy, x, yx, yy, y;
} Affine;

INLINE float2 placed(Affine place, float x, float y) {
  return (float2)(place.xx * x + place.xy * y + place.x, place.yx * x + place.yy * y + place.y);
}

// NaN beyond the image.
INLINE float interpolated(global const float* image, int2 size, float2 at) {
  if (!(at.x >= 0 && at.y >= 0 && at.x < size.x - 1 && at.y < size.y - 1)) return NAN;
  const int left = at.x, top = at.y;
  const float right = at.x - left, below = at.y - top;
  image += top * size.x + left;
  const float upper = image[0] + right * (image[1] - image[0]);
  return upper + below * (image[size.x] + right * (image[size.x + 1] - image[size.x]) - upper);
}

#if GPU_SHAPE
#define eightAt(pointer) vload8(0, pointer)
#else
// PoCL builds vload8() from scalars, and does not always put them together again.
typedef struct __attribute__((packed, aligned(4))) {
  float8 values;
} LooseEight;
#define eightAt(pointer) (((global const LooseEight*)(pointer))->values)
#endif

INLINE float sumOfEight(float8 values) {
  const float4 pairs = values.lo + values.hi;
  return pairs.x + pairs.y + pairs.z + pairs.w;
}
