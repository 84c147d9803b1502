// The speed that the front would have at each voxel of a box, for display. One work-item takes LANES voxels
// of a row, and the rows of `speeds` are padded to whole work-items.

kernel void viewSpeed(Box box, int pitch, global float* speeds, FIELD_ARGUMENTS, GUIDE_ARGUMENTS) {
  const Guide guide = GUIDE;
  const int3 at = (int3)(get_global_id(0) * LANES, get_global_id(1), get_global_id(2));
  if (at.x >= pitch) return;
  const floatv speed = convertv(float, coefficientsAt(&guide, &grid, vectorOf(box.begin) + at));
  const long row = at.y + (long)(box.end[1] - box.begin[1]) * at.z;
  storev(least(most(speed / (float)FULL_SPEED, -1.0f), 1.0f), speeds + row * pitch + at.x);
}
