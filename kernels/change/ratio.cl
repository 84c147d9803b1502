// The log-ratio of two images of power, its total-variation denoising and its histogram.

// ln((gain B + e) / (A + e)) as in RatioRule, where A and B are amplitudes, averaged with the weights
// (side, 1, side) along each axis over the pixels that have data in both. Writes the field's border too.
kernel void logRatio(global const float* before, global const float* after, Field field, float side,
                     float gain, float pedestal, float share, float noiseFloor, global short* ratio) {
  const int y = (int)get_global_id(1) - BORDER;
  FOR_EACH_COLUMN(x, field.pitch) {
    intv result = NO_DATA;
    if (y >= 0 && y < field.height && x < field.width) {
      floatv a = 0, b = 0, total = 0;
      intv present = 0;
      const int reach = side > 0;
      NO_UNROLL for (int dy = -reach; dy <= reach; ++dy) {
        const long row = (long)clamp(y + dy, 0, field.height - 1) * field.width;
        NO_UNROLL for (int dx = -reach; dx <= reach; ++dx) {
          const floatv first = sqrt(loadClamped(before + row, x + dx, field.width));
          const floatv second = sqrt(loadClamped(after + row, x + dx, field.width));
          const intv data = isData(first + second);
          const float weight = (dx ? side : 1) * (dy ? side : 1);
          a += data ? first * weight : 0.0f;
          b += data ? second * weight : 0.0f;
          total += data ? (floatv)weight : 0.0f;
          if (dx == 0 && dy == 0) present = data;
        }
      }
      b *= gain;
      const floatv e = greater(lesser((a + b) * (share / 2), pedestal * total), noiseFloor * total);
      const floatv quotient = present ? (b + e) / (a + e) : 1.0f;
      const intv level = convertv(int, clamped(log(quotient) * (UNIT / 2), LIMIT / 2)) * 2;
      const intv counted = a + b >= 2 * noiseFloor * total ? level + 1 : level;
      result = present && x + LANE_INDEX < field.width ? counted : result;
    }
    at(short, ratio + (y + BORDER) * field.pitch + x) = convertv(short, result);
  }
}

// Denoising minimises ½ Σ (u − f)² + weight Σ |∇u| by fast gradient projection on the dual (Beck and
// Teboulle, 2009): u = f + div p with |p| ≤ weight. A flow p is two shorts in an int. None crosses into
// NO_DATA.

INLINE intv alongX(intv flow) {
  return asv(int, asv(uint, flow) << 16) >> 16;
}
INLINE intv alongY(intv flow) {
  return flow >> 16;
}
INLINE intv packFlow(floatv x, floatv y) {
  return (convertv(int, x) & 0xffff) | asv(int, asv(uint, convertv(int, y)) << 16);
}
INLINE intv divergence(global const int* flow, int pitch) {
  const intv own = at(int, flow);
  return alongX(own) - alongX(at(int, flow - 1)) + alongY(own) - alongY(at(int, flow - pitch));
}

// One step from the extrapolated flow `guess`. It renews `flow` and writes the next guess.
kernel void denoiseStep(Field field, global const short* ratio, float weight, float momentum,
                        global const int* guess, global int* flow, global int* nextGuess) {
  const int pitch = field.pitch;
  FOR_EACH_PIXEL(i, field) {
    const intv own = levelsAt(ratio + i), right = levelsAt(ratio + i + 1),
               below = levelsAt(ratio + i + pitch);
    const intv here = own + divergence(guess + i, pitch), from = at(int, guess + i);
    const intv stepX = 8 * alongX(from) + right + divergence(guess + i + 1, pitch) - here;
    const intv stepY = 8 * alongY(from) + below + divergence(guess + i + pitch, pitch) - here;
    floatv x = convertv(float, own != NO_DATA && right != NO_DATA ? stepX : 0);
    floatv y = convertv(float, own != NO_DATA && below != NO_DATA ? stepY : 0);
    const floatv scale = weight / greater(sqrt(x * x + y * y), 8 * weight);
    x *= scale;
    y *= scale;
    const intv last = at(int, flow + i);
    at(int, flow + i) = packFlow(x, y);
    at(int, nextGuess + i) = packFlow(x + momentum * (x - convertv(float, alongX(last))),
                                      y + momentum * (y - convertv(float, alongY(last))));
  }
}

kernel void applyFlow(Field field, global const int* flow, global short* ratio) {
  FOR_EACH_PIXEL(i, field) {
    const intv own = levelsAt(ratio + i);
    const intv level =
        convertv(int, clamped(convertv(float, own + divergence(flow + i, field.pitch)), LIMIT));
    at(short, ratio + i) = convertv(short, own == NO_DATA ? own : (level & ~1) | (own & 1));
  }
}

// Adds the pixels that count, within a box (x, y, end x, end y), to BINS bins over the range of a short.
kernel void tally(Field field, global const short* ratio, int4 box, global uint* totals) {
  local uint counts[BINS];
  const int item = get_local_id(0);
  for (int bin = item; bin < BINS; bin += GROUP) counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int y = box.y + get_group_id(0); y < box.w; y += get_num_groups(0)) {
    for (int x = box.x + item; x < box.z; x += GROUP) {
      const int level = ratio[(y + BORDER) * field.pitch + x], bin = (level + 32768) / (65536 / BINS);
#if GROUP > 1
      if (level & 1) atomic_inc(&counts[bin]);
#else
      counts[bin] += level & 1;
#endif
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < BINS; bin += GROUP) {
    if (counts[bin] != 0) atomic_add(&totals[bin], counts[bin]);
  }
}
