// One step of φ_t = −P |∇φ| + c Z κ |∇φ| − A·∇φ for LANES voxels of a row.
//
// The stencil works on a voxel's depth, |φ|, so that both sides of the front are treated alike.
// - A voxel with a neighbour across the front follows the equation. |∇φ| is Godunov's, and the coefficients
//   are read where the front is, between the voxel and its neighbours.
// - Any other voxel of the band moves as far as the front does, and takes a Newton step towards |∇φ| = 1.
// - A change below the voxel's rest threshold is dropped. A tile without changes sleeps, so sleeping does not
//   alter the result.
// - In the edge model nothing quite stops, so a slow voxel *creeps*: it takes one long step in each round.

// A front slower than this stands still.
#define SLOWEST_SPEED 5e-4f
// So does one within this distance of where the speed's gradient will stop it, unless a voxel lies before
// that.
#define REST_DISTANCE 0.02f
// The least change of the rest of the band, plus more where the speed's gradient is holding the front.
#define BAND_REST 4e-3f
#define HELD_BAND_REST 0.05f
// A voxel deeper than this is hardly read by the front. It waits for an error of LAZY_REST and
// then takes a whole Newton step, and so does a slow one between its long steps.
#define LAZY_DEPTH(reach) (1.7f * (reach) + 0.3f)
#define LAZY_REST 0.25f
// Curvature would feel that error, so the image's speed must be this many times the smoothness.
#define LAZY_SPEED 0.6f
// The speed's gradient is taken to hold the front where the stiffness is above this.
#define HOLDING_STIFFNESS 0.05f
// The share of the Newton step that is taken, plus more per unit of motion. The step is first-order, and in
// full it would bend a slow front faster than its own curvature does.
#define RELAXATION 0.02f
#define RELAXATION_PER_MOTION 4.0f

// Central differences lose part of |∇φ| in a neck that is a voxel or two thick, and the front would slip
// through. Where the image drives the front, κ |∇φ| is therefore divided by |∇φ|², which raises it at most
// this many times.
#define THIN_CURVATURE 1.5f
// Along the middle of a thin sheet or tube, φ would flatten towards the tip until the front stalled. So a
// voxel that the front leaves behind deepens with at least this gradient.
#define FLATTEST_RIDGE 0.2f
// The most that a step may cover of the way to where the speed's gradient stops the front.
#define LARGEST_CLOSING 0.5f
// A voxel is slow if it would move less than this in a round.
#define LONGEST_CREEP 0.5f
// In the edge model, |∇φ| scales only this much of a step's motion, and no more than that at half of full
// speed. The rest takes |∇φ| to be 1, which keeps longer steps stable.
#define UPWIND_MOTION 0.27f
// The first step of a round sets the edge model's band right, so in the others it may be off by this much.
#define BRISK_BAND_REST 0.08f
#define TINY_NORM 1e-5f
// Where |∇φ| at the front is above the first figure, it grows no further. Above the second, φ is scaled down.
#define STEEP 1.5f
#define TOO_STEEP 1.7f

// What the update needs to know of a voxel's neighbours. The stencil has three short stages, so that a CPU
// can overlap the waits of several rows in each.
typedef struct {
  floatv centre, coefficient;
  floatv nearest;        // The depth of the neighbour that is nearest to the front; negative across it.
  floatv falls, climbs;  // Squared one-sided gradients of the depth, towards the front and away from it.
  floatv weights;        // Σ w, where w = fall / spacing along each axis.
  floatv rise;           // Σ w × (the coefficient of the neighbour towards the front)
  floatv bending, norm;  // κ |∇φ| = bending / norm, and norm = 4 |∇φ|².
#ifdef EDGE_MODEL
  floatv bend, alignedBend;  // Σ w × b and Σ w² × b, where b is the coefficient's second difference.
  floatv diffusion;          // Σ |the coefficient's central difference| × the second derivative of φ
  floatv diffusivity;        // The same without φ.
#endif
} Neighbours;

#if EQUAL_SPACING
#define INVERSE_SQUARE(axis) 1.0f
#else
#define INVERSE_SQUARE(axis) grid->inverseSquare[axis]
#endif

