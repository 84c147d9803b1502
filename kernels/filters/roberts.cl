// Roberts' cross of the cell with corners a b above c d. With unit spacing it is the L2 norm of the two
// diagonal differences; their sum and difference run along the axes, where the spacing applies.

INLINE floatv robertsCross(floatv a, floatv b, floatv c, floatv d, Grid grid) {
  const floatv falling = d - a, rising = b - c;
  const floatv x = (falling + rising) * grid.perLength[0], y = (falling - rising) * grid.perLength[1];
  return sqrt(0.5f * muladd(x, x, y * y));
}
