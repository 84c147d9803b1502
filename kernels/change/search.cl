// The correlation of two small images of detail at every shift, for each of many turns and scales.

// For each of `places`, a canvas of what lies there in the image. No data becomes 0.
kernel void paintCanvases(global const float* image, int2 size, global const Affine* places, int2 canvas,
                          global float* canvases) {
  const int row = get_global_id(1);
  const Affine place = places[row / canvas.y];
  for (int x = get_global_id(0); x < canvas.x; x += get_global_size(0)) {
    const float value = interpolated(image, size, placed(place, x, row % canvas.y));
    canvases[row * canvas.x + x] = value == value ? value : 0;
  }
}

// A canvas is SHIFTS larger than the image each way. For each canvas and each shift down: the greatest sum of
// products at any shift across, and that shift.
kernel void slideOver(global const float* image, int2 size, global const float* canvases, int count,
                      global float2* peaks) {
  const int item = get_global_id(0), pitch = size.x + SHIFTS;
  if (item >= count * SHIFTS) return;
  canvases += (item / SHIFTS * (size.y + SHIFTS) + item % SHIFTS) * pitch;
  float8 sums[SHIFTS / 8];
  UNROLL for (int n = 0; n < SHIFTS / 8; ++n) sums[n] = 0;
  for (int y = 0; y < size.y; ++y) {
    NO_UNROLL for (int x = 0; x < size.x; ++x) {
      const float value = image[y * size.x + x];
      if (value != value) continue;
      UNROLL for (int n = 0; n < SHIFTS / 8; ++n) sums[n] +=
          value * eightAt(canvases + y * pitch + x + 8 * n);
    }
  }
  float all[SHIFTS];
  UNROLL for (int n = 0; n < SHIFTS / 8; ++n) vstore8(sums[n], n, all);
  float2 peak = (float2)(all[0], 0);
  NO_UNROLL for (int n = 1; n < SHIFTS; ++n) peak = all[n] > peak.x ? (float2)(all[n], n) : peak;
  peaks[item] = peak;
}
