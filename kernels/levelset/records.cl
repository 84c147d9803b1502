// The records that the host and the kernels share. This file is both OpenCL C and C++.
//
// Lengths are in units of the finest spacing, and times in ticks.

enum {
  TICKS_PER_UNIT = 1 << 24,
  FAR_OUTSIDE =
      0,  // The two slots that hold a constant. Every tile away from the front points at one of them.
  FAR_INSIDE = 1,
  FIRST_SLOT = 2,
  FIRST_LAUNCH = 2,
  FULL_SPEED = 32766,  // The coefficient of P = 1 or g = 1. One more, either way, pins a voxel to that side.
  GUIDE_PARTS = 4,
  SOFT_VOXEL = 1024,  // The soft volume of a voxel that is wholly inside.
  LEVELS = 4095,      // Statistics add up intensities that are scaled to 0..LEVELS, so their sums are exact.
};
// The directory has these planes, each with one int for every tile.
enum {
  SLOT_PLANES = 0,  // For even and odd launches: the tile's slot.
  ROW_PLANES = 2,   // For even and odd launches: not 0 if it is awake. A CPU advances only these rows.
  STAMP_PLANE = 4,  // The latest launch for which it was awake.
  PLANES = 5,
};
// In place of a list of awake tiles, a CPU has a mark for each stretch of tiles: twice the launch for which
// one of them is awake, plus 1 once a thread has claimed it. The threads' tokens follow the two copies of the
// marks.
enum { STRETCH = 256, MOST_THREADS = 256, GATE_LAUNCH = 2 * MOST_THREADS };
// Slots are freed and settling is judged after each round. Rounds are short for the models that refit their
// statistics or let slow voxels creep.
enum { ROUND_STEPS = 32, SHORT_ROUND_STEPS = 16 };
enum { RUNNING, SETTLED, TIME_REACHED };
enum { FREE_VOXEL, KEEP_OUTSIDE, KEEP_INSIDE };

typedef struct {
  int size[3];
  int tiles[3];
  int tileStrides[3];  // Tiles are numbered along x, then along y and z in either order.
  int tileCount;
  float spacing[3];
  float inverseSquare[3];  // 1 / spacing², or 0 along an axis of one voxel.
  float band;              // φ is clipped at ±band.
} Grid;

typedef struct {
  int begin[3], end[3];
} Box;

// Where the image lies. Its planes, channel after channel, are divided among up to GUIDE_PARTS buffers.
typedef struct {
  int pixelType;  // In the order of PixelType.
  int channels;
  int planesPerPart;
  Box extent;                 // The part of the grid that it covers.
  float offset[GUIDE_PARTS];  // A channel's level is (intensity − offset) × scale.
  float scale[GUIDE_PARTS];
} GuideLayout;

// A coarse grid of statistics. The region model has one cell.
typedef struct {
  int edge[3];  // In voxels.
  int counts[3];
} CellLayout;

typedef struct {
  long timeLimit;                    // Negative: run until settled.
  long fixedStep;                    // Zero: adaptive.
  float lower, upper, perHalfWidth;  // The window.
  float edgeLevel, perEdgeWidth;     // g = 1 / (1 + exp((|edge| − edgeLevel) × perEdgeWidth))
  float balloon, attraction;         // The edge model's weights of P and A.
  float smoothness;
  float baseRate, ratePerPeak;  // 1 / dt joins the first and the second × the largest coefficient.
  // 1 / the stable step of one voxel of the edge model is at least ratePerSpeed × its speed, and g times the
  // sum of the others.
  float ratePerSpeed, motionRate, bendingRate;
  int creeps;     // Whether slow voxels move only in the first step of a round.
  int variances;  // Whether the region model uses them.
  // The speckle model's. nepersPerLevel is 0 for the region model; logBias is ln(mean) − mean(ln).
  float nepersPerLevel, logBias, leastContrast;
  float seedLevels[GUIDE_PARTS], tolerances[GUIDE_PARTS];  // What the local model starts from.
  Box box;
  int outsideSeeds;
  GuideLayout guide;
  CellLayout cells;
} Model;

// 1 / dt for two terms with these stable bounds of their own. Their sum would be needed only if the whole
// field followed the equation, and not just the two layers of voxels at the front.
static inline float jointRate(float a, float b) {
  return a > b ? a + 0.4f * b : b + 0.4f * a;
}

typedef struct {
  float centre[3];  // In voxels.
  float radius;
  int label;
} Ball;

// A tile that is to take in seeds or a start mask.
typedef struct {
  int tile;
  int firstBall, ballEnd;  // The seeds that come near it.
} Imprint;

// The state at the start of one launch. Launch n reads ring[n % 3], fills in the next and clears the third.
typedef struct {
  long time;
  long steps;
  long tileUpdates;
  int launch;
  int awake;        // How many tiles.
  int peak;         // The largest coefficient near the front.
  int takenBefore;  // Slots taken since the list of free ones was made: before the previous launch,
  int taken;        // and during it.
  int stepTicks;
} Control;

// A 64-bit sum that is made with 32-bit atomics.
typedef struct {
  unsigned int low, high;
} Sum;

typedef struct {
  Sum count;
  Sum levels[GUIDE_PARTS];
  Sum squares[GUIDE_PARTS];
} Moments;

// P = intercept + Σ (linear + quadratic × d) × d over the channels, where d = level − centre.
typedef struct {
  float intercept, centre[GUIDE_PARTS], linear[GUIDE_PARTS], quadratic[GUIDE_PARTS];
} Fit;

typedef struct {
  Fit fit;
  int touched;       // Whether the front has moved nearby since the fit was last checked.
  int fittedAt;      // The launch before which the fit last changed.
  Sum checkedCount;  // The voxels inside when the fit was last checked.
  Moments all, inside;
} Cell;

typedef struct {
  Control ring[3];
  long spanStart;  // When the span began over which settling is judged.
  Sum voxels;
  Sum moved;  // The soft volume that has changed sides in this span.
  int state;
  unsigned int gate;  // On a CPU: GATE_LAUNCH × the present launch + the threads that work on it.
  int freeCount, slotEnd;
  int surveyedAt, concludedAt;  // Launches.
  int foundFree, foundPeak;     // What a survey hands to its conclusion.
} Run;

typedef struct {
  int tile;   // Negative if the slot is free.
  int stale;  // Whether its coefficients are yet to be computed, or have no place to be kept.
  int peak;
  int takenFrom;  // The far slot that the tile had, until a survey has seen it; then negative.
  int soft, softAtSpanStart;
  int uniform;             // The far slot that equals the tile, or negative.
  int freeEntry;           // Slot i holds entry i of the list of free slots.
  unsigned int inside[8];  // One bit a voxel, as of the last survey.
} Slot;