INLINE floatv flipSign(floatv value, intv sign) {
  return JOIN(as_, VECTOR(float))(JOIN(as_, VECTOR(int))(value) ^ sign);
}
INLINE intv signOf(floatv value) {
  return JOIN(as_, VECTOR(int))(value) & INT_MIN;
}

// Central differences of φ: twice the first over the spacing squared, its product with twice the first, and
// the second over the spacing squared.
typedef struct {
  floatv first, square, second;
} Differences;

// A voxel that is pinned outside is no edge, and must not attract the front.
INLINE floatv edgeAt(COEFFICIENT_SPACE const short* neighbour, const Neighbours* sums) {
  const floatv g = convertv(float, loadCoefficients(neighbour));
  return JOIN(as_, VECTOR(int))(g) < 0 ? sums->coefficient : g;
}

INLINE Differences addAxis(Neighbours* sums, PHI_SPACE const float* phi, int phiStride,
                           COEFFICIENT_SPACE const short* coefficients, int stride, float inverseSquare) {
  const intv sign = signOf(sums->centre);
  const floatv before = loadPhi(phi - phiStride), after = loadPhi(phi + phiStride);
  const floatv a = flipSign(before, sign), depth = fabs(sums->centre), b = flipSign(after, sign);
#ifdef EDGE_MODEL
  const floatv previous = edgeAt(coefficients - stride, sums), next = edgeAt(coefficients + stride, sums);
#else
  const intv previous = loadCoefficients(coefficients - stride),
             next = loadCoefficients(coefficients + stride);
#endif
  const floatv nearest = least(a, b), fall = most(depth - nearest, 0.0f),
               climb = most(most(a, b) - depth, 0.0f);
  const floatv weight = fall * inverseSquare;
  sums->nearest = least(sums->nearest, nearest);
  sums->falls += weight * fall;
  sums->climbs += climb * inverseSquare * climb;
  sums->weights += weight;
  sums->rise += weight * convertv(float, nearest == a ? previous : next);
  const floatv second = (after + before - 2 * sums->centre) * inverseSquare;
#ifdef EDGE_MODEL
  sums->diffusion += fabs(next - previous) * second;
  sums->diffusivity += fabs(next - previous) * inverseSquare;
  const floatv bend = weight * (previous + next - 2 * sums->coefficient);
  sums->bend += bend;
  sums->alignedBend += weight * bend;
#endif
  const floatv first = (after - before) * inverseSquare;
  return (Differences){first, first * (after - before), second};
}

INLINE floatv mixedDifference(PHI_SPACE const float* phi, int a, int b) {
  return (loadPhi(phi + a + b) + loadPhi(phi - a - b)) - (loadPhi(phi + a - b) + loadPhi(phi - a + b));
}

INLINE Neighbours readNeighbours(PHI_SPACE const float* phi, COEFFICIENT_SPACE const short* coefficients,
                                 const Grid* grid) {
  // Adding to −0 costs no instruction.
  Neighbours sums = {
      loadPhi(phi), convertv(float, loadCoefficients(coefficients)), grid->band, -0.0f, -0.0f, -0.0f, -0.0f};
  const Differences x = addAxis(&sums, phi, 1, coefficients, 1, INVERSE_SQUARE(0));
  const Differences y = addAxis(&sums, phi, PHI_ROW, coefficients, HALO_X, INVERSE_SQUARE(1));
  floatv crosses = x.first * y.first * mixedDifference(phi, 1, PHI_ROW);
  floatv laplacian = x.second + y.second;
  sums.norm = x.square + y.square;
  sums.bending = x.second * y.square + y.second * x.square;
#if TILE_Z > 1
  const Differences z = addAxis(&sums, phi, PHI_PLANE, coefficients, HALO_X * HALO_Y, INVERSE_SQUARE(2));
  crosses += z.first * (x.first * mixedDifference(phi, 1, PHI_PLANE) +
                        y.first * mixedDifference(phi, PHI_ROW, PHI_PLANE));
  sums.bending += laplacian * z.square + z.second * sums.norm;
  laplacian += z.second;
  sums.norm += z.square;
#endif
  // Where φ is symmetric, as in a lone voxel, the front has no normal, and the Laplacian stands in.
  sums.bending += 0.5f * (TINY_NORM * laplacian - crosses);
  return sums;
}

