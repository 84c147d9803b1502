// Reading the field out, tile by tile.

// Lists the tiles that have been awake since a launch. Work-items take runs of `span` tiles.
kernel void listTiles(int since, int span, global int* count, global int* tiles, FIELD_ARGUMENTS,
                      GUIDE_ARGUMENTS) {
  const Field field = FIELD;
  const int first = get_global_id(0) * span;
  for (int tile = first; tile < min(first + span, grid.tileCount); ++tile) {
    if (stampsOf(&field)[tile] >= since) tiles[atomic_inc(count)] = tile;
  }
}

// A work-group copies one tile.
kernel void copyTiles(global const int* tiles, int first, global float* values, FIELD_ARGUMENTS,
                      GUIDE_ARGUMENTS) {
  const Field field = FIELD;
  const int launch = currentControl(run)->launch;
  global const float* phi =
      phiOf(&field, launch, directoryOf(&field, launch)[tiles[first + get_group_id(0)]]);
  for (int index = get_local_id(0) * LANES; index < TILE_VOXELS; index += get_local_size(0) * LANES) {
    storev(loadv(phi + index), values + get_group_id(0) * TILE_VOXELS + index);
  }
}
