// SIFT features (Lowe, 2004) of a texture, their matches, and the similarity that most matches agree on.
//
// An octave is three levels of one size, one after another, whose blur doubles from first to last. Speckle
// would spoil an estimate of a feature's orientation, so none is made: the second image is described at each
// of several turns.

typedef struct {
  float x, y, sigma;  // In pixels of the first octave.
  float strength;     // Its sign tells a bright blob from a dark one.
  int level;          // Where its level starts in the scale space.
  int width, height;  // Of that level.
  float perPixel;     // That level's pixels for one of the first octave.
} Feature;

typedef struct {
  float2 from, to;
  float2 turn;  // The cosine and sine of the turn, times the ratio of the features' sizes.
  float tolerance, unused;
} Match;

kernel void halve(global float* space, int from, int width, int to, int2 size) {
  const int y = get_global_id(1);
  for (int x = get_global_id(0); x < size.x; x += get_global_size(0))
    space[to + y * size.x + x] = space[from + 2 * y * width + 2 * x];
}

// Appends, in any order, the extrema within each difference of two levels that do not lie along an edge.
// Under speckle, few of them would also be extrema across scales in both images.
kernel void findFeatures(global const float* space, int start, int2 size, float firstSigma, float perPixel,
                         int capacity, global int* count, global Feature* features) {
  const int plane = size.x * size.y, y = get_global_id(1) + 1, level = get_global_id(2);
  global const float* row = space + start + level * plane + y * size.x;
  // Eight pixels at once. The last eight overlap those before them.
  for (int from = 8 * get_global_id(0) + 1; from < size.x - 1; from += 8 * get_global_size(0)) {
    const int first = min(from, size.x - 9);
#define DOGS(n)                                                          \
  (eightAt(row + first + plane + ((n) / 3 - 1) * size.x + (n) % 3 - 1) - \
   eightAt(row + first + ((n) / 3 - 1) * size.x + (n) % 3 - 1))
    const float8 values = DOGS(4), signs = values > 0 ? (float8)1 : -1.0f;
    int8 peaks = signs * values > 1e-3f;
    UNROLL for (int n = 0; n < 9; ++n) peaks &= n == 4 ? peaks : signs * values > signs * DOGS(n);
    peaks &= (int8)(1, 2, 4, 8, 16, 32, 64, 128);
    const int4 halves = peaks.lo | peaks.hi;
    for (int lanes = (halves.x | halves.y | halves.z | halves.w) >> (from - first); lanes != 0;
         lanes &= lanes - 1) {
      const int x = from + 31 - clz(lanes & -lanes);
#define DOG(dx, dy) (row[x + plane + (dy) * size.x + (dx)] - row[x + (dy) * size.x + (dx)])
      const float value = DOG(0, 0), left = DOG(-1, 0), right = DOG(1, 0), above = DOG(0, -1),
                  below = DOG(0, 1);
      const float4 corners = (float4)(DOG(-1, -1), DOG(1, 1), DOG(1, -1), DOG(-1, 1));
      const float xx = left + right - 2 * value, yy = above + below - 2 * value;
      const float xy = (corners.x + corners.y - corners.z - corners.w) / 4;
      if (12 * (xx * yy - xy * xy) <= (xx + yy) * (xx + yy)) continue;
      const int slot = atomic_inc(count);
      if (slot >= capacity) continue;
      features[slot] = (Feature){(x + (left - right) / (2 * xx)) / perPixel,
                                 (y + (above - below) / (2 * yy)) / perPixel,
                                 firstSigma * (level ? M_SQRT2_F : 1) / perPixel,
                                 value,
                                 start + level * plane,
                                 size.x,
                                 size.y,
                                 perPixel};
    }
  }
}

