// The statistics behind the region and local models: counting the cells from scratch, and fitting P to them.

// A fit is replaced, which wakes the front near it, only if that changes P by about this much.
#define REFIT_CHANGE (LOCAL_FITS ? 0.08f : 0.02f)
// The one fit of the region model wakes the whole front, and is soon outdated while the region still grows.
// So it may be off by this much more, times the share by which the region changed in the last round.
#define SLACK_PER_GROWTH 8.0f
#define MOST_SLACK 0.15f

// Which voxels from `first` on along x are inside the front.
INLINE intv insideAt(const Field* field, int launch, int3 first) {
  const int3 tile = first / TILE_SIZE, at = first - tile * TILE_SIZE;
  global const int* entry = directoryOf(field, launch) + tileAt(&field->grid, tile);
  const int row = TILE_X * (at.y + TILE_Y * at.z);
#if LANES == 1
  return phiOf(field, launch, *entry)[row + at.x] < 0;
#else
  const int next = entry[tile.x + 1 < field->grid.tiles[0]];
  if (*entry == FAR_OUTSIDE && next == FAR_OUTSIDE) return 0;
  float both[2 * LANES];
  storev(loadv(phiOf(field, launch, *entry) + row), both);
  storev(loadv(phiOf(field, launch, next) + row), both + LANES);
  return loadv(both + at.x) < 0;
#endif
}

INLINE void tallyLanes(const Guide* guide, int3 first, intv chosen, Tally* tally) {
  if (!anyv(chosen)) return;
  tally->count += sumOfLanes(chosen ? (intv)1 : 0);
  for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
    const intv level = chosen ? wholeLevels(guide, channel, first) : 0;
    tally->levels[channel] += sumOfLanes(level);
    if (guide->model.variances) tally->squares[channel] += sumOfLanes(level * level);
  }
}

// A piece of work is some rows of one plane of one cell. The cells must be zero.
kernel void countCells(FIELD_ARGUMENTS, GUIDE_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  const int launch = currentControl(run)->launch;
  const int3 edge = vectorOf(guide.model.cells.edge), counts = vectorOf(guide.model.cells.counts);
  const int3 boxBegin = vectorOf(guide.model.box.begin), boxEnd = vectorOf(guide.model.box.end);
  const int rows = GPU_SHAPE & !LOCAL_FITS ? 1 : edge.y, runs = (grid.size[1] + rows - 1) / rows;
  const long pieces = (long)counts.x * runs * (boxEnd.z - boxBegin.z), item = get_global_id(0),
             items = get_global_size(0);
  Tally all = {-1}, inside = {-1};
  for (long piece = pieces * item / items; piece < pieces * (item + 1) / items; ++piece) {
    const int3 corner = unflatten(piece, counts.x, runs) * (int3)(edge.x, rows, 1) + (int3)(0, 0, boxBegin.z);
    const int3 begin = max(corner, boxBegin), end = min(corner + (int3)(edge.x, rows, 1), boxEnd);
    all.cell = inside.cell = cellAt(&guide.model, corner / edge);
    for (int y = begin.y; y < end.y; ++y) {
      for (int x = begin.x; x < end.x; x += LANES) {
        const int3 first = (int3)(x, y, corner.z);
        const intv counted = x + LANE_INDEX < end.x && hasData(&guide, first) &&
                             constraintsAt(&guide, &field.grid, first) != KEEP_OUTSIDE;
        tallyLanes(&guide, first, counted, &all);
        tallyLanes(&guide, first, x + LANE_INDEX < end.x && insideAt(&field, launch, first), &inside);
      }
    }
    flushTally(&guide, &all, false);
    flushTally(&guide, &inside, true);
  }
}

#if LOCAL_FITS

// P = 1 − Σ (d / width)², round the mean inside a window of 3 × 3 × 3 cells. The width is half the contrast
// to the mean outside, which puts the front midway between them, but no less than the tolerance, so that the
// front also grows where both sides are still the same tissue.
INLINE void makeFit(const Guide* guide, int3 position, Fit* result) {
  const Model* model = &guide->model;
  const int3 low = max(position - 1, 0), high = min(position + 1, vectorOf(model->cells.counts) - 1);
  Fit fit = {1};
  for (int channel = 0; channel < model->guide.channels; ++channel) {
    long count = 0, sum = 0, allCount = 0, allSum = 0;
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          global const Cell* cell = guide->cells + cellAt(model, (int3)(x, y, z));
          count += valueOf(cell->inside.count);
          sum += valueOf(cell->inside.levels[channel]);
          allCount += valueOf(cell->all.count);
          allSum += valueOf(cell->all.levels[channel]);
        }
      }
    }
    const float mean = count > 0 ? (float)sum / count : model->seedLevels[channel];
    const float contrast =
        count > 0 && allCount > count ? fabs((float)(allSum - sum) / (allCount - count) - mean) : 0;
    const float width = fmax(0.5f * contrast, model->tolerances[channel]);
    fit.centre[channel] = mean;
    fit.quadratic[channel] = -1 / (width * width);
  }
  *result = fit;
}

#else