typedef struct {
  floatv approach;   // The speed of the front towards the voxel,
  floatv stiffness;  // and how fast that falls as it comes.
  floatv smoothing;  // The speed away from the voxel that curvature adds.
  floatv lazySpeed;
  floatv steepness;  // The gradient towards the front.
  floatv reach;      // How far the line to the front stays between the voxel and its nearer neighbours.
#ifdef EDGE_MODEL
  floatv rate;  // 1 / the longest step at which this voxel is stable.
#endif
} Forces;

INLINE Forces findForces(const Neighbours* sums, const Model* model) {
  const intv sign = signOf(sums->centre);
  const floatv own = sums->coefficient, weights = sums->weights;
  Forces forces;
  const floatv lowest = most(1 - fabs(own) * (4.0f / FULL_SPEED), 1 / THIN_CURVATURE);
  const floatv thinness = least(most(sums->norm * 0.25f, lowest), 1.0f);
  forces.smoothing =
      flipSign(sums->bending, sign) * model->smoothness * inverse(sums->norm * thinness + TINY_NORM);
  forces.steepness = root(sums->falls);
  const floatv reciprocal = inverse(forces.steepness * weights + 1e-12f);
  forces.reach = sums->falls * reciprocal;

  const floatv perWeight = weights * (1.0f / FULL_SPEED), distance = least(fabs(sums->centre), forces.reach);
  const floatv slope = (sums->rise - own * weights) * perWeight * reciprocal;
  const floatv atFront = own * (1.0f / FULL_SPEED) + slope * distance;
#ifdef EDGE_MODEL
  const floatv g = most(atFront, 0.0f);
  const floatv convexity = sums->alignedBend * perWeight * reciprocal * (weights * reciprocal);
  const floatv slopeAtFront = slope - 0.5f * sums->bend * perWeight * reciprocal + convexity * distance;
  forces.approach = flipSign(model->balloon * g, sign) + model->attraction * slopeAtFront;
  forces.stiffness = most(flipSign(model->balloon * slope, sign) + model->attraction * convexity, 0.0f);
  // What upwinding adds to central differences of A·∇φ. It keeps a balloon out of pinholes in an edge, and
  // without one it would only shrink the result.
  const float upwinding = model->attraction * fmin(fabs(model->balloon), 1.0f) * (0.25f / FULL_SPEED);
  const floatv diffusion = flipSign(sums->diffusion, sign) * upwinding;
  forces.rate = most(
      g * (model->bendingRate * inverse(thinness) + model->motionRate) + sums->diffusivity * (2 * upwinding),
      fabs(forces.approach) * model->ratePerSpeed);
  forces.lazySpeed = g * (LAZY_SPEED * model->smoothness);
  forces.smoothing = forces.smoothing * g + (sums->nearest < 0 ? diffusion : 0.0f);
#else
  forces.approach = flipSign(atFront, sign);
  forces.lazySpeed = LAZY_SPEED * model->smoothness;
  forces.stiffness = most(flipSign(slope, sign), 0.0f);
#endif
  return forces;
}

// How a voxel takes part in a step.
typedef struct {
  floatv time, motion;  // The motion is towards the front.
  intv lazy, waits;
  floatv slack;  // What is added to the rest threshold in the band, per share of the Newton step.
} Stride;

