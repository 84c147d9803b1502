// One pass of the exact distance transform: each value becomes the least, over its line, of another voxel's
// value plus the squared distance to it. One sweep stacks the parabolas of the lower envelope, and one reads
// them off (Felzenszwalb and Huttenlocher, with Maurer's test, which needs no division).
//
// Lines run `length` voxels in steps of `inner`. An item takes bundles of LINES neighbouring lines in turn,
// and has a stack for each line. A GPU's stacks are interleaved, so that neighbouring items use neighbouring
// memory.

typedef struct __attribute__((aligned(8))) {
  float position;  // In voxels.
  float height;
} Parabola;

typedef struct {
  Parabola first, second;  // Two neighbours in the stack, kept in registers.
  int size;
  int next;  // While reading: where the one after `second` lies.
} Envelope;

INLINE void push(Envelope* e, Parabola added, float step, global Parabola* stack, long stride) {
  while (e->size >= 2) {
    const float a = e->second.position - e->first.position, b = added.position - e->second.position;
    if (b * (e->second.height - e->first.height) + a * (e->second.height - added.height) <
        a * b * (a + b) * step)
      break;
    e->second = e->first;
    if (--e->size >= 2) e->first = stack[(e->size - 2) * stride];
  }
  e->first = e->second;
  stack[e->size++ * stride] = e->second = added;
}

INLINE float valueAt(Parabola parabola, float position, float step) {
  return parabola.height + (position - parabola.position) * (position - parabola.position) * step;
}

INLINE void advance(Envelope* e, global const Parabola* stack, long stride) {
  e->first = e->second;
  e->second = e->next < e->size ? stack[e->next * stride] : (Parabola){0, INFINITY};
  ++e->next;
}

INLINE float lowestAt(Envelope* e, float position, float step, global const Parabola* stack, long stride) {
  float lowest = valueAt(e->first, position, step);
  for (float value; e->next <= e->size && (value = valueAt(e->second, position, step)) <= lowest;
       lowest = value) {
    advance(e, stack, stride);
  }
  return lowest;
}

// Voxels of a line that are taken together, so that their loads overlap and the envelope stays in registers.
#define BATCH 8
#define EACH_IN_BATCH(i) _Pragma("unroll") for (int i = 0; i < BATCH; ++i)

INLINE void pushBatch(Envelope* envelope, global const float* line, long inner, int first, int length,
                      float step, global Parabola* stack, long stride) {
  Envelope e = *envelope;
  float heights[BATCH];
  EACH_IN_BATCH(i) heights[i] = first + i < length ? line[(first + i) * inner] : INFINITY;
  EACH_IN_BATCH(i) {
    if (heights[i] < INFINITY) push(&e, (Parabola){first + i, heights[i]}, step, stack, stride);
  }
  *envelope = e;
}

kernel void lowerEnvelope(global float* restrict squares, long inner, int length, long bundles, int items,
                          float spacing, int last, global Parabola* restrict stacks) {
  const long item = get_global_id(0), across = (inner + LINES - 1) / LINES, stride = GPU_SHAPE ? items : 1;
  const long lineStride = length + STAGGER;
  if (item >= items) return;
  global Parabola* stack = stacks + item * (GPU_SHAPE ? 1 : LINES * lineStride);
  const float step = spacing * spacing;
  const long begin = GPU_SHAPE ? item : bundles * item / items,
             end = GPU_SHAPE ? bundles : bundles * (item + 1) / items;
  for (long bundle = begin; bundle < end; bundle += GPU_SHAPE ? items : 1) {
    const long x = bundle % across * LINES;
    const int lines = LINES == 1 ? 1 : min(inner - x, (long)LINES);
    global float* start = squares + bundle / across * inner * length + x;
    Envelope envelopes[LINES];
    for (int line = 0; line < lines; ++line) envelopes[line] = (Envelope){{0, 0}, {0, 0}, 0, 0};
    for (int first = 0; first < length; first += BATCH) {
      for (int line = 0; line < lines; ++line) {
        pushBatch(&envelopes[line], start + line, inner, first, length, step, stack + line * lineStride,
                  stride);
      }
    }
    for (int line = 0; line < 2 * lines; ++line)
      advance(&envelopes[line / 2], stack + line / 2 * lineStride, stride);
    for (int first = 0; first < length; first += BATCH) {
      float lowest[BATCH][LINES];
      for (int line = 0; line < lines; ++line) {
        Envelope e = envelopes[line];
        EACH_IN_BATCH(i) lowest[i][line] = lowestAt(&e, first + i, step, stack + line * lineStride, stride);
        envelopes[line] = e;
      }
      EACH_IN_BATCH(i) {
        if (first + i >= length) break;
        global float* row = start + (first + i) * inner;
        for (int line = 0; line < lines; ++line) row[line] = last ? sqrt(lowest[i][line]) : lowest[i][line];
      }
    }
  }
}
