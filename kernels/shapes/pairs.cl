// The generalized Hough transform on pairs of edge points, at one scale. Angles are in turns.
//
// A pair's key is its length and the angle of each normal to the line between the two, so it survives
// rotation. Each template pair of the same key gives the image's pair one vote, for a centre and a rotation.

typedef struct {
  int2 cells;    // Of the grid that keeps one edge point in each cell.
  int edge;      // Of those cells, in pixels.
  int reach;     // How many cells away a partner can be.
  float radius;  // The template's, at this scale.
  float sign;    // -1 turns the image's contrast round.
} Sampling;

typedef struct {
  float2 position;
  float angle;
  int cell;
} Sample;

typedef struct {
  float2 middle, way;  // `way` is one radius long.
  float angle;
  uint first;  // In the table.
} Pair;

// In (-0.5, 0.5], within a quarter of a degree.
INLINE float turnsOf(float2 v) {
  const float x = fabs(v.x), y = fabs(v.y), ratio = x > y ? y / x : x / (y + 1e-20f);
  const float eighth = ratio * (0.125f + 0.04345f * (1 - ratio)), quarter = x > y ? eighth : 0.25f - eighth;
  const float upper = v.x < 0 ? 0.5f - quarter : quarter;
  return v.y < 0 ? -upper : upper;
}

INLINE int binOf(float turns, int bins) {
  return (uint)((turns + 2) * bins) % bins;
}

// Finds the edge pixel nearest to each cell's middle. The cell after the last has none, for the scan's sake.
kernel void chooseSamples(Grid grid, global const uchar* edges, Sampling sampling, global uint* chosen,
                          global uint* starts) {
  const int cell = get_global_id(0);
  if (cell > sampling.cells.x * sampling.cells.y) return;
  const int2 low = (int2)(cell % sampling.cells.x, cell / sampling.cells.x) * sampling.edge;
  const int2 high = min(low + sampling.edge, grid.size.xy);
  int nearest = INT_MAX;
  uint pixel = 0;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      const uint at = (uint)y * grid.size.x + x;
      const int dx = 2 * (x - low.x) + 1 - sampling.edge, dy = 2 * (y - low.y) + 1 - sampling.edge;
      if (edges[at] && dx * dx + dy * dy < nearest) nearest = dx * dx + dy * dy, pixel = at;
    }
  }
  chosen[cell] = pixel;
  starts[cell] = nearest < INT_MAX;
}

// Samples lie in the order of their cells, so a row of cells is one range. A pair is listed at its first
// sample.
#define EACH_PARTNER_RANGE(from, to, number, cell, sampling)                                             \
  for (uint x = cell % sampling.cells.x, y = cell / sampling.cells.x, row = y, from, to;                 \
       row < min(y + sampling.reach + 1, (uint)sampling.cells.y) &&                                      \
       (from = row == y ? number + 1 : starts[row * sampling.cells.x + max((int)x - sampling.reach, 0)], \
       to = starts[row * sampling.cells.x + min((int)x + sampling.reach + 1, sampling.cells.x)], true);  \
       ++row)

kernel void listSamples(Grid grid, global const char4* field, Sampling sampling, global const uint* chosen,
                        global const uint* starts, global Sample* samples, global uint* partners) {
  const int cell = get_global_id(0);
  if (cell >= sampling.cells.x * sampling.cells.y || starts[cell] == starts[cell + 1]) return;
  const uint number = starts[cell], at = chosen[cell];
  const float4 plane = planeOf(&grid, field[at]);
  samples[number] = (Sample){(float2)(at % grid.size.x, at / grid.size.x) + plane.w * plane.xy,
                             turnsOf(sampling.sign * plane.xy), cell};
  uint count = 0;
  EACH_PARTNER_RANGE(from, to, number, cell, sampling) count += to - from;
  partners[number] = count;
}

// Lists the pairs of a batch of samples, from `places` on, with the number of votes that each will cast.
kernel void listPairs(Sampling sampling, global const uint* starts, global const Sample* samples, uint first,
                      uint count, global const uint* places, global const uint* keyStarts, global Pair* pairs,
                      global uint* voteCounts) {
  if (get_global_id(0) >= count) return;
  const uint number = first + get_global_id(0);
  const Sample own = samples[number];
  uint place = places[get_global_id(0)];
  EACH_PARTNER_RANGE(from, to, number, own.cell, sampling) {
    for (uint other = from; other < to; ++other, ++place) {
      const Sample partner = samples[other];
      const float2 line = partner.position - own.position;
      const float span = sqrt(line.x * line.x + line.y * line.y) / sampling.radius;
      const int lengthBin = (int)(span / LENGTH_STEP) - FIRST_LENGTH;
      uint votes = 0;
      if ((uint)lengthBin < LENGTH_BINS) {
        const float angle = turnsOf(line);
        const int key = (lengthBin * ANGLE_BINS + binOf(own.angle - angle, ANGLE_BINS)) * ANGLE_BINS +
                        binOf(partner.angle - angle, ANGLE_BINS);
        votes = keyStarts[key + 1] - keyStarts[key];
        if (votes) pairs[place] = (Pair){own.position + line / 2, line / span, angle, keyStarts[key]};
      }
      voteCounts[place] = votes;
    }
  }
}

