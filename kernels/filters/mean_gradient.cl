// The mean of |∇f|², by central differences, over the voxels that have data. The sum's order depends on
// nothing but the image's size and the device: GROUP items (a power of two) take `rowsEach` rows, and one
// group adds up.

INLINE float2 sumOverGroup(float2 own, local float2* shared) {
#if GROUP > 1
  const int item = get_local_id(0);
  shared[item] = own;
  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) shared[item] = own += shared[item + stride];
  }
#endif
  return own;
}

INLINE floatv squaredSlope(floatv before, floatv centre, floatv after, float perLength) {
  const floatv slope =
      ((isData(after) ? after : centre) - (isData(before) ? before : centre)) * (0.5f * perLength);
  return slope * slope;
}

// Each group writes its sum and its count.
kernel void sumSquaredGradient(global const float* image, int4 size, float4 perLength, int rowsEach,
                               global float2* sums) {
  local float2 shared[GROUP];
  const long rows = (long)size.y * size.z, first = (long)get_group_id(0) * rowsEach, slice = size.x * size.y;
  int y = first % size.y, z = first / size.y;
  floatv sum = 0, count = 0;
  for (long index = first; index < min(first + rowsEach, rows); ++index) {
    global const float* row = image + index * size.x;
    global const float *above = row - (y > 0) * size.x, *below = row + (y + 1 < size.y) * size.x;
    global const float *front = row - (z > 0) * slice, *back = row + (z + 1 < size.z) * slice;
    for (int x = get_local_id(0) * LANES; x < size.x; x += GROUP * LANES) {
#define LOAD(line, dx) loadClamped(line, x + dx, size.x)
      const floatv centre = LOAD(row, 0);
      const floatv squares = squaredSlope(LOAD(row, -1), centre, LOAD(row, 1), perLength.x) +
                             squaredSlope(LOAD(above, 0), centre, LOAD(below, 0), perLength.y) +
                             squaredSlope(LOAD(front, 0), centre, LOAD(back, 0), perLength.z);
      const intv counts = isData(centre) && x + LANE_INDEX < size.x;
      sum += counts ? squares : 0.0f;
      count += counts ? (floatv)1 : 0.0f;
    }
    if (++y == size.y) y = 0, ++z;
  }
  float lanes[2][LANES];
  storev(sum, lanes[0]);
  storev(count, lanes[1]);
  float2 own = 0;
  for (int lane = 0; lane < LANES; ++lane) own += (float2)(lanes[0][lane], lanes[1][lane]);
  own = sumOverGroup(own, shared);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = own;
}

// damping = -1 / (2 · conductance² · mean), kept finite for an image without any gradient.
kernel void findDamping(global const float2* sums, int count, float conductance, global float* damping) {
  local float2 shared[GROUP];
  float2 own = 0;
  for (int i = get_local_id(0); i < count; i += GROUP) own += sums[i];
  own = sumOverGroup(own, shared);
  if (get_local_id(0) == 0) *damping = -0.5f / fmax(conductance * conductance * (own.x / own.y), 1e-37f);
}
