// From a start mask's two distance transforms to signed distances, and from those to constraints.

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
