// The sparse field.
//
// The grid is cut into tiles of TILE_X × TILE_Y × TILE_Z voxels. A tile near the front owns a slot, with two
// copies of φ and the coefficients of its voxels and their halo. Launch n reads copy n % 2 and writes the
// other. On a very large front, the later slots compute their coefficients at each step instead. The
// directory has the same two copies, so that a tile can take a slot while its neighbours read it.

#define TILE_VOXELS (TILE_X * TILE_Y * TILE_Z)
#define PINNED_DEPTH 0.25f  // The front stays this far from a pinned voxel's centre.

#define FIELD_ARGUMENTS                                                                                 \
  global Run *run, global int *directory, global int *lists, global Slot *slots, global float *evenPhi, \
      global float *oddPhi, Grid grid
#define FIELD {run, directory, lists, slots, evenPhi, oddPhi, grid}

typedef struct {
  global Run* run;
  global int* directory;
  global int* lists;
  global Slot* slots;
  global float *evenPhi, *oddPhi;
  Grid grid;
} Field;

// Unlike fmin and fmax, these are one instruction on a CPU.
#if GPU_SHAPE
#define least(a, b) fmin(a, b)
#define most(a, b) fmax(a, b)
#elif defined(__AVX__)
INLINE floatv least(floatv a, floatv b) {
  return as_float8(__builtin_ia32_minps256(a, b));
}
INLINE floatv most(floatv a, floatv b) {
  return as_float8(__builtin_ia32_maxps256(a, b));
}
#else
INLINE floatv least(floatv a, floatv b) {
  return a < b ? a : b;
}
INLINE floatv most(floatv a, floatv b) {
  return a > b ? a : b;
}
#endif

INLINE global int* directoryOf(const Field* field, int launch) {
  return field->directory + (SLOT_PLANES + (launch & 1)) * field->grid.tileCount;
}
INLINE global int* awakeRowsOf(const Field* field, int launch) {
  return field->directory + (ROW_PLANES + (launch & 1)) * field->grid.tileCount;
}
INLINE global int* stampsOf(const Field* field) {
  return field->directory + STAMP_PLANE * field->grid.tileCount;
}
INLINE int listLength(const Field* field) {
  return GPU_SHAPE ? field->grid.tileCount : (field->grid.tileCount + STRETCH - 1) / STRETCH;
}
INLINE global int* listOf(const Field* field, int launch) {
  return field->lists + (launch & 1) * listLength(field);
}
INLINE global float* phiOf(const Field* field, int launch, int slot) {
  return (launch & 1 ? field->oddPhi : field->evenPhi) + (long)slot * TILE_VOXELS;
}

INLINE int3 vectorOf(const int values[3]) {
  return (int3)(values[0], values[1], values[2]);
}
INLINE int3 unflatten(uint index, uint width, uint height) {
  const uint row = index / width;
  return (int3)(index - row * width, row % height, row / height);
}
INLINE int3 tilePosition(const Grid* grid, int tile) {
  const bool zFirst = grid->tileStrides[2] < grid->tileStrides[1];
  const int3 digits = unflatten(tile, grid->tiles[0], zFirst ? grid->tiles[2] : grid->tiles[1]);
  return zFirst ? digits.xzy : digits;
}
INLINE int tileAt(const Grid* grid, int3 position) {
  return position.x + grid->tileStrides[1] * position.y + grid->tileStrides[2] * position.z;
}
#define TILE_SIZE ((int3)(TILE_X, TILE_Y, TILE_Z))
INLINE long voxelOffset(const Grid* grid, int3 voxel) {
  return voxel.x + (long)grid->size[0] * (voxel.y + (long)grid->size[1] * voxel.z);
}
// Which of the voxels from `first` on along x lie in the image.
INLINE intv inImage(const Grid* grid, int3 first) {
  return first.x + LANE_INDEX < (first.y < grid->size[1] && first.z < grid->size[2] ? grid->size[0] : 0);
}

// The state between launches.
INLINE global Control* currentControl(global Run* run) {
  const int latest = max(run->ring[0].launch, max(run->ring[1].launch, run->ring[2].launch));
  return &run->ring[latest % 3];
}

// Those of the kernels that run between launches.
#define SURVEY_ARGUMENTS int roundEnd, int imprinted, FIELD_ARGUMENTS, GUIDE_ARGUMENTS

INLINE bool endsRound(global const Run* run, global const Control* now, int roundEnd) {
  return now->launch == roundEnd && run->concludedAt != roundEnd && run->state == RUNNING;
}

// One more than the highest slot in use, once `taken` have been taken.
INLINE int slotEnd(global const Run* run, int taken) {
  return run->slotEnd + max(0, taken - run->freeCount);
}

// Gives a tile the `order`th slot that is taken since the list of free ones was made.
INLINE int takeSlot(const Field* field, int order, int tile, int farSlot) {
  const int freeCount = field->run->freeCount;
  const int slot =
      order < freeCount ? field->slots[order].freeEntry : field->run->slotEnd + order - freeCount;
  global Slot* record = &field->slots[slot];
  record->tile = tile;
  record->stale = 1;
  record->peak = 0;
  record->takenFrom = farSlot;
  return slot;
}

// Row (y, z) of a tile is bit y + 8 z.
#define ALL_ROWS (TILE_Z > 1 ? 0x0f0f0f0f : 0xff)

// Wakes rows of a tile for a launch, and tells whether the caller is the one to put it on the list.
INLINE bool wakeRows(const Field* field, int tile, int launch, int rows) {
  return atomic_or(awakeRowsOf(field, launch) + tile, rows) == 0;
}

INLINE void putOnList(const Field* field, int tile, int launch, int entry) {
#if GPU_SHAPE
  listOf(field, launch)[entry] = tile;
#else
  // Writing a mark that is set already would take its cache line from the other cores.
  global int* mark = listOf(field, launch) + tile / STRETCH;
  if (*mark != 2 * launch) *mark = 2 * launch;
#endif
  stampsOf(field)[tile] = launch;
}

INLINE int sumOfLanes(intv values) {
  int lanes[LANES], sum = 0;
  storev(values, lanes);
  for (int lane = 0; lane < LANES; ++lane) sum += lanes[lane];
  return sum;
}

INLINE void addToSum(global Sum* sum, long amount) {
  if (amount == 0) return;
  const uint low = (uint)amount;
  const uint high = (uint)(amount >> 32) + (atomic_add(&sum->low, low) > ~low);
  if (high != 0) atomic_add(&sum->high, high);
}
INLINE long valueOf(Sum sum) {
  return upsample((int)sum.high, sum.low);
}
