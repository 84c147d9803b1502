// Reductions over an image of type PIXEL. Values that are not finite are left out.
//
// A group of GROUP work-items (a power of two; 1 on a CPU) takes `span` consecutive voxels, a multiple of
// LANES. Neighbouring work-items read neighbouring voxels, and each adds many before the group combines in
// local memory. The host adds the groups' results in order, in double precision.

INLINE floatv loadVoxels(global const PIXEL* image, long first, long end) {
  if (first + LANES <= end) return convertv(float, loadv(image + first));
  float values[LANES];
  for (int lane = 0; lane < LANES; ++lane) values[lane] = first + lane < end ? image[first + lane] : NAN;
  return loadv(values);
}

typedef struct {
  float count, mean, squares;  // `squares` sums the squared differences from the mean.
  float minimum, maximum;
} Moments;

INLINE Moments combine(Moments a, Moments b) {
  const float count = a.count + b.count;
  const float share = b.count / fmax(count, 1.0f);
  const float gap = b.mean - a.mean;
  return (Moments){count, a.mean + gap * share, a.squares + b.squares + gap * share * (gap * a.count),
                   fmin(a.minimum, b.minimum), fmax(a.maximum, b.maximum)};
}

kernel void summarise(global const PIXEL* image, long count, int span, global Moments* results) {
  const int item = get_local_id(0);
  const long begin = (long)get_group_id(0) * span, end = min(begin + span, count);

  // Each lane sums differences from its first value, which keeps a small spread round a large mean exact.
  floatv seen = 0, pivot = 0, sum = 0, squares = 0, low = INFINITY, high = -INFINITY;
  for (long first = begin + item * LANES; first < end; first += GROUP * LANES) {
    const floatv value = loadVoxels(image, first, end);
    const intv finite = value - value == 0;
    pivot = finite && seen == 0 ? value : pivot;
    const floatv difference = finite ? value - pivot : 0.0f;
    seen += finite ? (floatv)1 : 0.0f;
    sum += difference;
    squares += difference * difference;
    low = finite && value < low ? value : low;
    high = finite && value > high ? value : high;
  }
  const floatv shift = sum / fmax(seen, 1.0f);
  float lanes[5][LANES];
  storev(seen, lanes[0]);
  storev(pivot + shift, lanes[1]);
  storev(squares - sum * shift, lanes[2]);
  storev(low, lanes[3]);
  storev(high, lanes[4]);
  Moments own = {0, 0, 0, INFINITY, -INFINITY};
  for (int i = 0; i < LANES; ++i) {
    own = combine(own, (Moments){lanes[0][i], lanes[1][i], lanes[2][i], lanes[3][i], lanes[4][i]});
  }

#if GROUP > 1
  local Moments shared[GROUP];
  shared[item] = own;
  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) shared[item] = own = combine(own, shared[item + stride]);
  }
#endif
  if (item == 0) results[get_group_id(0)] = own;
}

// Each group counts in local memory and writes its own row of `bins` counts.
kernel void histogram(global const PIXEL* image, long count, int span, float low, float high,
                      float binsPerUnit, int bins, local uint* counts, global uint* results) {
  const int item = get_local_id(0);
  const long begin = (long)get_group_id(0) * span, end = min(begin + span, count);
  for (int bin = item; bin <= bins; bin += GROUP) counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (long first = begin + item * LANES; first < end; first += GROUP * LANES) {
    const floatv value = loadVoxels(image, first, end);
    const floatv position = min((value - low) * binsPerUnit, (float)(bins - 1));
    int bin[LANES];
    storev(convertv(int, value >= low && value <= high ? position : (float)bins), bin);
#if GROUP > 1
    atomic_inc(&counts[bin[0]]);
#else
    for (int lane = 0; lane < LANES; ++lane) ++counts[bin[lane]];
#endif
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < bins; bin += GROUP) results[get_group_id(0) * bins + bin] = counts[bin];
}
