// Denoising by hard thresholds on the DCT of every 8 × 8 patch of a slice.
//
// Each lane follows one column of patches down the tile. Patches one below the other share seven rows, so a
// row is transformed once on its way in, and transformed back once, after all eight patches have added to it.
// The eight columns of patches that cover a voxel then meet in local memory. A group spans STRIP columns of
// patches, which finish STRIP - 7 columns of voxels.

#define STRIP (GROUP_X * LANES * VECTORS)
#define EIGHT(i) UNROLL for (int i = 0; i < 8; ++i)

// cos(kπ/16) / 2. The orthonormal DCT-II is symmetric about the middle, which halves the products.
#define C1 0.490392640f
#define C2 0.461939766f
#define C3 0.415734806f
#define C4 0.353553391f
#define C5 0.277785117f
#define C6 0.191341716f
#define C7 0.097545161f

// The odd half of the transform, which is its own transpose.
INLINE void rotateOdd(floatv a, floatv b, floatv c, floatv d, floatv out[4]) {
  out[0] = muladd(a, C1, muladd(b, C3, muladd(c, C5, d * C7)));
  out[1] = muladd(a, C3, muladd(b, -C7, muladd(c, -C1, d * -C5)));
  out[2] = muladd(a, C5, muladd(b, -C1, muladd(c, C7, d * C3)));
  out[3] = muladd(a, C7, muladd(b, -C5, muladd(c, C3, d * -C1)));
}

INLINE void transform(const floatv x[8], floatv out[8]) {
  const floatv s0 = x[0] + x[7], s1 = x[1] + x[6], s2 = x[2] + x[5], s3 = x[3] + x[4];
  floatv odd[4];
  rotateOdd(x[0] - x[7], x[1] - x[6], x[2] - x[5], x[3] - x[4], odd);
  out[0] = ((s0 + s3) + (s1 + s2)) * C4;
  out[4] = ((s0 + s3) - (s1 + s2)) * C4;
  out[2] = muladd(s0 - s3, C2, (s1 - s2) * C6);
  out[6] = muladd(s0 - s3, C6, (s1 - s2) * -C2);
  UNROLL for (int i = 0; i < 4; ++i) out[2 * i + 1] = odd[i];
}

INLINE void transformBack(const floatv c[8], floatv out[8]) {
  const floatv sum = c[0] + c[4], difference = c[0] - c[4];
  const floatv outer = muladd(c[2], C2, c[6] * C6), inner = muladd(c[2], C6, c[6] * -C2);
  const floatv even[4] = {muladd(sum, C4, outer), muladd(difference, C4, inner),
                          muladd(difference, C4, -inner), muladd(sum, C4, -outer)};
  floatv odd[4];
  rotateOdd(c[1], c[3], c[5], c[7], odd);
  UNROLL for (int i = 0; i < 4; ++i) out[i] = even[i] + odd[i], out[7 - i] = even[i] - odd[i];
}

// The last seven rows of a column of patches, the oldest first, by frequency along the row.
typedef struct {
  floatv rows[8][7], sums[8][7], weights[7];
} Column;

// Adds a row at the bottom, which completes a patch, and gives that patch's top row: the weighted sums for
// its eight voxels, and then their weight. A patch that lacks data has no weight.
INLINE void advance(Column* column, const floatv voxels[8], float threshold, floatv finished[9]) {
  floatv newest[8], kept[8][8], count = 0;
  transform(voxels, newest);
  GPU_UNROLL for (int u = 0; u < 8; ++u) {
    floatv line[8], coefficients[8];
    EIGHT(v) line[v] = v < 7 ? column->rows[u][v] : newest[u];
    EIGHT(v) if (v < 7) column->rows[u][v] = line[v + 1];
    transform(line, coefficients);
    EIGHT(v) {
      const intv keep = u + v == 0 ? isData(coefficients[v]) : absolute(coefficients[v]) >= threshold;
      kept[u][v] = keep ? coefficients[v] : 0.0f;
      count += keep ? (floatv)1 : 0.0f;
    }
    if (u == 0) count = isData(coefficients[0]) ? count : INFINITY;
  }
  const floatv weight = 1.0f / count;
  floatv top[8];
  GPU_UNROLL for (int u = 0; u < 8; ++u) {
    floatv line[8];
    transformBack(kept[u], line);
    top[u] = muladd(line[0], weight, column->sums[u][0]);
    EIGHT(v) if (v > 0) column->sums[u][v - 1] = muladd(line[v], weight, v < 7 ? column->sums[u][v] : 0.0f);
  }
  transformBack(top, finished);
  finished[8] = column->weights[0] + weight;
  EIGHT(v) if (v > 0) column->weights[v - 1] = (v < 7 ? column->weights[v] : 0.0f) + weight;
}

TILE_KERNEL void denoise(global const PIXEL* restrict image, Grid grid, float threshold,
                         global float* restrict result) {
  local float parts[9][STRIP + LANES];
  const int left = get_group_id(0) * (STRIP - 7), right = min(left + STRIP - 7, grid.width);
  const int top = grid.firstY + get_group_id(1) * grid.tileHeight,
            bottom = min(top + grid.tileHeight, grid.height);
  const long slice = (long)(grid.firstZ + get_group_id(2)) * (grid.width * grid.height);
  Column columns[VECTORS];
  GPU_UNROLL for (int i = 0; i < VECTORS; ++i) {
    EIGHT(v) if (v < 7) {
      EIGHT(u) columns[i].rows[u][v] = columns[i].sums[u][v] = 0;
      columns[i].weights[v] = 0;
    }
  }
  // Row y is finished once row y + 7 has come in. What the first rounds add leaves before `top` is reached.
  NO_UNROLL for (int y = top - 14; y < bottom; ++y) {
    global const PIXEL* incoming = image + slice + clamp(y + 7, 0, grid.height - 1) * grid.width;
    GPU_UNROLL for (int i = 0; i < VECTORS; ++i) {
      const int x = (ITEM_X * VECTORS + i) * LANES;
      if (left + x - 7 >= right) break;
      floatv voxels[8], finished[9];
      EIGHT(k) {
        voxels[k] = loadClamped(incoming, left + x - 7 + k, grid.width);
        if (GAPS)
          voxels[k] = isData(voxels[k]) ? voxels[k] : NAN;  // Infinity becomes NaN, which no test keeps.
      }
      advance(&columns[i], voxels, threshold, finished);
      UNROLL for (int k = 0; k < 9; ++k) localv(parts[k] + x) = finished[k];
    }
    synchronise();
    GPU_UNROLL for (int i = 0; i < VECTORS; ++i) {
      const int x = (ITEM_X * VECTORS + i) * LANES;
      if (y < top || left + x >= right) break;
      floatv sum = 0, weight = 0;
      EIGHT(k) sum += localv(parts[k] + x + 7 - k), weight += localv(parts[8] + x + 7 - k);
      const long row = slice + y * grid.width;
      floatv value = sum / weight;
#if GAPS
      const floatv own = loadClamped(image + row, left + x, grid.width);
      value = weight > 0 ? value : isData(own) ? own : NAN;
#endif
      storeClipped(float, value, result + row, left + x, right);
    }
    synchronise();
  }
}