// An entry of the table is the centre, seen from the pair's middle along and across its line, and the line's
// angle.
INLINE void castVotes(Pair pair, uint from, uint to, global const float4* table, int4 cells, float perCell,
                      global uint* votes) {
  for (uint i = from; i < to; ++i) {
    const float4 entry = table[pair.first + i];
    const float2 centre = pair.middle + entry.x * pair.way + entry.y * (float2)(-pair.way.y, pair.way.x);
    const int2 cell = convert_int2((centre + 0.5f) * perCell + 1) - 1;
    if ((uint)cell.x < cells.x && (uint)cell.y < cells.y)
      atomic_inc(votes + cellNumber((int3)(cell, binOf(pair.angle - entry.z, ANGLE_BINS)), cells));
  }
}

// For occupancy: one pair and a loop for each item.
kernel void voteByPair(global const Pair* pairs, global const uint* voteCounts, uint count,
                       global const float4* table, int4 cells, float perCell, global uint* votes) {
  const uint pair = get_global_id(0);
  if (pair < count && voteCounts[pair])
    castVotes(pairs[pair], 0, voteCounts[pair], table, cells, perCell, votes);
}

// For load balancing: an equal share of the votes for each item. `voteStarts` are the scanned counts.
kernel void voteInShares(global const Pair* pairs, global const uint* voteStarts, uint count,
                         global const uint* total, global const float4* table, int4 cells, float perCell,
                         global uint* votes) {
  const uint share = *total / get_global_size(0) + 1;
  uint vote = get_global_id(0) * share, pair = 0;
  const uint end = min(vote + share, *total);
  if (vote >= end) return;
  for (uint after = count; after - pair > 1;) {
    const uint middle = (pair + after) / 2;
    if (voteStarts[middle] <= vote) {
      pair = middle;
    } else {
      after = middle;
    }
  }
  for (; vote < end; ++pair) {
    const uint stop = pair + 1 < count ? min(voteStarts[pair + 1], end) : end;
    if (stop > vote)
      castVotes(pairs[pair], vote - voteStarts[pair], stop - voteStarts[pair], table, cells, perCell, votes);
    vote = stop;
  }
}

// Fits each pose to the edges near its outline, and scores it. A pose is (a, b, x, y), and takes a point p of
// the outline, as a complex number, to (a + ib) p + x + iy. The first `coarse` points (p, normal) are an even
// sample.
kernel void fitPoses(Grid grid, global const char4* field, float sign, global const float4* outline,
                     int coarse, int points, float tolerance, int count, global float4* poses,
                     global float* scores) {
  const int number = get_global_id(0);
  if (number >= count) return;
  float4 pose = poses[number];
  float score = 0;
  for (int iteration = 0; iteration < 10; ++iteration) {
    const float radius = length(pose.xy), near = max(tolerance * radius, 1.1f);
    const float reach = iteration < 6 ? near + radius * 0.03f * (5 - iteration) : near;
    const int from = iteration < 6 ? 0 : coarse, to = iteration < 6 ? coarse : points;
    Equations sums = {0};
    for (int i = from; i < to; ++i) {
      const float4 own = outline[i], turned = pose.x * own + pose.y * (float4)(-own.y, own.x, -own.w, own.z);
      const float2 normal = turned.zw * (sign / radius);
      const float gap = toEdge(&grid, field, (float3)(turned.xy + pose.zw, 0), (float3)(normal, 0), reach,
                               iteration < 3 ? 0.85f : 0.92f);
      if (isinf(gap)) continue;
      const float4 row =
          (float4)(normal.x * own.x + normal.y * own.y, normal.y * own.x - normal.x * own.y, normal);
      addEquation(&sums, row, gap, 1 - 0.8f * gap * gap / (reach * reach));
    }
    score = sums.weight / (to - from);
    if (iteration == 9) break;
    if (score < 0.28f || !(radius > 1)) {
      score = 0;
      break;
    }
    pose += solveEquations(&sums);
  }
  poses[number] = pose;
  scores[number] = score;
}
