// Laying seeds and masks into the field. One work-group takes one tile. The host makes sure of the slots.

// The signed distance from the start mask's surface, which lies halfway between voxels.
INLINE floatv fromStart(global const float* distances, const Box* box, int3 first, float band) {
  const int3 begin = vectorOf(box->begin), size = vectorOf(box->end) - begin, at = first - begin;
  if (!distances || at.y < 0 || at.y >= size.y || at.z < 0 || at.z >= size.z) return band;
  const floatv distance = loadRow((global const uchar*)distances, FLOAT_PIXELS,
                                  size.x * (at.y + (long)size.y * at.z), at.x, size.x);
  return inBox(box, first.x + LANE_INDEX, first.y, first.z) ? distance : band;
}

kernel void imprint(global const Imprint* imprints, int first, global const Ball* balls,
                    global const float* distances, Box startBox, global ushort* labels, FIELD_ARGUMENTS,
                    GUIDE_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  const Imprint job = imprints[first + get_group_id(0)];
  global Control* now = currentControl(run);
  const int launch = now->launch;
  local int oldSlot, slot;
  if (get_local_id(0) == 0) {
    slot = oldSlot = directoryOf(&field, launch)[job.tile];
    if (slot < FIRST_SLOT)
      slot = takeSlot(&field, now->takenBefore + atomic_inc(&now->taken), job.tile, oldSlot);
    directoryOf(&field, 0)[job.tile] = directoryOf(&field, 1)[job.tile] = slot;
    stampsOf(&field)[job.tile] = max(stampsOf(&field)[job.tile], launch - 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int3 origin = tilePosition(&field.grid, job.tile) * TILE_SIZE;
  for (int index = get_local_id(0) * LANES; index < TILE_VOXELS; index += get_local_size(0) * LANES) {
    const int3 row = origin + unflatten(index, TILE_X, TILE_Y);
    const intv valid = inImage(&field.grid, row);
    floatv phi = loadv(phiOf(&field, launch, oldSlot) + index);
    if (anyv(valid)) {
      const intv wasOutside = phi >= 0;
      intv label = 0;
      floatv nearest = fromStart(distances, &startBox, row, grid.band);
      for (int i = job.firstBall; i < job.ballEnd; ++i) {
        const floatv distance = fromBall(&field.grid, balls[i], row.x + LANE_INDEX, row.y, row.z);
        label = distance < nearest ? balls[i].label : label;
        nearest = least(nearest, distance);
      }
      const intv rule =
          select((intv)KEEP_OUTSIDE, constraintsAt(&guide, &field.grid, row), hasData(&guide, row));
      phi = most(least(phi, nearest), -grid.band);
      phi = valid ? (rule == KEEP_OUTSIDE ? most(phi, PINNED_DEPTH) : phi) : grid.band;
      int newLabels[LANES];
      storev(wasOutside && phi < 0 ? label : -1, newLabels);
      for (int lane = 0; lane < (labels ? LANES : 0); ++lane) {
        if (newLabels[lane] >= 0) labels[voxelOffset(&field.grid, row) + lane] = newLabels[lane];
      }
    }
    storev(phi, phiOf(&field, 0, slot) + index);
    storev(phi, phiOf(&field, 1, slot) + index);
  }
}
