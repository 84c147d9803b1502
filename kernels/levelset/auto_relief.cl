// The auto model's work on a crop: from intensities to a relief, and from the kept cells to a speed.
// There is a work-item for each cell, or in makeSpeed for each voxel.

typedef struct {
  int crop[3];     // Voxels.
  int cells[3];    // With the rim.
  int stride[3];   // Voxels a cell.
  int rim[3];      // Cells on each side: 1, or 0 along a flat axis.
  int blurred[3];  // The size of the blurred image,
  int corner[3];   // and where the crop begins in it.
  float lower, typical, upper;
  float perCell;  // 1 over the finest cell's length.
} Layout;

#define TRIPLE(values) ((int3)(values[0], values[1], values[2]))
#define HERE ((int3)(get_global_id(0), get_global_id(1), get_global_id(2)))
#define OFFSET(at, size) ((at).x + size[0] * ((at).y + (long)size[1] * (at).z))

INLINE bool onRim(const Layout* layout, int3 cell) {
  const int3 beyond = cell < TRIPLE(layout->rim) | cell >= TRIPLE(layout->cells) - TRIPLE(layout->rim);
  return (beyond.x | beyond.y | beyond.z) != 0;
}

// The voxel of the crop that stands for a cell.
INLINE int3 voxelOf(const Layout* layout, int3 cell) {
  const int3 middle = (cell - TRIPLE(layout->rim)) * TRIPLE(layout->stride) + (TRIPLE(layout->stride) >> 1);
  return clamp(middle, (int3)0, TRIPLE(layout->crop) - 1);
}

INLINE float valueAt(global const float* blurred, const Layout* layout, int3 voxel) {
  const int3 at = voxel + TRIPLE(layout->corner);
  return blurred[OFFSET(at, layout->blurred)];
}

// 0 at the typical intensity and 1 at either threshold. Not below 1 where there is no data.
INLINE float strangeness(const Layout* layout, float value) {
  const float threshold = value < layout->typical ? layout->lower : layout->upper;
  return fabs(value - layout->typical) / (fabs(threshold - layout->typical) + FLT_MIN);
}

// 1 on the rim, beyond the window and under the barrier, which may be null.
kernel void markGaps(global const float* blurred, global const uchar* barred, Layout layout,
                     global uchar* gaps) {
  const int3 cell = HERE;
  if (cell.x >= layout.cells[0]) return;
  const int3 voxel = voxelOf(&layout, cell);
  const bool fits = strangeness(&layout, valueAt(blurred, &layout, voxel)) < 1;
  gaps[OFFSET(cell, layout.cells)] =
      !fits || onRim(&layout, cell) || (barred && barred[OFFSET(voxel, layout.crop)]);
}

// The rim counts as inside, so that the crop's sides are no edge to measure depth from.
kernel void fillHoles(global const uint* gaps, global const uchar* filled, Layout layout,
                      global uchar* mask) {
  const int3 cell = HERE;
  if (cell.x >= layout.cells[0]) return;
  const long offset = OFFSET(cell, layout.cells);
  mask[offset] = filled[gaps[offset]] | onRim(&layout, cell);
}

kernel void stampCells(global const int* offsets, int count, global uchar* mask) {
  if (get_global_id(0) < count) mask[offsets[get_global_id(0)]] = 1;
}

// A faint edge that the window lets through still dents the relief.
kernel void raiseRelief(global const float* blurred, global const float* depths, global const uchar* gaps,
                        Layout layout, global uint* spots) {
  const int3 cell = HERE;
  if (cell.x >= layout.cells[0]) return;
  const long offset = OFFSET(cell, layout.cells);
  const float depth = onRim(&layout, cell) ? 0 : depths[offset] * layout.perCell;
  const float value = valueAt(blurred, &layout, voxelOf(&layout, cell));
  const float dent = 0.5f * (gaps[offset] ? 1 : strangeness(&layout, value));
  const float height = depth * (1 - dent) * HEIGHT_STEPS;
  const float narrower = fmin(layout.typical - layout.lower, layout.upper - layout.typical) + FLT_MIN;
  const float tone = gaps[offset] ? 0 : clamp((value - layout.typical) / narrower, -8.0f, 8.0f) * TONE_STEPS;
  spots[offset] = (height < 65535 ? (uint)height : 65535) | (uint)(int)tone << 16;
}

// The window's own speed places the surface between voxels. The front runs at full speed through holes and
// the interior, and is pushed out of what was cut off.
kernel void makeSpeed(global const float* blurred, global const uchar* gaps, global const float* depths,
                      global const uchar* kept, Layout layout, global float* speeds) {
  const int3 voxel = HERE;
  if (voxel.x >= layout.crop[0]) return;
  int3 cell = voxel;
  if (layout.stride[0] * layout.stride[1] * layout.stride[2] > 1) cell /= TRIPLE(layout.stride);
  cell += TRIPLE(layout.rim);
  const long offset = OFFSET(cell, layout.cells);
  const float value = valueAt(blurred, &layout, voxel), depth = depths[offset] * layout.perCell;
  const float fit = clamp(3 * (1 - strangeness(&layout, value)), -1.0f, 1.0f);
  const float inside = gaps[offset] || depth > 1.5f ? 1 : fit;
  speeds[OFFSET(voxel, layout.crop)] = (kept[offset] ? inside : depth > 0 ? -1 : fit) + (value - value);
}
