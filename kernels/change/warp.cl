// Resamples a stack of windows of power. Amplitudes are interpolated linearly between the pixels that have
// data.

// Window n of the result takes source window n at `places[n]` of its own pixels. Sizes are of one window.
kernel void warpWindows(global const float* source, int2 sourceSize, global const Affine* places, int2 size,
                        global float* result) {
  const int window = get_global_id(1) / size.y, y = get_global_id(1) % size.y;
  const Affine place = places[window];
  source += (long)window * sourceSize.x * sourceSize.y;
  for (int x = get_global_id(0); x < size.x; x += get_global_size(0)) {
    const float2 at = placed(place, x, y);
    const int left = clamp((int)at.x, 0, sourceSize.x - 2), top = clamp((int)at.y, 0, sourceSize.y - 2);
    const float right = at.x - left, below = at.y - top;
    global const float* corner = source + (long)top * sourceSize.x + left;
    const float4 values =
        sqrt((float4)(corner[0], corner[1], corner[sourceSize.x], corner[sourceSize.x + 1]));
    const float4 weights =
        (float4)(1 - right, right, 1 - right, right) * (float4)(1 - below, 1 - below, below, below);
    const float4 known = values == values ? weights : 0.0f,
                 parts = values == values ? weights * values : 0.0f;
    const float total = known.x + known.y + known.z + known.w;
    const float amplitude = (parts.x + parts.y + parts.z + parts.w) / total;
    result[(long)get_global_id(1) * size.x + x] = total >= 0.5f ? amplitude * amplitude : NAN;
  }
}
