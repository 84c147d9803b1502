// Canny's two stages. The first stores the Sobel magnitude, with the gradient's direction in its lowest
// bits. The second keeps the maxima along that direction: 1 if they are strong and 2 if weak.
//
// A direction is a step (dx, dy, dz) of -1, 0 or 1, numbered |dx + 3 dy + 9 dz| - 1 so that opposites are
// equal.

#define TAN_22_5 0.41421356f
#define DIRECTIONS (REACH_Z ? 13 : 4)
#define DIRECTION_BITS (REACH_Z ? 15 : 3)

INLINE floatv firstStage(Window w) {
  floatv squares = 0, steepest = 0, steps[AXES];  // The gradient's direction, in voxels.
  EACH_AXIS(axis) {
    const floatv derivative = sobelDerivative(w, axis);
    squares = muladd(derivative, derivative, squares);
    steps[axis] = derivative * w.grid.perLength[axis];
    steepest = greater(steepest, absolute(steps[axis]));
  }
#if !REACH_Z
  const intv diagonal = (asv(int, steps[0]) ^ asv(int, steps[1])) < 0 ? (intv)1 : 3;
  const intv direction = absolute(steps[1]) <= absolute(steps[0]) * TAN_22_5   ? 0
                         : absolute(steps[0]) <= absolute(steps[1]) * TAN_22_5 ? 2
                                                                               : diagonal;
#else
  const floatv least = steepest * TAN_22_5;
  intv code = 0;
  EACH_AXIS(axis) {
    const int place = axis == 0 ? 1 : axis == 1 ? 3 : 9;
    code += steps[axis] > least ? (intv)place : steps[axis] < -least ? (intv)-place : 0;
  }
  const intv direction = code > 0 ? code - 1 : code < 0 ? ~code : 0;
#endif
  return asv(float, (asv(int, sqrt(squares)) & ~DIRECTION_BITS) | direction);
}

#ifdef CANNY_GRADIENT

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  return firstStage(w);
}

#else

INLINE floatv magnitudeOf(floatv packed) {
  return asv(float, asv(int, packed) & ~DIRECTION_BITS);
}

// settings: the low and the high threshold.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const floatv magnitude = magnitudeOf(at(w, 0, 0, 0));
  if (!GPU_SHAPE && !anyLane(magnitude > settings.values[0])) return 0;
  const intv direction = asv(int, at(w, 0, 0, 0)) & DIRECTION_BITS;
#if GPU_SHAPE && !REACH_Z
  const int dy = direction > 0, dx = direction + 1 - 3 * dy;
  const float behind = at(w, -dx, -dy, 0), ahead = at(w, dx, dy, 0);
#else
  floatv behind = 0, ahead = 0;
  UNROLL for (int number = 0; number < DIRECTIONS; ++number) {
    const int dx = (number + 2) % 3 - 1, dy = (number + 5) / 3 % 3 - 1, dz = (number + 14) / 9 - 1;
    behind = select(behind, at(w, -dx, -dy, -dz), direction == number);
    ahead = select(ahead, at(w, dx, dy, dz), direction == number);
  }
#endif
  // Of two equal voxels along an axis the first is kept. The negations let a neighbour without data lose.
  const intv axial = ((intv)0x105 >> direction & 1) != 0;  // Numbers 0, 2 and 8.
  const intv peak = !(magnitude <= magnitudeOf(behind)) && !(magnitude < magnitudeOf(ahead)) &&
                    (axial || magnitude != magnitudeOf(ahead));
  return peak && magnitude > settings.values[0] ? (magnitude > settings.values[1] ? (floatv)1 : 2.0f) : 0.0f;
}

#endif
