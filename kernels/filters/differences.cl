// First derivatives that several filters share, in intensity per unit length.

INLINE floatv centralDifference(Window w, int axis) {
  return (along(w, axis, 1) - along(w, axis, -1)) * (0.5f * w.grid.perLength[axis]);
}

// The central difference along an axis, at an offset along the two other axes.
INLINE floatv differenceAt(Window w, int axis, int first, int second) {
  if (axis == 0) return near(w, 1, first, second) - near(w, -1, first, second);
  if (axis == 1) return near(w, first, 1, second) - near(w, first, -1, second);
  return near(w, first, second, 1) - near(w, first, second, -1);
}

INLINE floatv sobelLine(Window w, int axis, int second) {
  return muladd(differenceAt(w, axis, 0, second), 2.0f,
                differenceAt(w, axis, -1, second) + differenceAt(w, axis, 1, second));
}

// The central difference, averaged with weights 1 2 1 along each other axis.
INLINE floatv sobelDerivative(Window w, int axis) {
#if REACH_Z
  return muladd(sobelLine(w, axis, 0), 2.0f, sobelLine(w, axis, -1) + sobelLine(w, axis, 1)) *
         (w.grid.perLength[axis] / 32);
#else
  return sobelLine(w, axis, 0) * (w.grid.perLength[axis] / 8);
#endif
}
