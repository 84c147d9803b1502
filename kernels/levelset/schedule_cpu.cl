// How a CPU's threads share the awake tiles. The result does not depend on who advances what.
//
// Waking a thread takes as long as advancing fifty tiles, so one call of the kernel stands for many launches.
// Threads join the present launch, and the last to leave it opens the next. None depends on another being
// scheduled: any one of them can do all the work.
//
// A tile that moves to another core costs half as much again as advancing it. So each thread starts at the
// same place in the front at every launch, and claims one stretch of tiles after another until none is left.

#ifdef __x86_64__
#define fence() __sync_synchronize()
#define relax() __builtin_ia32_pause()
#elif defined(__aarch64__)
#define fence() __sync_synchronize()
#define relax() __builtin_arm_yield()
#else
#define fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#define relax()
#endif
// After about half a millisecond a waiting thread gives up its core, which the others may be waiting for.
#define PATIENCE 25000

// Joins the present launch if it is one of `count` from `first`, and returns it; otherwise −1.
INLINE int joinLaunch(global Run* run, int first, int count, bool* leads) {
  for (;;) {
    const uint gate = *(volatile global uint*)&run->gate;
    const uint past = (gate - (uint)first * GATE_LAUNCH) / GATE_LAUNCH;
    if (past >= count) return -1;
    if (atomic_cmpxchg(&run->gate, gate, gate + 1) != gate) continue;
    fence();
    *leads = gate % GATE_LAUNCH == 0;
    return first + past;
  }
}

// Leaves a launch whose stretches are all claimed, and tells whether the next one opened in good time.
INLINE bool leaveLaunch(global Run* run) {
  volatile global uint* gate = &run->gate;
  fence();
  uint seen;
  do {
    seen = *gate;
  } while (atomic_cmpxchg(gate, seen, seen - 1 + (seen % GATE_LAUNCH == 1 ? GATE_LAUNCH : 0)) != seen);
  for (int turn = 0; turn < PATIENCE; ++turn) {
    if (*gate / GATE_LAUNCH != seen / GATE_LAUNCH) return true;
    relax();
  }
  return false;
}

// A number that stays with the thread. A driver hands work-items to any thread, but each has its own stack.
INLINE int threadNumber(const Field* field, const void* onStack) {
  global int* tokens = field->lists + 2 * listLength(field);
  const int token = (int)((size_t)onStack >> 12) | 1;
  for (int number = 0; number < MOST_THREADS; ++number) {
    const int known = atomic_cmpxchg(tokens + number, 0, token);
    if (known == 0 || known == token) return number;
  }
  return get_global_id(0);
}

// Threads walk towards each other in pairs, each pair over an equal share of the marked stretches.
typedef struct {
  int stretch, direction, left;
} Walk;

INLINE void beginWalk(const Field* field, int launch, int thread, Walk* walk) {
  const int stretches = listLength(field), threads = get_global_size(0);
  *walk = (Walk){0, 1, stretches};
  if (threads == 1) return;
  const int backwards = thread & 1;
  global const int* marks = listOf(field, launch);
  int marked = 0;
  for (int stretch = 0; stretch < stretches; ++stretch) marked += marks[stretch] >> 1 == launch;
  int before = (long)marked * (thread + backwards) / threads - backwards;
  for (; walk->stretch < stretches - 1; ++walk->stretch) {
    if (marks[walk->stretch] >> 1 == launch && before-- <= 0) break;
  }
  walk->direction = backwards ? stretches - 1 : 1;
}

// Claims the next stretch, lists its awake tiles in order, and returns their number: 0 at the end of the
// walk.
INLINE int claimTiles(const Field* field, int launch, Walk* walk, int* tiles) {
  const int stretches = listLength(field);
  global int* marks = listOf(field, launch);
  while (walk->left-- > 0) {
    const int stretch = walk->stretch;
    walk->stretch += walk->direction - (stretch + walk->direction < stretches ? 0 : stretches);
    if (marks[stretch] != 2 * launch || atomic_xchg(marks + stretch, 2 * launch + 1) != 2 * launch) continue;
    global const int* rows = awakeRowsOf(field, launch);
    const int end = min((stretch + 1) * STRETCH, field->grid.tileCount);
    int count = 0;
    for (int first = stretch * STRETCH; first < end; first += LANES) {
      if (first + LANES <= end && !anyv(loadv(rows + first) != 0)) continue;
      for (int tile = first; tile < min(first + LANES, end); ++tile) {
        tiles[count] = tile;
        count += rows[tile] != 0;
      }
    }
    return count;
  }
  return 0;
}
