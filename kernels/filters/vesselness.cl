// Frangi's vesselness at one scale, from the blurred image, with α = β = 1/2. With STRUCTURE, only the norm
// of the Hessian.
//
// settings: sigma², negated for dark vessels; 1 / c.

typedef struct {
  floatv diagonal[3];
  floatv mixed[3];  // mixed[axis] lies in neither that row nor that column.
} Symmetric;

INLINE Symmetric hessian(Window w, float scale) {
  Symmetric h = {{(floatv)0, (floatv)0, (floatv)0}, {(floatv)0, (floatv)0, (floatv)0}};
  const floatv centre = at(w, 0, 0, 0);
  EACH_AXIS(a) {
    const float perLength = scale * w.grid.perLength[a];
    h.diagonal[a] =
        ((along(w, a, 1) - centre) + (along(w, a, -1) - centre)) * (perLength * w.grid.perLength[a]);
    EACH_AXIS(b) {
      if (b <= a) continue;
      const floatv twist = (across(w, a, 1, b, 1) - across(w, a, -1, b, 1)) -
                           (across(w, a, 1, b, -1) - across(w, a, -1, b, -1));
      h.mixed[3 - a - b] = twist * (0.25f * perLength * w.grid.perLength[b]);
    }
  }
  return h;
}

INLINE floatv sumOfSquares(const floatv v[3]) {
  return muladd(v[0], v[0], muladd(v[1], v[1], v[2] * v[2]));
}

INLINE floatv squaredNorm(Symmetric m) {
  return muladd(sumOfSquares(m.mixed), 2.0f, sumOfSquares(m.diagonal));
}

#define EACH_ROW(i, j, k) UNROLL for (int i = 0, j = 1, k = 2; i < 3; ++i, j = k, k = i - 1)

// In ascending order. The usual closed form loses half its digits where two eigenvalues are close, as they
// are in every tube. So only the one that lies apart comes from the cubic. The others are middle ± gap, and
// the gap follows from the norm of (B - middle)(B - apart).
INLINE void eigenvalues(Symmetric b, floatv values[3]) {
  const floatv mean = (b.diagonal[0] + b.diagonal[1] + b.diagonal[2]) * (1.0f / 3);
  EACH_ROW(i, j, k) b.diagonal[i] -= mean;
  const floatv spread = sqrt(squaredNorm(b) * (1.0f / 6)), shrink = 1.0f / greater(spread, 1e-18f);
  EACH_ROW(i, j, k) b.diagonal[i] *= shrink, b.mixed[i] *= shrink;
  floatv determinant =
      muladd(b.diagonal[0] * b.diagonal[1], b.diagonal[2], 2.0f * b.mixed[0] * b.mixed[1] * b.mixed[2]);
  EACH_ROW(i, j, k) determinant = muladd(-b.diagonal[i], b.mixed[i] * b.mixed[i], determinant);

  // Newton's method for t³ - 3t = |determinant|, whose largest root lies between √3 and 2.
  const floatv size = absolute(determinant);
  floatv root = muladd(size, muladd(size, -0.0133f, 0.1606f), 1.732f);
  UNROLL for (int round = 0; round < 2; ++round) {
    root -= muladd(muladd(root, root, -3.0f), root, -size) / muladd(3.0f * root, root, -3.0f);
  }
  const floatv apart = determinant < 0 ? -root : root, middle = -0.5f * apart;
  Symmetric product;
  EACH_ROW(i, j, k) {
    product.diagonal[i] = muladd(b.diagonal[i] - middle, b.diagonal[i] - apart,
                                 muladd(b.mixed[j], b.mixed[j], b.mixed[k] * b.mixed[k]));
    product.mixed[i] = muladd(b.mixed[i], middle - b.diagonal[i], b.mixed[j] * b.mixed[k]);
  }
  const floatv norm = squaredNorm(product), distance = 2.25f * root * root;
  const floatv gap = sqrt(norm / (distance + sqrt(muladd(distance, distance, 2.0f * norm))));
  values[0] = muladd(lesser(apart, middle - gap), spread, mean);
  values[1] = muladd(determinant < 0 ? middle - gap : middle + gap, spread, mean);
  values[2] = muladd(greater(apart, middle + gap), spread, mean);
}

#ifdef STRUCTURE

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  return sqrt(squaredNorm(hessian(w, settings.values[0])));
}

#else

#define KEEP_LARGER

// Across a bright vessel the eigenvalues are negative, and larger in size than the one along it.
INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const Symmetric h = hessian(w, settings.values[0] * settings.values[1]);
#if REACH_Z
  floatv e[3];
  eigenvalues(h, e);
  const intv vessel = e[1] < -1e-18f && e[1] + e[2] <= 0;
  const floatv inverse = 1.0f / (vessel ? e[0] * e[1] : 1.0f), round = e[1] * e[1] * inverse;
  const floatv shape = (1.0f - decay(-2.0f * round * round)) * decay(-2.0f * e[2] * e[2] * inverse);
#else
  const floatv mean = 0.5f * (h.diagonal[0] + h.diagonal[1]), skew = 0.5f * (h.diagonal[0] - h.diagonal[1]);
  const floatv gap = sqrt(muladd(skew, skew, h.mixed[2] * h.mixed[2]));
  const intv vessel = mean < 0;
  const floatv blob = (mean + gap) / (mean - gap), shape = decay(-2.0f * blob * blob);
#endif
  return vessel ? shape * (1.0f - decay(-0.5f * squaredNorm(h))) : 0.0f;
}

#endif
