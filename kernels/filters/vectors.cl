// Arithmetic and row access over floatv, for every filter. PIXEL is the input's type; GAPS says whether it
// can hold no-data values.
//
// Products are only fused where the source says so. A compiler that chose for itself would choose differently
// for each launch shape, and tuning would change the last bit of results.
#pragma OPENCL FP_CONTRACT OFF

#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define asv(type, value) JOIN(as_, VECTOR(type))(value)

#if GPU_SHAPE
#define muladd fma
#define lesser fmin
#define greater fmax
#else
// Fused where the processor can; fma() would be emulated where it cannot.
INLINE floatv muladd(floatv a, floatv b, floatv c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}
// One instruction each, unlike fmin() and fmax(). They give `b` if either is NaN.
INLINE floatv lesser(floatv a, floatv b) {
  return a < b ? a : b;
}
INLINE floatv greater(floatv a, floatv b) {
  return a > b ? a : b;
}
#endif

#if GPU_SHAPE
#define absolute fabs
#else
INLINE floatv absolute(floatv value) {
  return asv(float, asv(int, value) & 0x7fffffff);
}
#endif

// A vector at any address. PoCL builds vload() from scalars, and does not always put them together again.
#define LOOSE(type, name)                                         \
  typedef struct __attribute__((packed, aligned(sizeof(type)))) { \
    VECTOR(type) lanes;                                           \
  } name;
LOOSE(float, Loose_float)
LOOSE(uchar, Loose_uchar)
LOOSE(PIXEL, LoosePixels)
#define localv(pointer) (((local Loose_float*)(pointer))->lanes)
#define loadPixels(pointer) convertv(float, ((global const LoosePixels*)(pointer))->lanes)

#if LANES == 8 && defined(__AVX__)
#define anyLane(condition) \
  (__builtin_ia32_movmskps256(as_float8(condition)) != 0)  // any() tests lane by lane.
#elif LANES == 16 && defined(__AVX__)
#define anyLane(condition) anyOf16(condition)
INLINE bool anyOf16(int16 condition) {
  return __builtin_ia32_movmskps256(as_float8(condition.lo | condition.hi)) != 0;
}
#else
#define anyLane anyv
#endif

INLINE intv isData(floatv value) {
  return absolute(value) < INFINITY;
}

// PoCL 6 aborts on some scalar branches that give NaN.
#if GPU_SHAPE && defined(POCL_DEVICE_ADDRESS_BITS)
#define nanUnless(condition, value) select(NAN, value, condition)
#else
#define nanUnless(condition, value) ((condition) ? (value) : NAN)
#endif

// e^x for x ≤ 0, to a few units in the last place. Calls to a CPU driver's exp() cost several times as much.
INLINE floatv decay(floatv x) {
  const float rounder = 12582912.0f;  // Adding 1.5 · 2^23 leaves the nearest integer in the low bits.
  const floatv power = greater(x, -60.0f) * M_LOG2E_F, whole = power + rounder;
  const floatv rest = (power - (whole - rounder)) * M_LN2_F;
  floatv series = muladd(rest, 1.0f / 720, 1.0f / 120);
  series = muladd(muladd(muladd(series, rest, 1.0f / 24), rest, 1.0f / 6), rest, 0.5f);
  series = muladd(muladd(series, rest, 1.0f), rest, 1.0f);
  return asv(float, asv(uint, series) + (asv(uint, whole) << 23));
}

// The voxels of a row from x on, the border repeated.
INLINE floatv loadClamped(global const PIXEL* row, int x, int width) {
#if LANES == 1
  return row[clamp(x, 0, width - 1)];
#else
  if (x >= 0 && x + LANES <= width) return loadPixels(row + x);
  float values[LANES];
  NO_UNROLL for (int lane = 0; lane < LANES; ++lane) values[lane] = row[clamp(x + lane, 0, width - 1)];
  return loadv(values);
#endif
}

// Stores the lanes that fall before the row's end.
#define storeClipped(type, value, row, x, width)                                    \
  do {                                                                              \
    if ((x) + LANES <= (width)) {                                                   \
      ((global JOIN(Loose_, type)*)((row) + (x)))->lanes = (value);                 \
    } else if (LANES > 1) {                                                         \
      type lanes_[LANES];                                                           \
      storev(value, lanes_);                                                        \
      NO_UNROLL for (int i_ = (x); i_ < (width); ++i_)(row)[i_] = lanes_[i_ - (x)]; \
    }                                                                               \
  } while (0)
