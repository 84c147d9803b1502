// A field holds one short a pixel: a log-ratio times UNIT, or NO_DATA. Its lowest bit is set where the pixel
// is bright enough to count in statistics.
//
// Rows are `pitch` apart, a multiple of 32. At least one column and BORDER rows of NO_DATA surround the
// image, so kernels take the field as one long row and read neighbours without checks. A group of GROUP
// work-items (1 on a CPU) takes SPAN consecutive pixels.

typedef struct {
  int width, height, pitch;
} Field;

LOOSE(short, Loose_short)
LOOSE(int, Loose_int)
#define at(type, pointer) (((global JOIN(Loose_, type)*)(pointer))->lanes)
#define levelsAt(pointer) convertv(int, at(short, pointer))

#define FOR_EACH_PIXEL(i, field)                                             \
  for (int first_ = BORDER * field.pitch + get_group_id(0) * SPAN,           \
           end_ = min(first_ + SPAN, (BORDER + field.height) * field.pitch), \
           i = first_ + get_local_id(0) * LANES;                             \
       i < end_; i += GROUP * LANES)

// The columns of a row that a work-item of a two-dimensional launch takes: one on a GPU, else all.
#if GPU_SHAPE
#define FOR_EACH_COLUMN(x, width) for (int x = get_global_id(0), once_ = 1; once_ && x < (width); once_ = 0)
#else
#define FOR_EACH_COLUMN(x, width) for (int x = 0; x < (width); x += LANES)
#endif

INLINE floatv clamped(floatv value, float limit) {
  return lesser(greater(value, -limit), limit);
}