// The variance of `count` levels, taken round a whole level near their mean so that float32 suffices.
INLINE float varianceOf(long count, long sum, long squares) {
  const long pivot = sum / count, rest = sum - pivot * count;
  const float shift = (float)rest / count;
  return (float)(squares - pivot * (sum + rest)) / count - shift * shift;
}

// The log-likelihood ratio of two Gamma distributions of equal looks, d − (1 − e^−d) × power / the mean
// inside, where d = ln(mean outside / mean inside). It is scaled to reach ±1 at both means.
INLINE Fit gammaFit(const Model* model, float inside, float outside) {
  const float nepers = model->nepersPerLevel, contrast = (outside - inside) * nepers;
  const float d = copysign(clamp(fabs(contrast), fmax(model->leastContrast, 0.05f), 20.0f), contrast);
  const float scale = 1 / (fabs(d) + expm1(-fabs(d)));
  Fit fit = {(d + expm1(-d)) * scale};
  fit.centre[0] = inside + model->logBias / nepers;
  fit.linear[0] = expm1(-d) * nepers * scale;
  return fit;
}

// The log-likelihood ratio of two Gaussians, scaled to 1 at the mean inside. With equal variances this is
// Chan and Vese's force, which falls in a line to −1 at the mean outside.
INLINE void makeFit(const Guide* guide, int3 position, Fit* result) {
  const Moments in = guide->cells->inside, all = guide->cells->all;
  const long inside = max(valueOf(in.count), 1L), outside = max(valueOf(all.count) - valueOf(in.count), 1L);
  if (guide->model.nepersPerLevel > 0) {
    const long sum = valueOf(in.levels[0]);
    *result = gammaFit(&guide->model, (float)sum / inside, (float)(valueOf(all.levels[0]) - sum) / outside);
    return;
  }
  Fit fit = {0};
  for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
    const long sum = valueOf(in.levels[channel]), outerSum = valueOf(all.levels[channel]) - sum;
    const long squares = valueOf(in.squares[channel]), outerSquares = valueOf(all.squares[channel]) - squares;
    const float contrast = (float)outerSum / outside - (float)sum / inside;
    float variance = 1, outerVariance = 1;
    if (guide->model.variances) {
      const float floor = 1 + 0.0025f * contrast * contrast;  // Keeps a clean region from rejecting all else.
      variance = varianceOf(inside, sum, squares) + floor;
      outerVariance = fmax(varianceOf(outside, outerSum, outerSquares), 0.0f) + floor;
    }
    fit.centre[channel] = (float)sum / inside;
    fit.intercept += contrast * contrast / outerVariance + log(outerVariance / variance);
    fit.linear[channel] = -2 * contrast / outerVariance;
    fit.quadratic[channel] = 1 / outerVariance - 1 / variance;
  }
  const float scale = 1 / fmax(fabs(fit.intercept), guide->model.variances ? 0.5f : 1.0f);
  fit.intercept *= scale;
  for (int channel = 0; channel < GUIDE_PARTS; ++channel) {
    fit.linear[channel] *= scale;
    fit.quadratic[channel] *= scale;
  }
  *result = fit;
}

#endif

// About how much P differs between two fits, where it is near 0.
INLINE float changeOf(Fit before, Fit after) {
  float change = fabs(after.intercept - before.intercept), gain = 0;
  for (int channel = 0; channel < GUIDE_PARTS; ++channel)
    gain += fabs(after.linear[channel]) + sqrt(fabs(after.quadratic[channel]));
  for (int channel = 0; channel < GUIDE_PARTS; ++channel) {
    const float slope = fabs(after.linear[channel]) + 2 * sqrt(fabs(after.quadratic[channel]));
    change += slope * fabs(after.centre[channel] - before.centre[channel]) +
              (fabs(after.linear[channel] - before.linear[channel]) +
               fabs(after.quadratic[channel] - before.quadratic[channel]) / (gain + 1e-12f)) /
                  (gain + 1e-12f);
  }
  return change;
}

INLINE float slackOf(global const Cell* cell) {
  const long count = valueOf(cell->inside.count);
  return fmin(SLACK_PER_GROWTH * abs(count - valueOf(cell->checkedCount)) / (count + 1), MOST_SLACK);
}

// Fits every cell after an imprint, and at the end of a round those near which the front has moved.
kernel void fitCells(SURVEY_ARGUMENTS) {
  const Guide guide = GUIDE;
  global const Control* now = currentControl(run);
  if (!imprinted && !endsRound(run, now, roundEnd)) return;
  const int3 counts = vectorOf(guide.model.cells.counts);
  const long total = counts.x * counts.y * counts.z, item = get_global_id(0), items = get_global_size(0);
  for (int index = total * item / items; index < total * (item + 1) / items; ++index) {
    global Cell* cell = cells + index;
    if (!imprinted && !cell->touched) continue;
    Fit fit;
    makeFit(&guide, unflatten(index, counts.x, counts.y), &fit);
    const float change = changeOf(cell->fit, fit), slack = LOCAL_FITS | now->awake == 0 ? 0 : slackOf(cell);
    cell->checkedCount = cell->inside.count;
    cell->touched = change >= REFIT_CHANGE && change < REFIT_CHANGE + slack;
    if (!imprinted && change < REFIT_CHANGE + slack) continue;
    cell->fit = fit;
    cell->fittedAt = now->launch;
  }
}
