// One step of φ_t = −P |∇φ| + c Z κ |∇φ| − A·∇φ for LANES voxels of a row.
//
// The stencil works on a voxel's depth, |φ|, so that both sides of the front are treated alike.
// - A voxel with a neighbour across the front follows the equation. |∇φ| is Godunov's, and the coefficients
// are
//   read where the front is, between the voxel and its neighbours.
// - Any other voxel of the band moves as far as the front does, and takes a Newton step towards |∇φ| = 1.
// - A change below the voxel's rest threshold is dropped. A tile without changes sleeps, so sleeping does not
//   alter the result.

// A front slower than this stands still.
#define SLOWEST_SPEED 5e-4f
// So does one within this distance of where the speed's gradient will stop it, unless a voxel lies before
// that.
#define REST_DISTANCE 0.02f
// The least change of the rest of the band, plus more where the speed's gradient is holding the front.
#define BAND_REST 2e-3f
#define HELD_BAND_REST 0.05f
// The share of the Newton step that is taken, plus more per unit of motion. The step is first-order, and in
// full it would bend a slow front faster than its own curvature does.
#define RELAXATION 0.01f
#define RELAXATION_PER_MOTION 4.0f
// On a plane, no voxel at the front lies deeper than (1 + √3) / 2 times the face between its three
// neighbours.
#define FURTHEST_READING 1.37f

typedef struct {
  floatv first, second;  // Central differences of φ.
  floatv nearest;        // The depth of the neighbour that is nearer to the front; negative across it.
  floatv fall, climb;    // One-sided slopes of the depth towards the front and away from it, at least 0.
  floatv weight;         // fall / spacing
  floatv rise, bend;     // The coefficient's difference towards the front, and its second difference.
} Axis;

INLINE floatv flipSign(floatv value, intv sign) {
  return JOIN(as_, VECTOR(float))(JOIN(as_, VECTOR(int))(value) ^ sign);
}

INLINE Axis alongAxis(PHI_SPACE const float* phi, int phiStride, COEFFICIENT_SPACE const short* coefficients,
                      int stride, float inverse, intv sign) {
  const floatv before = loadv(phi - phiStride), centre = loadv(phi), after = loadv(phi + phiStride);
  const floatv a = flipSign(before, sign), depth = flipSign(centre, sign), b = flipSign(after, sign);
  const intv own = convertv(int, loadv(coefficients));
  const intv previous = convertv(int, loadv(coefficients - stride)),
             next = convertv(int, loadv(coefficients + stride));
  Axis axis;
  axis.first = (after - before) * (0.5f * inverse);
  axis.second = (after + before - 2 * centre) * (inverse * inverse);
  axis.nearest = least(a, b);
  axis.fall = most(depth - axis.nearest, 0.0f) * inverse;
  axis.climb = most(most(a, b) - depth, 0.0f) * inverse;
  axis.weight = axis.fall * inverse;
  axis.rise = convertv(float, (a < b ? previous : next) - own);
  axis.bend = convertv(float, previous + next - 2 * own);
  return axis;
}

// 2 φ_a φ_b φ_ab
INLINE floatv crossTerm(PHI_SPACE const float* phi, int a, int b, floatv firsts, float inverses) {
  const floatv mixed = (loadv(phi + a + b) + loadv(phi - a - b)) - (loadv(phi + a - b) + loadv(phi - a + b));
  return mixed * (0.5f * inverses) * firsts;
}

#if TILE_Z > 1
#define OVER_AXES(term) (term(x) + term(y) + term(z))
#else
#define OVER_AXES(term) (term(x) + term(y))
#endif
#define FALL_SQUARED(a) (a.fall * a.fall)
#define CLIMB_SQUARED(a) (a.climb * a.climb)
#define WEIGHT(a) a.weight
#define WEIGHTED_RISE(a) (a.weight * a.rise)
#define WEIGHTED_BEND(a) (a.weight * a.bend)
#define ALIGNED_BEND(a) (a.weight * a.weight * a.bend)

