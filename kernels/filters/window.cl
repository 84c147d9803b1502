// The neighbourhood of a voxel: REACH voxels each way in a slice and REACH_Z across slices.
//
// If STAGED, it is read from a ring of slices of the tile in local memory, which hold floats and their own
// borders. If not (GPU shape only), straight from the image. Beyond the image the border repeats, or with
// ZERO_BORDER there is 0.

#define PLANES (2 * REACH_Z + 1)
#define PAD (LANES == 1 ? REACH : LANES)
#define PITCH (TILE_LIMIT + 2 * PAD)

typedef struct {
  Grid grid;
  int x, y, z;
#if STAGED
  local const float* centre;  // In the ring's first plane.
  int planeSize;
  int oldest;  // The plane that holds slice z - REACH_Z.
#else
  global const PIXEL* image;
#endif
} Window;

// What the host passes to a stencil.
typedef struct {
  float values[4];
} Settings;

INLINE global const PIXEL* sliceAt(global const PIXEL* image, Grid grid, int z) {
  return image + (long)clamp(z, 0, grid.depth - 1) * (grid.width * grid.height);
}

INLINE bool readsZero(Grid grid, int x, int y, int z) {
#ifdef ZERO_BORDER
  return (uint)x >= grid.width || (uint)y >= grid.height || (REACH_Z && (uint)z >= grid.depth);
#else
  return false;
#endif
}

INLINE float voxelAt(global const PIXEL* image, Grid grid, int x, int y, int z) {
  const uint offset = clamp(y, 0, grid.height - 1) * grid.width + clamp(x, 0, grid.width - 1);
  const float value = sliceAt(image, grid, z)[offset];
  return readsZero(grid, x, y, z) ? 0.0f : value;
}

INLINE int wrapPlane(int plane) {
  return PLANES == 1 ? 0 : plane >= PLANES ? plane - PLANES : plane;
}

// The value as it is stored, perhaps no data.
INLINE floatv at(Window w, int dx, int dy, int dz) {
#if STAGED
  return localv(w.centre + wrapPlane(w.oldest + REACH_Z + dz) * w.planeSize + dy * PITCH + dx);
#else
  return voxelAt(w.image, w.grid, w.x + dx, w.y + dy, w.z + dz);
#endif
}

// A neighbour without data reads as the centre, so that it adds nothing to a difference.
INLINE floatv near(Window w, int dx, int dy, int dz) {
  const floatv value = at(w, dx, dy, dz);
#if GAPS
  return isData(value) ? value : at(w, 0, 0, 0);
#else
  return value;
#endif
}

// The neighbour `steps` along an axis and `otherSteps` along another.
INLINE floatv across(Window w, int axis, int steps, int other, int otherSteps) {
#define OFFSET(a) ((axis == a) * steps + (other == a) * otherSteps)
  return near(w, OFFSET(0), OFFSET(1), OFFSET(2));
#undef OFFSET
}

INLINE floatv along(Window w, int axis, int steps) {
  return across(w, axis, steps, axis, 0);
}

INLINE Window rowsBelow(Window w, int rows) {
  w.y += rows;
#if STAGED
  w.centre += rows * PITCH;
#endif
  return w;
}

#define AXES (REACH_Z ? 3 : 2)
#define EACH_AXIS(axis) UNROLL for (int axis = 0; axis < AXES; ++axis)