// 4 × 4 cells of 8 directions from 16 × 16 gradients a sigma apart, with mean 0 and length 1, for each turn
// (a cosine and a sine) and feature.
kernel void describe(global const float* space, global const Feature* features, int count,
                     global const float2* turns, global float8* descriptors) {
  if (get_global_id(0) >= count) return;
  const Feature feature = features[get_global_id(0)];
  const float2 centre = (float2)(feature.x, feature.y) * feature.perPixel;
  const float2 across = turns[get_global_id(1)] * feature.sigma * feature.perPixel,
               down = (float2)(-across.y, across.x);
  const float r = M_SQRT1_2_F;
  const float8 cosines = (float8)(1, r, 0, -r, -1, -r, 0, r), sines = cosines.s67012345;

  float8 cells[6][6];  // With a rim, which takes what interpolation spills.
  NO_UNROLL for (int n = 0; n < 36; ++n) cells[n / 6][n % 6] = 0;
  float rows[2][17];
  NO_UNROLL for (int j = 0; j <= 16; ++j) {
    float *row = rows[j % 2], *above = rows[1 - j % 2];
    NO_UNROLL for (int i = 0; i <= 16; ++i) {
      row[i] = interpolated(space + feature.level, (int2)(feature.width, feature.height),
                            centre + (i - 8.0f) * across + (j - 8.0f) * down);
    }
    NO_UNROLL for (int i = 1; j > 0 && i <= 16; ++i) {
      const float falling = row[i] - above[i - 1], rising = above[i] - row[i - 1];
      const float x = falling + rising, y = falling - rising;
      if (x != x) continue;
      // Only the two directions within 45° of the gradient get a share.
      float8 shares = x * cosines + y * sines - r * sqrt(x * x + y * y);
      shares = shares > 0 ? shares : 0.0f;
      const int column = (i + 1) / 4, line = (j + 1) / 4;
      const float right = (i + 1.5f) / 4 - column, below = (j + 1.5f) / 4 - line;
      cells[line][column] += shares * ((1 - below) * (1 - right));
      cells[line][column + 1] += shares * ((1 - below) * right);
      cells[line + 1][column] += shares * (below * (1 - right));
      cells[line + 1][column + 1] += shares * (below * right);
    }
  }

  float8 sum = 0, squares = 0;
#define CELL(n) cells[(n) / 4 + 1][(n) % 4 + 1]
  NO_UNROLL for (int n = 0; n < 16; ++n) {
    squares += CELL(n);
    CELL(n) = sqrt(CELL(n));  // Keeps one strong edge from ruling the match.
    sum += CELL(n);
  }
  const float mean = sumOfEight(sum) / 128,
              scale = rsqrt(fmax(sumOfEight(squares) - 128 * mean * mean, 1e-12f));
  descriptors += 16 * (get_global_id(1) * count + get_global_id(0));
  NO_UNROLL for (int n = 0; n < 16; ++n) descriptors[n] = (CELL(n) - mean) * scale;
}

// For each turn and each feature of the first image: the most alike of the second's features from `ranges.x`
// up to `ranges.y`, or -1, and their likeness.
kernel void matchFeatures(global const float8* first, global const int2* ranges, int firstCount,
                          global const float8* second, int secondCount, global int* partners,
                          global float* likenesses) {
  const int feature = get_global_id(0), turn = get_global_id(1);
  if (feature >= firstCount) return;
  float8 own[16];
  UNROLL for (int n = 0; n < 16; ++n) own[n] = first[16 * feature + n];
  int partner = -1;
  float best = 0;
  for (int other = ranges[feature].x; other < ranges[feature].y; ++other) {
    global const float8* descriptor = second + 16 * (turn * secondCount + other);
    float8 sums[4] = {0, 0, 0, 0};
    UNROLL for (int n = 0; n < 16; ++n) sums[n % 4] += own[n] * descriptor[n];
    const float likeness = sumOfEight((sums[0] + sums[1]) + (sums[2] + sums[3]));
    partner = likeness > best ? other : partner;
    best = likeness > best ? likeness : best;
  }
  partners[turn * firstCount + feature] = partner;
  likenesses[turn * firstCount + feature] = best;
}

// Points and similarities are complex numbers.
INLINE float2 times(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
INLINE float squared(float2 a) {
  return a.x * a.x + a.y * a.y;
}
INLINE float2 over(float2 a, float2 b) {
  return times(a, (float2)(b.x, -b.y)) / squared(b);
}
// Within about 25°, and a factor of 1.5 in size.
INLINE bool turnsAlike(float2 a, float2 b) {
  return squared(a - b) < 0.22f * (a.x * b.x + a.y * b.y);
}

// RANSAC in which no sample is left to chance: a match is paired with every later one that can share a
// similarity with it. Gives the most inliers of any such pair, and that partner.
kernel void findConsensus(global const Match* matches, int count, global int2* results) {
  const int own = get_global_id(0);
  if (own >= count) return;
  const Match first = matches[own];
  int2 best = 0;
  for (int partner = own + 1; partner < count; ++partner) {
    const Match second = matches[partner];
    if (squared(second.from - first.from) < 16 * 16) continue;
    const float2 turn = over(second.to - first.to, second.from - first.from);
    if (!turnsAlike(turn, first.turn) || !turnsAlike(turn, second.turn)) continue;
    int inliers = 0;
    for (int n = 0; n < count; ++n) {
      const float2 miss = times(turn, matches[n].from - first.from) + first.to - matches[n].to;
      if (squared(miss) < matches[n].tolerance * matches[n].tolerance)
        inliers += turnsAlike(turn, matches[n].turn);
    }
    if (inliers > best.x) best = (int2)(inliers, partner);
    if (inliers >= ENOUGH_INLIERS) break;
  }
  results[own] = best;
}