INLINE floatv advanceVoxels(PHI_SPACE const float* phi, COEFFICIENT_SPACE const short* coefficients,
                            const Grid* grid, const Model* model, float dt) {
  const intv sign = JOIN(as_, VECTOR(int))(loadv(phi)) & INT_MIN;
  const floatv depth = flipSign(loadv(phi), sign);
  const float* inverse = grid->inverse;

  // κ |∇φ| = bending / norm
  const Axis x = alongAxis(phi, 1, coefficients, 1, inverse[0], sign);
  const Axis y = alongAxis(phi, PHI_ROW, coefficients, HALO_X, inverse[1], sign);
  floatv nearest = least(x.nearest, y.nearest);
  floatv norm = x.first * x.first + y.first * y.first;
  floatv bending = x.second * (y.first * y.first) + y.second * (x.first * x.first) -
                   crossTerm(phi, 1, PHI_ROW, x.first * y.first, inverse[0] * inverse[1]);
#if TILE_Z > 1
  const Axis z = alongAxis(phi, PHI_PLANE, coefficients, HALO_X * HALO_Y, inverse[2], sign);
  nearest = least(nearest, z.nearest);
  bending += (x.second + y.second) * (z.first * z.first) + z.second * norm -
             crossTerm(phi, 1, PHI_PLANE, x.first * z.first, inverse[0] * inverse[2]) -
             crossTerm(phi, PHI_ROW, PHI_PLANE, y.first * z.first, inverse[1] * inverse[2]);
  norm += z.first * z.first;
#endif
  floatv smoothing = flipSign(model->smoothness * native_divide(bending, norm + 1e-6f), sign);

  // The line towards the front leaves the simplex of the voxel and its nearer neighbours after `reach`.
  const floatv steepness = native_sqrt(OVER_AXES(FALL_SQUARED)), weights = OVER_AXES(WEIGHT);
  const floatv reciprocal = native_recip(steepness * weights + 1e-12f);
  const floatv reach = steepness * steepness * reciprocal,
               perWeight = weights * reciprocal * (1.0f / FULL_SPEED);
  const floatv distance = least(depth, FURTHEST_READING * reach);
  const floatv own = convertv(float, convertv(int, loadv(coefficients)));
  const floatv slope = OVER_AXES(WEIGHTED_RISE) * perWeight;
  const floatv atFront = own * (1.0f / FULL_SPEED) + slope * distance;

  // `approach` is the speed of the front towards the voxel, and `stiffness` how fast that falls as it comes.
#ifdef EDGE_MODEL
  const floatv g = most(atFront, 0.0f);
  const floatv convexity = OVER_AXES(ALIGNED_BEND) * perWeight * weights * reciprocal;
  const floatv slopeAtFront = slope - 0.5f * OVER_AXES(WEIGHTED_BEND) * perWeight + convexity * distance;
  const floatv approach = flipSign(model->balloon * g, sign) + model->attraction * slopeAtFront;
  const floatv stiffness = most(flipSign(model->balloon * slope, sign) + model->attraction * convexity, 0.0f);
  smoothing *= g;
#else
  const floatv approach = flipSign(atFront, sign);
  const floatv stiffness = most(flipSign(slope, sign), 0.0f);
#endif

  const intv follows = JOIN(as_, VECTOR(int))(nearest) < 0;
  const floatv gradient = approach > 0 ? steepness : native_sqrt(OVER_AXES(CLIMB_SQUARED));
  // The divisor keeps a front from overshooting where it will stop.
  const floatv motion = native_divide(((follows ? approach * gradient : approach) - smoothing) * dt,
                                      most(stiffness * dt, 1.0f));

  // A voxel that is already deeper than its neighbour across the front allows recedes no further.
  const intv held = motion < 0 && approach < 0 && depth * steepness > depth - nearest;
  const floatv newton = steepness < 0.3f ? 0.5f : reach * (1 - steepness);
  const floatv relaxed =
      depth - motion + newton * least(RELAXATION + RELAXATION_PER_MOTION * fabs(motion), 1.0f);
  floatv next = follows ? (held ? depth : depth - motion) : most(relaxed, 1e-4f);
  next = nearest >= grid->band ? grid->band : least(next, grid->band);

  const floatv slack = motion > 0 ? least(depth, REST_DISTANCE) : REST_DISTANCE;
  const floatv rest = follows ? (SLOWEST_SPEED + slack * stiffness) * dt
                              : BAND_REST + HELD_BAND_REST * least(stiffness, 1.0f);
  next = flipSign(fabs(next - depth) < rest && next < grid->band ? depth : next, sign);
  next = own < -(float)FULL_SPEED ? most(next, PINNED_DEPTH) : next;
  return own > (float)FULL_SPEED ? least(next, -PINNED_DEPTH) : next;
}
