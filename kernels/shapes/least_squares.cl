// Weighted least squares in four unknowns.

typedef struct {
  float4 rows[4];
  float4 right;
  float weight;
} Equations;

INLINE void addEquation(Equations* sums, float4 row, float value, float weight) {
  const float4 weighted = weight * row;
  sums->rows[0] += weighted * row.x;
  sums->rows[1] += weighted * row.y;
  sums->rows[2] += weighted * row.z;
  sums->rows[3] += weighted * row.w;
  sums->right += weighted * value;
  sums->weight += weight;
}

// A little damping leaves at 0 what the equations do not decide, such as a circle's rotation.
static float4 solveEquations(const Equations* sums) {
  float m[4][5], x[4];
  vstore4(sums->right, 0, x);
  for (int i = 0; i < 4; ++i) {
    vstore4(sums->rows[i], 0, m[i]);
    m[i][i] += 0.004f * sums->weight + 1e-3f;
    m[i][4] = x[i];
  }
  for (int pivot = 0; pivot < 4; ++pivot) {
    for (int i = 0; i < 4; ++i) {
      const float factor = i == pivot ? 0 : m[i][pivot] / m[pivot][pivot];
      for (int j = 0; j < 5; ++j) m[i][j] -= factor * m[pivot][j];
    }
  }
  return (float4)(m[0][4] / m[0][0], m[1][4] / m[1][1], m[2][4] / m[2][2], m[3][4] / m[3][3]);
}
