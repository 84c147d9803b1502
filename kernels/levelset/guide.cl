// Reading the image that drives the front. Coordinates beyond the image repeat its border.

#define GUIDE_ARGUMENTS                                                                            \
  global const uchar *part0, global const uchar *part1, global const uchar *part2,                 \
      global const uchar *part3, global const uchar *constraints, global const Ball *outsideSeeds, \
      global Cell *cells, Model model
#define GUIDE {part0, part1, part2, part3, constraints, outsideSeeds, cells, model}

typedef struct {
  global const uchar *part0, *part1, *part2, *part3;
  global const uchar*
      constraints;  // Null, or one of FREE_VOXEL, KEEP_OUTSIDE and KEEP_INSIDE for each voxel.
  global const Ball* outsideSeeds;
  global Cell* cells;
  Model model;
} Guide;

#define FLOAT_PIXELS 6

// The values from x on in the row that starts at element `row`.
INLINE floatv loadRow(global const uchar* data, int pixelType, long row, int x, int width) {
#define LOAD(type)                                                                                \
  {                                                                                               \
    global const type* values = (global const type*)data + row;                                   \
    if (LANES > 1 && x >= 0 && x + LANES <= width) return convertv(float, loadv(values + x));     \
    float lanes[LANES];                                                                           \
    for (int lane = 0; lane < LANES; ++lane) lanes[lane] = values[clamp(x + lane, 0, width - 1)]; \
    return loadv(lanes);                                                                          \
  }
  if (pixelType == 0) LOAD(uchar)
  if (pixelType == 1) LOAD(char)
  if (pixelType == 2) LOAD(ushort)
  if (pixelType == 3) LOAD(short)
  if (pixelType == 4) LOAD(uint)
  if (pixelType == 5) LOAD(int)
  LOAD(float)
#undef LOAD
}

INLINE floatv intensities(const Guide* guide, int channel, int3 first) {
  const GuideLayout* layout = &guide->model.guide;
  const int3 begin = vectorOf(layout->extent.begin), size = vectorOf(layout->extent.end) - begin;
  const int y = clamp(first.y - begin.y, 0, size.y - 1);
  int plane = clamp(first.z - begin.z, 0, size.z - 1) + channel * size.z;
  global const uchar* part = guide->part0;
  if (plane >= layout->planesPerPart) {
    const int index = plane / layout->planesPerPart;
    part = index == 1 ? guide->part1 : index == 2 ? guide->part2 : guide->part3;
    plane -= index * layout->planesPerPart;
  }
  return loadRow(part, layout->pixelType, size.x * (y + (long)size.y * plane), first.x - begin.x, size.x);
}

INLINE intv hasData(const Guide* guide, int3 first) {
  floatv zero = 0;
  for (int channel = 0; channel < guide->model.guide.channels; ++channel)
    zero *= intensities(guide, channel, first);
  return zero == 0;
}

// Intensities on the scale of the statistics. No data stays NaN.
INLINE floatv levels(const Guide* guide, int channel, int3 first) {
  const floatv value = intensities(guide, channel, first);
  const floatv level = (value - guide->model.guide.offset[channel]) * guide->model.guide.scale[channel];
  return (level < 0 ? (floatv)0 : (level > (float)LEVELS) ? (floatv)LEVELS : level) + (value - value);
}

INLINE intv inBox(const Box* box, intv x, int y, int z) {
  const bool row = y >= box->begin[1] && y < box->end[1] && z >= box->begin[2] && z < box->end[2];
  return x >= box->begin[0] && x < (row ? box->end[0] : 0);
}

// The signed distance from a ball's surface.
INLINE floatv fromBall(const Grid* grid, Ball ball, intv x, int y, int z) {
  const floatv dx = (convertv(float, x) - ball.centre[0]) * grid->spacing[0];
  const float dy = (y - ball.centre[1]) * grid->spacing[1], dz = (z - ball.centre[2]) * grid->spacing[2];
  return sqrt(dx * dx + (dy * dy + dz * dz)) - ball.radius;
}

// FREE_VOXEL, KEEP_OUTSIDE or KEEP_INSIDE. y and z must lie in the image.
INLINE intv constraintsAt(const Guide* guide, const Grid* grid, int3 first) {
  const intv x = clamp(first.x + LANE_INDEX, (intv)0, (intv)(grid->size[0] - 1));
  intv rule = FREE_VOXEL;
  if (guide->constraints) {
    const long row = voxelOffset(grid, (int3)(0, first.yz));
    rule = convertv(int, loadRow(guide->constraints, 0, row, first.x, grid->size[0]));
  }
  for (int seed = 0; seed < guide->model.outsideSeeds; ++seed) {
    rule = fromBall(grid, guide->outsideSeeds[seed], x, first.y, first.z) < 0 ? KEEP_OUTSIDE : rule;
  }
  // Oclgrind miscomputes what the compiler makes of ?: between 0 and 1.
  return select((intv)KEEP_OUTSIDE, rule, inBox(&guide->model.box, x, first.y, first.z));
}