// `gradient` is the |∇φ| of the equation, and `astray` tells whether the band is off by LAZY_REST.
INLINE Stride chooseStride(const Forces* forces, floatv depth, floatv gradient, intv astray,
                           const Model* model, Pace pace) {
  // A full step would overshoot the place where a sharp edge stops the front, and the front would quiver.
  const floatv closing = forces->stiffness * most(gradient, 1.0f);
  const intv driven = fabs(forces->approach) >= forces->lazySpeed;
  Stride stride = {.lazy = driven && depth > LAZY_DEPTH(forces->reach)};
#ifdef EDGE_MODEL
  const float upwind =
      fmin(UPWIND_MOTION / pace.dt, 0.5f * fmax(fabs(model->balloon), model->attraction / 2));
  const floatv speed =
      forces->approach + least(most(forces->approach, -upwind), upwind) * (gradient - 1) - forces->smoothing;
  const float perRound = 1 / (SHORT_ROUND_STEPS * pace.dt);
  const intv slow = fabs(speed) < LONGEST_CREEP * perRound && forces->rate < closing + perRound;
  const floatv creep = astray ? 0.0f : pace.creep * inverse(closing * pace.creep + 1);  // An implicit step.
  stride.time =
      slow ? creep : least(inverse(most(closing * (1 / LARGEST_CLOSING), forces->rate) + 1e-6f), pace.dt);
  stride.lazy = stride.lazy || (slow && astray);
  stride.waits = stride.time == 0 && !astray;
  stride.slack = driven ? (floatv)(pace.creep > 0 ? 0 : BRISK_BAND_REST) : 0.0f;
#else
  const floatv speed = forces->approach * gradient - forces->smoothing;
  stride.time = least(inverse(closing * (1 / LARGEST_CLOSING) + 1e-6f), pace.dt);
#endif
  stride.motion = speed * stride.time;
  return stride;
}

INLINE floatv advanceVoxels(const Neighbours* sums, const Forces* forces, float band, const Model* model,
                            Pace pace) {
  const floatv depth = fabs(sums->centre), steepness = forces->steepness, stiffness = forces->stiffness;
  const intv follows = JOIN(as_, VECTOR(int))(sums->nearest) < 0;
  // Godunov's gradient is 0 where a structure is deepest. A small seed must deepen there, or curvature fills
  // it in.
  const floatv behind = sums->climbs > 0 ? most(root(sums->climbs), FLATTEST_RIDGE) : 1.0f;
  const floatv gradient = follows ? (forces->approach > 0 ? steepness : behind) : 1.0f;
  const floatv newton = steepness < 1e-3f ? 1.0f : least(forces->reach - forces->reach * steepness, 1.0f);
  const Stride stride =
      chooseStride(forces, depth, gradient, (follows ? 0.0f : fabs(newton)) >= LAZY_REST, model, pace);
  const floatv time = stride.time, motion = stride.motion;

  // The Newton step pulls a voxel towards its neighbours, as curvature does. Above a third of that step, it
  // takes curvature's place, or the two together would overshoot and the band would break up.
  const floatv share = stride.lazy ? 1.0f : least(RELAXATION + RELAXATION_PER_MOTION * fabs(motion), 1.0f);
  const floatv moved = depth - motion;
  const floatv relaxed = moved + share * newton - most(1.5f * share - 0.5f, 0.0f) * forces->smoothing * time;
  // A voxel that is already deeper than its neighbour across the front allows recedes no further.
  const intv tooDeep =
      stiffness > HOLDING_STIFFNESS && forces->approach < 0 && depth * steepness > depth - sums->nearest;
  const intv held = motion < 0 && (tooDeep || steepness > STEEP);
  const floatv followed =
      (held ? depth : moved) - depth * least(most(0.2f * (steepness - TOO_STEEP), 0.0f), 0.3f);
  const floatv next = least(
      follows ? most(followed, -band) : most(relaxed, sums->nearest < band ? (floatv)1e-4f : band), band);

  const floatv frontRest =
      (SLOWEST_SPEED + least(motion > 0 ? depth : band, REST_DISTANCE) * stiffness) * time;
  floatv bandRest = BAND_REST + HELD_BAND_REST * least(stiffness, 1.0f);
#ifdef EDGE_MODEL
  bandRest += stride.slack * share;
#endif
  const floatv rest = follows ? frontRest : stride.lazy ? LAZY_REST : bandRest;
  const intv rests = stride.waits || (fabs(next - depth) < rest && next < band);
  return rests ? sums->centre : flipSign(next, signOf(sums->centre));
}

// Keeps pinned voxels on their side.
INLINE floatv pin(floatv phi, floatv coefficient) {
  phi = coefficient < -(float)FULL_SPEED ? most(phi, PINNED_DEPTH) : phi;
  return coefficient > (float)FULL_SPEED ? least(phi, -PINNED_DEPTH) : phi;
}
