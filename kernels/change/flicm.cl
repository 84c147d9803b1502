// Fuzzy local-information c-means (Krinidis and Chatzis, 2010) with two classes and fuzzifier 2, on the
// magnitude x of a field. Memberships of the changed class are floats, laid out like the field.
//
//   D_k(i) = (x_i − v_k)² + Σ_j (1 − u_k(j))² (x_j − v_k)² / (1 + d_ij),   u_1 = D_0 / (D_0 + D_1)

INLINE floatv magnitudeOf(intv level) {
  return absolute(convertv(float, level)) * (1.0f / UNIT);
}

kernel void splitAtThreshold(Field field, global const short* ratio, float threshold,
                             global float* memberships) {
  FOR_EACH_PIXEL(i, field) {
    at(float, memberships + i) = magnitudeOf(levelsAt(ratio + i)) > threshold ? (floatv)1 : 0.0f;
  }
}

// Each group writes Σ u_0², Σ u_0² x, Σ u_1², Σ u_1² x and the number of memberships that moved.
kernel void updateMemberships(Field field, global const short* ratio, float2 centres, float tolerance,
                              global const float* memberships, global float* next, global float* results) {
  floatv sums[5] = {0, 0, 0, 0, 0};
  FOR_EACH_PIXEL(i, field) {
    const intv level = levelsAt(ratio + i);
    const floatv x = magnitudeOf(level);
    floatv toUnchanged = (x - centres.x) * (x - centres.x), toChanged = (x - centres.y) * (x - centres.y);
    UNROLL for (int n = 0; n < 9; ++n) {
      if (n == 4) continue;
      const int j = i + (n / 3 - 1) * field.pitch + n % 3 - 1;
      const intv other = levelsAt(ratio + j);
      const floatv weight = other == NO_DATA ? 0.0f : (floatv)(n % 2 ? 0.5f : M_SQRT2_F - 1);
      const floatv u = at(float, memberships + j), y = magnitudeOf(other);
      const floatv first = u * (y - centres.x), second = (1 - u) * (y - centres.y);
      toUnchanged = muladd(weight * first, first, toUnchanged);
      toChanged = muladd(weight * second, second, toChanged);
    }
    const floatv u = toUnchanged / greater(toUnchanged + toChanged, 1e-30f);
    const floatv counted = level == NO_DATA ? (floatv)0 : 1.0f;
    sums[0] += counted * (1 - u) * (1 - u);
    sums[1] += counted * (1 - u) * (1 - u) * x;
    sums[2] += counted * u * u;
    sums[3] += counted * u * u * x;
    sums[4] += absolute(u - at(float, memberships + i)) >= tolerance ? counted : 0.0f;
    at(float, next + i) = u;
  }

  local float lanes[5][GROUP * LANES];
  const int item = get_local_id(0);
  UNROLL for (int n = 0; n < 5; ++n) storev(sums[n], lanes[n] + item * LANES);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int n = item; n < 5; n += GROUP) {
    float sum = 0;
    for (int lane = 0; lane < GROUP * LANES; ++lane) sum += lanes[n][lane];
    results[5 * get_group_id(0) + n] = sum;
  }
}

// Replaces each ratio by its membership, with the ratio's sign.
kernel void signMemberships(Field field, global const float* memberships, global short* ratio) {
  FOR_EACH_PIXEL(i, field) {
    const intv level = levelsAt(ratio + i), share = convertv(int, at(float, memberships + i) * UNIT);
    at(short, ratio + i) = convertv(short, level == NO_DATA ? level : level < 0 ? -share : share);
  }
}
