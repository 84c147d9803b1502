// From a start mask to signed distances, and from those to constraints.

// One axis of a distance transform that ends at `reach`. A value is the square of the distance to the nearest
// voxel of the other kind, negated inside. The `first` pass reads the mask instead, and the `last` gives
// distances as signDistances() does. A work-item takes a row, or on a GPU a voxel.
kernel void nearDistances(global const uchar* source, Box box, int axis, float spacing, float reach,
                          int first, int last, global float* result) {
  const int3 size = vectorOf(box.end) - vectorOf(box.begin);
  const int y = get_global_id(1), z = get_global_id(2);
  const int place = axis == 1 ? y : z, length = axis == 0 ? size.x : axis == 1 ? size.y : size.z;
  const long row = size.x * (y + (long)size.y * z), stride = axis == 1 ? size.x : (long)size.x * size.y;
  const float far = reach * reach;
#define VALUES(start, at)                                                      \
  (first ? (loadRow(source, 0, start, at, size.x) != 0 ? (floatv) - far : far) \
         : loadRow(source, FLOAT_PIXELS, start, at, size.x))
  for (int x = get_global_id(0) * LANES; x < size.x; x += get_global_size(0) * LANES) {
    const floatv own = VALUES(row, x), sign = own < 0 ? (floatv)-1 : 1.0f;
    floatv nearest = sign * own;
    for (int step = 1; step < length && step * spacing < reach; ++step) {
      // Beyond the box its rim repeats, which is never nearer than the rim itself.
      const floatv behind = VALUES(row - (axis ? min(step, place) * stride : 0), axis ? x : x - step);
      const floatv ahead =
          VALUES(row + (axis ? min(step, length - 1 - place) * stride : 0), axis ? x : x + step);
      nearest = least(nearest, most(least(sign * behind, sign * ahead), 0) + step * spacing * step * spacing);
    }
    const floatv values = sign * (last ? sqrt(nearest) - 0.5f : nearest);
    if (x + LANES <= size.x) {
      storev(values, result + row + x);
    } else {
      float lanes[LANES];
      storev(values, lanes);
      for (int lane = 0; lane < size.x - x; ++lane) result[row + x + lane] = lanes[lane];
    }
  }
}

// The surface lies half the finest spacing beyond the outermost voxels. `toInside` becomes the result, in
// units of that spacing.
kernel void signDistances(global float* toInside, global const float* toOutside, long count, float perUnit) {
  const long voxel = get_global_id(0);
  if (voxel >= count) return;
  const float outside = toInside[voxel];
  toInside[voxel] = outside > 0 ? outside * perUnit - 0.5f : 0.5f - toOutside[voxel] * perUnit;
}

// One work-item for each voxel of the box. `barrier` may be null.
kernel void limitMotion(global const float* distances, Box box, float limit, global const uchar* barriers,
                        global uchar* constraints, Grid grid) {
  const int3 at = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  const int3 size = vectorOf(box.end) - vectorOf(box.begin);
  if (at.x >= size.x) return;
  const float distance = distances[at.x + size.x * (at.y + (long)size.y * at.z)];
  const long voxel = voxelOffset(&grid, vectorOf(box.begin) + at);
  const bool barred = barriers && barriers[voxel] != 0;
  constraints[voxel] = barred || distance > limit ? KEEP_OUTSIDE
                       : distance < -limit        ? KEEP_INSIDE
                                                  : FREE_VOXEL;
}
