// Canny's two stencils. The first stores the Sobel magnitude, with the gradient's direction in its lowest
// bits. The second keeps the maxima along that direction: 1 if they are strong and 2 if weak.
//
// A direction is a step (dx, dy, dz) of -1, 0 or 1, numbered |dx + 3 dy + 9 dz| - 1 so that opposites are
// equal.

#define DIRECTIONS (REACH_Z ? 13 : 4)
#define DIRECTION_BITS (REACH_Z ? 15 : 3)

#ifdef CANNY_GRADIENT

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  floatv squares = 0, steepest = 0, steps[AXES];  // The gradient's direction, in voxels.
  EACH_AXIS(axis) {
    const floatv derivative = sobelDerivative(w, axis);
    squares = muladd(derivative, derivative, squares);
    steps[axis] = derivative * w.grid.perLength[axis];
    steepest = greater(steepest, absolute(steps[axis]));
  }
  const floatv least = steepest * 0.41421356f;  // tan 22.5°
  intv code = 0;
  EACH_AXIS(axis) {
    const int place = axis == 0 ? 1 : axis == 1 ? 3 : 9;
    code += steps[axis] > least ? (intv)place : steps[axis] < -least ? (intv)-place : 0;
  }
  const intv direction = code > 0 ? code - 1 : code < 0 ? ~code : 0;
  return asv(float, (asv(int, sqrt(squares)) & ~DIRECTION_BITS) | direction);
}

#else

INLINE floatv magnitudeOf(floatv packed) {
  return asv(float, asv(int, packed) & ~DIRECTION_BITS);
}

// settings: the low and the high threshold.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const intv direction = asv(int, at(w, 0, 0, 0)) & DIRECTION_BITS;
  floatv behind = 0, ahead = 0;
  UNROLL for (int number = 0; number < DIRECTIONS; ++number) {
    const int dx = (number + 2) % 3 - 1, dy = (number + 5) / 3 % 3 - 1, dz = (number + 14) / 9 - 1;
    behind = select(behind, at(w, -dx, -dy, -dz), direction == number);
    ahead = select(ahead, at(w, dx, dy, dz), direction == number);
  }
  // Of two equal voxels along an axis the first is kept. The negations let a neighbour without data lose.
  const floatv magnitude = magnitudeOf(at(w, 0, 0, 0));
  const intv axial = ((intv)0x105 >> direction & 1) != 0;  // Numbers 0, 2 and 8.
  const intv peak = !(magnitude <= magnitudeOf(behind)) && !(magnitude < magnitudeOf(ahead)) &&
                    (axial || magnitude != magnitudeOf(ahead));
  return peak && magnitude > settings.values[0] ? (magnitude > settings.values[1] ? (floatv)1 : 2.0f) : 0.0f;
}

#endif
