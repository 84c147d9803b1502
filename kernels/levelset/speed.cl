// The models: from the image to one coefficient a voxel, which is P, or g for the edge model. NaN is no data.

#if defined(EDGE_MODEL)

INLINE floatv speedAt(const Guide* guide, int3 first) {
  const floatv edge = fabs(intensities(guide, 0, first));
  const floatv exponent = least((edge - guide->model.edgeLevel) * guide->model.perEdgeWidth, 20.0f);
  return 1 / (1 + native_exp(most(exponent, -20.0f))) + (edge - edge);
}

#elif defined(REGION_MODEL)

INLINE floatv speedAt(const Guide* guide, int3 first) {
  global const Fit* fit = &guide->cells->fit;
  floatv speed = fit->intercept;
  const float nepers = guide->model.nepersPerLevel;
  if (nepers > 0) {  // The speckle model is linear in power.
    const floatv logRatio = (levels(guide, 0, first) - fit->centre[0]) * nepers;
    return speed + fit->linear[0] / nepers * (native_exp(least(logRatio, 20.0f)) - 1) + (logRatio - logRatio);
  }
  for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
    const floatv difference = levels(guide, channel, first) - fit->centre[channel];
    speed += (fit->linear[channel] + fit->quadratic[channel] * difference) * difference;
  }
  return speed;
}

#elif defined(LOCAL_MODEL)

// The fits of the cells round a voxel are interpolated between their centres.
INLINE floatv speedAt(const Guide* guide, int3 first) {
  const int3 counts = vectorOf(guide->model.cells.counts);
  const float3 perVoxel = 1.0f / convert_float3(vectorOf(guide->model.cells.edge)),
               last = convert_float3(counts - 1);
  const float3 at = clamp((convert_float3(first) + 0.5f) * perVoxel - 0.5f, (float3)0, last);
  const floatv x =
      least(most((convertv(float, first.x + LANE_INDEX) + 0.5f) * perVoxel.x - 0.5f, 0.0f), last.x);
  const int3 low = convert_int3(at), high = min(low + 1, counts - 1);
  const float3 share = at - convert_float3(low);
  const int lastColumn = min((int)(at.x + (LANES - 1) * perVoxel.x) + 1, counts.x - 1);
  floatv speed = 1;
  for (int channel = 0; channel < guide->model.guide.channels; ++channel) {
    floatv centre = 0, quadratic = 0;
    for (int column = low.x; column <= lastColumn; ++column) {
#define FIT(row, plane) guide->cells[column + counts.x * (row + counts.y * plane)].fit
#define BLEND(part, plane) mix(FIT(low.y, plane).part[channel], FIT(high.y, plane).part[channel], share.y)
      const floatv weight = most(1 - fabs(x - (float)column), 0.0f);
      centre += weight * mix(BLEND(centre, low.z), BLEND(centre, high.z), share.z);
      quadratic += weight * mix(BLEND(quadratic, low.z), BLEND(quadratic, high.z), share.z);
    }
    const floatv difference = levels(guide, channel, first) - centre;
    speed += quadratic * difference * difference;
  }
  return speed;
}

#else

INLINE floatv speedAt(const Guide* guide, int3 first) {
  const Model* model = &guide->model;
  const floatv value = intensities(guide, 0, first);
  return least(value - model->lower, model->upper - value) * model->perHalfWidth + (value - value);
}

#endif

// The coefficients of the voxels from `first` on along x. Voxels without data are kept outside.
INLINE intv coefficientsAt(const Guide* guide, const Grid* grid, int3 first) {
  first.y = clamp(first.y, 0, grid->size[1] - 1);
  first.z = clamp(first.z, 0, grid->size[2] - 1);
  const floatv speed = speedAt(guide, first);
  const intv rule = select((intv)KEEP_OUTSIDE, constraintsAt(guide, grid, first), speed == speed);
  const intv coefficient = convertv(int, least(most(speed, -1.0f), 1.0f) * (float)FULL_SPEED);
  return rule == FREE_VOXEL ? coefficient : rule == KEEP_INSIDE ? FULL_SPEED + 1 : (intv)(-FULL_SPEED - 1);
}
