// The vector type that lets one source serve GPUs and CPUs. Every program starts with this file.
//
// LANES is 1 on a GPU, where neighbouring work-items take neighbouring voxels, and 8 or 16 on a CPU, where
// one work-item takes that many voxels of a row. A comparison gives 1 on scalars and -1 on vectors, so use
// its result only in `?:`, select() and the logical operators.

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define INLINE static inline __attribute__((always_inline))

#if LANES == 1
#define VECTOR(type) type
#define loadv(pointer) (*(pointer))
#define storev(value, pointer) (*(pointer) = (value))
#define anyv(condition) ((condition) != 0)
#define LANE_INDEX 0
#else
#define VECTOR(type) JOIN(type, LANES)
#define loadv(pointer) JOIN(vload, LANES)(0, pointer)
#define storev(value, pointer) JOIN(vstore, LANES)(value, 0, pointer)
#define anyv(condition) any(condition)
#if LANES == 8
#define LANE_INDEX ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define LANE_INDEX ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif
#endif

typedef VECTOR(float) floatv;
typedef VECTOR(int) intv;
#define convertv(type, value) JOIN(convert_, VECTOR(type))(value)

// Asks a CPU for the cache line at an address, which may lie beyond any buffer, since PoCL ignores
// prefetch(). A `nearness` of 3 brings it into the first cache, and 2 into the second.
#if !GPU_SHAPE && defined(__x86_64__)
#define prefetchLine(pointer, nearness) __builtin_prefetch((const void*)(size_t)(pointer), 0, nearness)
#else
#define prefetchLine(pointer, nearness)
#endif
