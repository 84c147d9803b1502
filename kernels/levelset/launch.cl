// What both shapes of the advance kernel do round their tiles: the clock, the time step and waking.
//
// A launch takes STEPS steps, so a tile reads a halo of that many voxels.

#define MARGIN_Z (TILE_Z > 1 ? STEPS : 0)
#define HALO_X (TILE_X + 2 * STEPS)
#define HALO_Y (TILE_Y + 2 * STEPS)
#define HALO_Z (TILE_Z + 2 * MARGIN_Z)
#define HALO_VOXELS (HALO_X * HALO_Y * HALO_Z)
#define MARGIN ((int3)(STEPS, STEPS, MARGIN_Z))

// Where the stencil finds a tile with its halo.
#if GPU_SHAPE
#define PHI_SPACE local
#define COEFFICIENT_SPACE local
#define PHI_ROW HALO_X
#else
#define PHI_SPACE private
#define COEFFICIENT_SPACE global
#define PHI_ROW 16
#endif

// PoCL takes vload apart and does not always put it together again. A packed vector is read in one piece.
typedef struct __attribute__((packed)) {
  floatv lanes;
} PackedFloats;
typedef struct __attribute__((packed)) {
  VECTOR(short) lanes;
} PackedShorts;
#if LANES > 1
#define loadPhi(at) (((PackedFloats*)(at))->lanes)
#define loadCoefficients(at) convert_int8(((global const PackedShorts*)(at))->lanes)
#else
#define loadPhi(at) (*(at))
#define loadCoefficients(at) ((int)*(at))
#endif

// Good to 12 bits, for positive values. PoCL's native_ functions are exact, and three times as slow.
#if !GPU_SHAPE && defined(__AVX__)
#define inverse(x) as_float8(__builtin_ia32_rcpps256(x))
#define inverseRoot(x) as_float8(__builtin_ia32_rsqrtps256(x))
#else
#define inverse(x) native_recip(x)
#define inverseRoot(x) native_rsqrt(x)
#endif
#define root(x) ((x) * inverseRoot((x) + 1e-20f))

#define PHI_PLANE (PHI_ROW * HALO_Y)

// Whether a tile's halo reaches beyond the image.
INLINE bool nearBorder(const Grid* grid, int3 origin) {
  const int3 end = origin + TILE_SIZE + MARGIN;
  return min(origin.x, origin.y) == 0 | origin.z<MARGIN_Z | end.x> grid->size[0] | end.y > grid->size[1] |
         end.z > grid->size[2];
}

#define ADVANCE_ARGUMENTS                                                                                   \
  int launch, int launches, int capacity, int keptSlots, global short *coefficients, global ushort *labels, \
      FIELD_ARGUMENTS, GUIDE_ARGUMENTS

typedef struct {
  float dt;
  float creep;  // The time that slow voxels cover: the coming round's in its first step, and otherwise 0.
} Pace;

typedef struct {
  int launch;
  int awake;
  int taken;
  int peak;
  Pace pace;
  global Control* next;
} Step;

// Tells whether the launch is to run; every work-item gets the same answer. It does not run once the run has
// stopped, or if the slots might not suffice, and then no later launch runs until the host has looked.
// The one `leader` winds the clock on.
INLINE bool beginStep(const Field* field, const Model* model, int launch, int capacity, bool leader,
                      Step* step) {
  global Run* run = field->run;
  const Control now = run->ring[launch % 3];
  const int taken = now.takenBefore + now.taken;
  const bool room =
      slotEnd(run, taken + now.awake) <= capacity || capacity >= field->grid.tileCount + FIRST_SLOT;
  if (now.launch != launch || run->state != RUNNING || now.time == model->timeLimit || !room) return false;

  const float rate =
      fmax(1.0f, jointRate(model->baseRate, model->ratePerPeak * (1.0f / FULL_SPEED) * now.peak));
  long ticks = model->fixedStep > 0 ? model->fixedStep : max(1, (int)(TICKS_PER_UNIT / rate));
  const long left = model->timeLimit < 0 ? LONG_MAX - STEPS : model->timeLimit - now.time;
  ticks = min(ticks, (left + STEPS - 1) / STEPS);
  Pace pace = {ticks * (1.0f / TICKS_PER_UNIT), 0};
#ifdef EDGE_MODEL
  if (launch == run->concludedAt) pace.creep = min(SHORT_ROUND_STEPS * ticks, left) * (1.0f / TICKS_PER_UNIT);
#endif
  *step = (Step){launch, now.awake, taken, now.peak, pace, &run->ring[(launch + 1) % 3]};
  if (leader) {
    global Control *next = step->next, *afterNext = &run->ring[(launch + 2) % 3];
    next->launch = launch + 1;
    next->time = now.time + min(ticks * STEPS, left);
    next->steps = now.steps + (now.awake > 0 ? STEPS : 0);
    next->tileUpdates = now.tileUpdates + now.awake * STEPS;
    next->stepTicks = ticks;
    next->takenBefore = taken;
    atomic_max(&next->peak, now.peak);
    afterNext->awake = afterNext->peak = afterNext->taken = 0;
  }
  return true;
}

#if COMPETING
// Gives a voxel that has just come inside the label of its deepest neighbour. That one was inside before, so
// nothing writes its label in this launch.
static void inheritLabel(PHI_SPACE const float* phi, global ushort* labels, const Grid* grid, int3 voxel) {
  const int phiStrides[] = {1, PHI_ROW, PHI_PLANE};
  const long strides[] = {1, grid->size[0], (long)grid->size[0] * grid->size[1]};
  global ushort* own = labels + voxelOffset(grid, voxel);
  float deepest = 0;
  ushort label = 0;
  for (int axis = 0; axis < (TILE_Z > 1 ? 3 : 2); ++axis) {
    for (int side = -1; side <= 1; side += 2) {
      if (phi[side * phiStrides[axis]] >= deepest) continue;
      deepest = phi[side * phiStrides[axis]];
      label = own[side * strides[axis]];
    }
  }
  *own = label;
}
#endif
