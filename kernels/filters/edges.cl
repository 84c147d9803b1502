// The edge operators that need only a voxel's nearest neighbours. One macro picks the operator.

#if defined(GRADIENT) || defined(SOBEL)

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  floatv squares = 0;
  EACH_AXIS(axis) {
#ifdef SOBEL
    const floatv derivative = sobelDerivative(w, axis);
#else
    const floatv derivative = centralDifference(w, axis);
#endif
    squares = muladd(derivative, derivative, squares);
  }
  return sqrt(squares);
}

#elif defined(ROBERTS)

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  return robertsCross(at(w, 0, 0, 0), near(w, 1, 0, 0), near(w, 0, 1, 0), near(w, 1, 1, 0), w.grid);
}

#elif defined(KIRSCH) || defined(KIRSCH_MASKS)

// Each compass mask weighs three adjacent voxels of the ring by 5 and the other five by -3, which is 8 times
// those three less 3 times the ring. settings: the scale of a diagonal difference.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const int dx[8] = {1, 1, 0, -1, -1, -1, 0, 1}, dy[8] = {0, 1, 1, 1, 0, -1, -1, -1};
  floatv ring[8];
  UNROLL for (int i = 0; i < 8; ++i) {
    const float scale = i % 2 ? settings.values[0] : w.grid.perLength[i / 2 % 2];
    ring[i] = (near(w, dx[i], dy[i], 0) - at(w, 0, 0, 0)) * scale;
  }
  floatv largest = -INFINITY;
#ifdef KIRSCH_MASKS
  UNROLL for (int mask = 0; mask < 8; ++mask) {
    floatv response = 0;
    UNROLL for (int i = 0; i < 8; ++i) response =
        muladd(ring[i], (i + mask) % 8 < 3 ? 5.0f : -3.0f, response);
    largest = greater(largest, response);
  }
  return largest;
#else
  floatv sum = 0;
  UNROLL for (int i = 0; i < 8; i += 2) {
    const floatv pair = ring[i] + ring[i + 1];
    largest = greater(largest, pair + greater(ring[(i + 7) % 8], ring[(i + 2) % 8]));
    sum += pair;
  }
  return muladd(largest, 8.0f, -3.0f * sum);
#endif
}

#elif defined(LAPLACIAN)

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const floatv centre = at(w, 0, 0, 0);
  floatv sum = 0;
  EACH_AXIS(axis) {
    sum = muladd((along(w, axis, 1) - centre) + (along(w, axis, -1) - centre),
                 w.grid.perLength[axis] * w.grid.perLength[axis], sum);
  }
  return sum;
}

#elif defined(ZERO_CROSSINGS)

// Of two face neighbours on either side of zero, marks the nearer to zero, or in a tie the positive one.
// settings: the difference that they must exceed.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const floatv centre = at(w, 0, 0, 0);
  floatv lowest = centre, highest = centre;
  EACH_AXIS(axis) {
    lowest = lesser(lowest, lesser(along(w, axis, -1), along(w, axis, 1)));
    highest = greater(highest, greater(along(w, axis, -1), along(w, axis, 1)));
  }
  const intv falls = centre > 0 && lowest <= -centre && centre - lowest > settings.values[0];
  const intv rises = centre <= 0 && highest > -centre && highest - centre > settings.values[0];
  return falls || rises ? (floatv)1 : 0.0f;
}

#endif
