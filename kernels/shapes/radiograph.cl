// Cone-beam rays through a volume, with the exact length of each in each voxel (Siddon). An item takes LANES
// neighbouring pixels of a row. Positions are in voxels from the volume's corner, and a ray is source + t ×
// way.

typedef struct {
  float4 source;
  float4 corner, across, down;  // The way to pixel (0, 0), and its change from pixel to pixel.
  float4 spacing;               // In centimetres.
  int4 size;
  int4 pixels;  // The width, the row to stop before and the row to start at.
} Beam;

typedef struct {
  floatv t, end;
  floatv next[3], period[3];  // When the ray next leaves a voxel along each axis, and how often.
  intv voxel, stride[3];
  floatv centimetres;  // For each unit of t.
  int last;
} Rays;

#define EACH_AXIS _Pragma("unroll") for (int axis = 0; axis < 3; ++axis)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#if LANES == 1
#define GATHER(values, at) ((int)values[at])
#else
#define GATHER4(values, at) (int4)(values[at.s0], values[at.s1], values[at.s2], values[at.s3])
#define GATHER8(values, at) (int8)(GATHER4(values, at.lo), GATHER4(values, at.hi))
#define GATHER16(values, at) (int16)(GATHER8(values, at.lo), GATHER8(values, at.hi))
#define GATHER(values, at) JOIN(GATHER, LANES)(values, at)
#endif

INLINE float along(float4 vector, int axis) {
  return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

INLINE Rays enter(const Beam* beam, int column, int row) {
  const floatv columns = convertv(float, column + LANE_INDEX);
  const float4 size = convert_float4(beam->size);
  const int strides[3] = {1, beam->size.x, beam->size.x * beam->size.y};
  Rays rays = {.t = 0, .end = MAXFLOAT, .voxel = 0, .last = strides[2] * beam->size.z - 1};
  floatv ways[3], squares = 0;
  EACH_AXIS {
    const floatv way =
        along(beam->corner, axis) + row * along(beam->down, axis) + columns * along(beam->across, axis);
    ways[axis] = fabs(way) < 1e-12f ? (floatv)1e-12f : way;
    squares += way * way * along(beam->spacing, axis) * along(beam->spacing, axis);
    const floatv low = -along(beam->source, axis) / ways[axis];
    const floatv high = (along(size, axis) - along(beam->source, axis)) / ways[axis];
    rays.t = GREATER(rays.t, LESSER(low, high));
    rays.end = LESSER(rays.end, GREATER(low, high));
  }
  // Counting from the entry keeps the sums of periods precise.
  rays.end = GREATER(rays.end - rays.t, 0.0f);
  EACH_AXIS {
    const floatv entry = along(beam->source, axis) + rays.t * ways[axis];
    const floatv cell = clamp(floor(entry), 0.0f, along(size, axis) - 1);
    rays.next[axis] = (cell + (ways[axis] > 0 ? (floatv)1 : 0.0f) - entry) / ways[axis];
    rays.next[axis] = GREATER(rays.next[axis], 0.0f);
    rays.period[axis] = 1 / fabs(ways[axis]);
    rays.stride[axis] = ways[axis] > 0 ? (intv)strides[axis] : -strides[axis];
    rays.voxel += convertv(int, cell) * strides[axis];
  }
  rays.t = 0;
  rays.centimetres = sqrt(squares);
  return rays;
}

// Moves on to the next voxel, and returns the span of t in the one that was left.
INLINE floatv leaveVoxel(Rays* rays) {
  const floatv sideways = LESSER(rays->next[0], rays->next[1]), crossing = LESSER(sideways, rays->next[2]);
  const floatv t = LESSER(crossing, rays->end), span = t - rays->t;
  rays->t = t;
  EACH_AXIS {
    const intv crosses = rays->next[axis] == crossing;
    rays->next[axis] += crosses ? rays->period[axis] : 0.0f;
    rays->voxel += crosses ? rays->stride[axis] : 0;
  }
  rays->voxel = t < rays->end ? clamp(rays->voxel, (intv)0, (intv)rays->last) : 0;
  return span;
}

#define EACH_ROW_OF_ITEM(row)                                                                              \
  for (int row = beam.pixels.z + get_global_id(1) * ROWS, end = min(row + ROWS, beam.pixels.y); row < end; \
       ++row)

// Density is linear in the CT number between `knees`. So a ray sums only the CT number's excess over each
// knee. A bin holds the attenuation for each unit of those three sums and of length, and `weights` its share.
kernel void radiograph(Beam beam, global const short* ct, float4 knees, constant float4* bins,
                       constant float* weights, int binCount, global float* transmission) {
  const int column = get_global_id(0) * LANES;
  if (column >= beam.pixels.x) return;
  EACH_ROW_OF_ITEM(row) {
    Rays rays = enter(&beam, column, row);
    floatv excess[3] = {0, 0, 0};
    while (anyv(rays.t < rays.end)) {
      const floatv number = convertv(float, GATHER(ct, rays.voxel)), span = leaveVoxel(&rays);
      EACH_AXIS excess[axis] += span * GREATER(number - along(knees, axis), 0.0f);
    }
    floatv sum = 0;
    for (int bin = 0; bin < binCount; ++bin) {
      const floatv depth = bins[bin].x * excess[0] + bins[bin].y * excess[1] + bins[bin].z * excess[2] +
                           bins[bin].w * rays.end;
      sum += weights[bin] * exp(-depth * rays.centimetres);
    }
    float values[LANES];
    storev(sum, values);
    for (int lane = 0; lane < min(LANES, beam.pixels.x - column); ++lane)
      transmission[row * beam.pixels.x + column + lane] = values[lane];
  }
}

// 1 where a ray meets the mask.
kernel void castShadow(Beam beam, global const uchar* mask, global uchar* shadow) {
  const int column = get_global_id(0) * LANES;
  if (column >= beam.pixels.x) return;
  EACH_ROW_OF_ITEM(row) {
    Rays rays = enter(&beam, column, row);
    intv met = 0;
    while (anyv(rays.t < rays.end && met == 0)) {
      const intv inside = GATHER(mask, rays.voxel);
      met |= leaveVoxel(&rays) > 0 ? inside : 0;
    }
    int values[LANES];
    storev(met, values);
    for (int lane = 0; lane < min(LANES, beam.pixels.x - column); ++lane)
      shadow[row * beam.pixels.x + column + lane] = values[lane];
  }
}

kernel void outlineShadow(int4 pixels, global const uchar* shadow, int value, global int* outlines) {
  const int at = get_global_id(0), column = at % pixels.x, row = at / pixels.x;
  if (row >= pixels.y || !shadow[at]) return;
  if ((column > 0 && !shadow[at - 1]) || (column + 1 < pixels.x && !shadow[at + 1]) ||
      (row > 0 && !shadow[at - pixels.x]) || (row + 1 < pixels.y && !shadow[at + pixels.x]))
    outlines[at] = value;
}
