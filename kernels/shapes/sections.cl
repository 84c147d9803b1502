// Measures a tube across and along its centreline, between voxels. Positions are index × spacing, and the
// mask's outermost voxels are 0. In a flat image, a section has two spokes.

typedef struct {
  global const uchar* mask;
  int3 size;
  float3 perLength;
  float step;
} Tube;

INLINE Tube tubeOf(global const uchar* mask, int4 size, float4 spacing) {
  return (Tube){mask, size.xyz, 1 / spacing.xyz, spacing.w / 2};
}

// The interpolated mask. The wall lies at a half.
INLINE float fullness(const Tube* tube, float3 position) {
  const float3 index = clamp(position * tube->perLength, (float3)0, convert_float3(tube->size - 1));
  const int3 low = convert_int3(index), high = min(low + 1, tube->size - 1);
  const float3 part = index - convert_float3(low);
  float sum = 0;
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const int j = corner & 1 ? high.y : low.y, k = corner & 2 ? high.z : low.z;
    global const uchar* row = tube->mask + ((long)k * tube->size.y + j) * tube->size.x;
    sum += (corner & 1 ? part.y : 1 - part.y) * (corner & 2 ? part.z : 1 - part.z) *
           (row[low.x] * (1 - part.x) + row[high.x] * part.x);
  }
  return sum;
}

// How far a ray runs to the wall, looking from `start` to `limit`.
static float toWall(const Tube* tube, float3 origin, float3 direction, float start, float limit) {
  float before = 0.5f;
  for (float t = start; t < limit + tube->step; t += tube->step) {
    const float now = fullness(tube, origin + t * direction);
    if (now < 0.5f) return clamp(t - tube->step * (0.5f - now) / (before - now), start, limit);
    before = now;
  }
  return limit;
}

// `ring` holds the cosine and sine of each spoke's angle.
INLINE float3 spoke(const Tube* tube, float3 axis, float2 ring) {
  const bool upright = fabs(axis.z) > 0.9f;
  const float3 u = normalize(cross(axis, upright ? (float3)(1, 0, 0) : (float3)(0, 0, 1)));
  return ring.x * u + ring.y * cross(axis, u);
}

kernel void gatherDistances(global const float* distances, global const uint* voxels, int count,
                            global float* radii) {
  if (get_global_id(0) < count) radii[get_global_id(0)] = distances[voxels[get_global_id(0)]];
}

// Moves each knot (position, radius) to the middle of its section, and gives it the mean length of the
// spokes. A spoke stops `slack` beyond the inscribed ball, so that a side branch does not count.
kernel void centreKnots(global const uchar* mask, int4 size, float4 spacing, global const float2* ring,
                        int spokes, float slack, global const float4* axes, int count, global float4* knots) {
  const int number = get_global_id(0);
  if (number >= count) return;
  const Tube tube = tubeOf(mask, size, spacing);
  const float4 knot = knots[number];
  const float3 axis = axes[number].xyz;
  if (fullness(&tube, knot.xyz) < 0.5f || length(axis) == 0) return;
  float3 centre = knot.xyz;
  float radius = knot.w;
  for (int round = 0; round < 2; ++round) {
    const float start = max(knot.w - 2 * slack - distance(centre, knot.xyz), 0.0f);
    float3 pull = 0;
    float sum = 0;
    for (int i = 0; i < spokes; ++i) {
      const float3 direction = spoke(&tube, axis, ring[i]);
      const float reach = toWall(&tube, centre, direction, start, knot.w + slack);
      pull += reach * direction;
      sum += reach;
    }
    centre += pull * (spokes == 2 ? 1.0f : 2.0f) / spokes;
    radius = sum / spokes;
  }
  knots[number] = (float4)(centre, radius);
}

// How far each end (position, radius) lies from where the tube begins to close: from a flat cut, or from the
// centre of a round cap. Rays beside the axis tell the two apart. axes.w limits the search.
kernel void measureEnds(global const uchar* mask, int4 size, float4 spacing, global const float2* ring,
                        int spokes, global const float4* ends, global const float4* axes, int count,
                        global float* lengths) {
  const int number = get_global_id(0);
  if (number >= count) return;
  const Tube tube = tubeOf(mask, size, spacing);
  const float4 end = ends[number], axis = axes[number];
  float reach = 0, shortfall = 0, weights = 0;
  for (int i = 0; i < spokes; ++i) {
    const float3 aside = spoke(&tube, axis.xyz, ring[i]);
    const float inner = toWall(&tube, end.xyz + 0.25f * end.w * aside, axis.xyz, 0, axis.w);
    const float outer = toWall(&tube, end.xyz + 0.75f * end.w * aside, axis.xyz, 0, axis.w);
    // Across thick slices the wall is a staircase, and an outer ray that strikes a step feigns a cap. So
    // finely resolved spokes count most, and none falls shorter than on a cap, give or take a voxel.
    const float weight = pown(spacing.w / length(aside * spacing.xyz), 4);
    reach += inner / spokes;
    shortfall += weight * min(inner - outer, 0.307f * end.w + length(axis.xyz * spacing.xyz));
    weights += weight;
  }
  // On a hemisphere the two circles meet the wall 0.968 and 0.661 radii beyond its centre.
  lengths[number] = reach - 0.968f * clamp(shortfall / weights / 0.307f, 0.0f, end.w);
}
