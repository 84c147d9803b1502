// Circles and spheres. `sign` is 1 for bright ones, whose edges' normals point inwards, and -1 for dark ones.

// Each edge voxel votes for the centre that lies `radius` along its normal.
kernel void voteForCentres(Grid grid, global const char4* field, global const uint* edges, uint count,
                           float radius, int4 cells, float4 perCell, global uint* votes) {
  if (get_global_id(0) >= count) return;
  const uint at = edges[get_global_id(0)], row = at / grid.size.x;
  const float4 plane = planeOf(&grid, field[at]);
  const float3 voxel = (float3)(at % grid.size.x, row % grid.size.y, row / grid.size.y);
  const float3 centre = (voxel + 0.5f) * grid.spacing.xyz + (plane.w + radius) * plane.xyz;
  const int3 cell = convert_int3(centre * perCell.xyz + 1) - 1;
  if ((uint)cell.x < cells.x && (uint)cell.y < cells.y && (uint)cell.z < cells.z)
    atomic_inc(votes + cellNumber(cell, cells));
}

// The points centre + (radius + stretch) u, for unit vectors u. `stretch` is a symmetric matrix without
// trace.
typedef struct {
  float4 ball;  // The centre and the radius.
  float4 stretch[3];
} Ellipsoid;

// Fits each candidate to the edges along its rays, and scores it. `flattest` bounds (a − b) / (a + b) of its
// axes. The search for edges narrows to `tolerance` radii.
kernel void fitBalls(Grid grid, global const char4* field, float sign, global const float4* rays,
                     int rayCount, float tolerance, float flattest, int count, global Ellipsoid* shapes,
                     global float* scores) {
  const int number = get_global_id(0);
  if (number >= count) return;
  const float axes = grid.size.z > 1 ? 3 : 2;
  const float3 unit[3] = {(float3)(1, 0, 0), (float3)(0, 1, 0), (float3)(0, 0, axes - 2)};
  float4 ball = shapes[number].ball;
  float3 stretch[3] = {(float3)0, (float3)0, (float3)0};
  float flatness = 0, score = 0;
  for (int iteration = 0; iteration < 16; ++iteration) {
    const float wide = min(0.45f * ball.w, 6 + 0.1f * ball.w), narrow = max(tolerance * ball.w, 1.5f);
    const float reach = max(mix(wide, narrow, clamp((iteration - 7) / 6.0f, 0.0f, 1.0f)), narrow);
    const float3 x = stretch[0] + (float3)(ball.w, 0, 0), y = stretch[1] + (float3)(0, ball.w, 0),
                 z = stretch[2] + (float3)(0, 0, ball.w);
    const float3 yz = cross(y, z), zx = cross(z, x), xy = cross(x, y);
    Equations sums = {0};
    float3 pull[3] = {(float3)0, (float3)0, (float3)0};
    float seen = 0;
    for (int i = 0; i < rayCount; ++i) {
      const float3 u = rays[i].xyz, position = ball.xyz + u.x * x + u.y * y + u.z * z;
      if (!within(&grid, convert_int3(position / grid.spacing.xyz + 1.5f) - 1)) continue;
      seen += 1;
      float3 normal = u.x * yz + u.y * zx + u.z * xy;
      normal /= sqrt(dot3(normal, normal));
      const float gap =
          -sign * toEdge(&grid, field, position, -sign * normal, reach, iteration < 8 ? 0.7f : 0.85f);
      if (isinf(gap)) continue;
      const float weight = 1 - 0.8f * gap * gap / (reach * reach);
      addEquation(&sums, (float4)(normal, 1), gap, weight);
      pull[0] += weight * gap * (u.x * u - unit[0] / axes);
      pull[1] += weight * gap * (u.y * u - unit[1] / axes);
      pull[2] += weight * gap * (u.z * u - unit[2] / axes);
    }
    // The image's border may cut a little off without cost.
    score = sums.weight / max(seen, 0.75f * rayCount) * (1 - 0.3f * flatness);
    if (iteration == 15) break;
    if (score < 0.25f) {
      score = 0;
      break;
    }
    ball += solveEquations(&sums);
    ball.w = max(ball.w, 1.0f);
    float squares = 0;
    for (int row = 0; row < 3; ++row) {
      stretch[row] += pull[row] * (axes * (axes + 2) / 2 / rayCount);
      squares += dot3(stretch[row], stretch[row]);
    }
    const float wanted = sqrt(squares / 2) / ball.w;
    flatness = min(wanted, flattest);
    for (int row = 0; row < 3; ++row) stretch[row] *= wanted > flattest ? flattest / wanted : 1;
  }
  shapes[number].ball = ball;
  for (int row = 0; row < 3; ++row) shapes[number].stretch[row] = (float4)(stretch[row], 0);
  scores[number] = score;
}
