// The edge field: each voxel on or beside an edge holds that edge as a small plane. xyz is its unit normal,
// which points to the bright side, and w its distance from the voxel's centre along that. Elsewhere all are
// 0. Lengths are in the finest voxels, and positions are index × spacing.

typedef struct {
  int4 size;
  float4 spacing;  // w: the length of one step of a stored distance.
} Grid;

INLINE long offsetOf(const Grid* grid, int3 voxel) {
  return ((long)voxel.z * grid->size.y + voxel.y) * grid->size.x + voxel.x;
}

INLINE bool within(const Grid* grid, int3 voxel) {
  return (uint)voxel.x < grid->size.x && (uint)voxel.y < grid->size.y && (uint)voxel.z < grid->size.z;
}

INLINE float4 planeOf(const Grid* grid, char4 stored) {
  return convert_float4(stored) * (float4)((float3)(1 / 127.0f), grid->spacing.w);
}

INLINE float dot3(float3 a, float3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// How far along `normal` the nearest edge lies whose own normal is within acos(agreement) of it. INFINITY
// where there is none within `reach`.
INLINE float toEdge(const Grid* grid, global const char4* field, float3 position, float3 normal, float reach,
                    float agreement) {
  const float3 start = position / grid->spacing.xyz + 0.5f, stride = 1.5f * normal / grid->spacing.xyz;
  const int steps = 2 * (int)(reach / 1.5f + 0.5f);
  for (int i = 0; i <= steps; ++i) {
    const float3 at = start + (float)(i & 1 ? (i + 1) / 2 : -i / 2) * stride;
    const int3 voxel = convert_int3(at + 1) - 1;
    if (!within(grid, voxel)) continue;
    const char4 stored = field[offsetOf(grid, voxel)];
    if (!as_int(stored)) continue;
    const float4 plane = planeOf(grid, stored);
    const float cosine = dot3(plane.xyz, normal);
    if (cosine < agreement) continue;
    const float gap =
        (plane.w + dot3(plane.xyz, convert_float3(voxel) * grid->spacing.xyz - position)) / cosine;
    if (fabs(gap) <= reach) return gap;
  }
  return INFINITY;
}

static float3 gradientAt(const Grid* grid, global const float* image, int3 voxel) {
  const int3 last = grid->size.xyz - 1, at = clamp(voxel, (int3)0, last);
  const int3 low = max(at - 1, (int3)0), high = min(at + 1, last);
#define VALUE(x, y, z) image[offsetOf(grid, (int3)(x, y, z))]
  const float3 rise = (float3)(VALUE(high.x, at.y, at.z) - VALUE(low.x, at.y, at.z),
                               VALUE(at.x, high.y, at.z) - VALUE(at.x, low.y, at.z),
                               VALUE(at.x, at.y, high.z) - VALUE(at.x, at.y, low.z));
  return rise / (convert_float3(max(high - low, (int3)1)) * grid->spacing.xyz);
}

// The plane of the edge at `edge`, seen from `voxel`. A parabola through three gradients places it.
static char4 describeEdge(const Grid* grid, global const float* image, int3 edge, int3 voxel) {
  const float3 gradient = gradientAt(grid, image, edge), steep = fabs(gradient / grid->spacing.xyz);
  const float peak = length(gradient);
  if (!(peak > 0 && peak < INFINITY)) return 0;
  const float3 normal = gradient / peak;
  const int3 axis = steep.x >= steep.y && steep.x >= steep.z ? (int3)(1, 0, 0)
                    : steep.y >= steep.z                     ? (int3)(0, 1, 0)
                                                             : (int3)(0, 0, 1);
  const float behind = dot3(gradientAt(grid, image, edge - axis), normal);
  const float ahead = dot3(gradientAt(grid, image, edge + axis), normal), bend = 2 * peak - ahead - behind;
  const float shift = bend > 0 ? clamp((ahead - behind) / (2 * bend), -1.0f, 1.0f) : 0;
  const float gap =
      dot3(normal, (convert_float3(edge - voxel) + shift * convert_float3(axis)) * grid->spacing.xyz);
  return convert_char4_sat_rte((float4)(127 * normal, gap / grid->spacing.w));
}

kernel void makeEdgeField(Grid grid, global const float* image, global const uchar* edges,
                          global char4* field) {
  const int3 voxel = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  if (!within(&grid, voxel)) return;
  int3 edge = -1;
#pragma unroll
  for (int i = 6; i >= 0; --i) {
    const int3 other = voxel + (int3)((i == 1) - (i == 2), (i == 3) - (i == 4), (i == 5) - (i == 6));
    if (within(&grid, other) && edges[offsetOf(&grid, other)]) edge = other;
  }
  field[offsetOf(&grid, voxel)] = edge.x < 0 ? (char4)0 : describeEdge(&grid, image, edge, voxel);
}
