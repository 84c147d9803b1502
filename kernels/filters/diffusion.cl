// One explicit step of anisotropic diffusion. The flux through each face of a voxel is damped by
// exp(-|∇f|² / 2K²), with the gradient taken on that face. With CURVATURE, fluxes are normalised and their
// sum moves the level sets of f (Whitaker and Xue's modified curvature diffusion); without, it is Perona and
// Malik's.
//
// settings: the time step. extra: -1 / 2K².

INLINE floatv flux(Window w, int axis, int side, floatv slope, float damping) {
  floatv squares = slope * slope;
  EACH_AXIS(other) {
    if (other == axis) continue;
    const floatv beyond = across(w, axis, side, other, 1) - across(w, axis, side, other, -1);
    const floatv tangent =
        (along(w, other, 1) - along(w, other, -1) + beyond) * (0.25f * w.grid.perLength[other]);
    squares = muladd(tangent, tangent, squares);
  }
  const floatv damped = slope * decay(squares * damping);
#if CURVATURE
  return damped / sqrt(squares + 1e-10f);
#else
  return damped;
#endif
}

INLINE floatv evaluate(Window w, Settings settings, global const float* extra) {
  const floatv centre = at(w, 0, 0, 0);
  floatv speed = 0, uphill = 0, downhill = 0;
  EACH_AXIS(axis) {
    UNROLL for (int side = -1; side <= 1; side += 2) {
      const floatv slope = (along(w, axis, side) - centre) * w.grid.perLength[axis];
      speed += flux(w, axis, side, slope, extra[0]);
      const floatv rise = greater(slope, 0.0f), fall = lesser(slope, 0.0f);
      uphill = muladd(rise, rise, uphill);
      downhill = muladd(fall, fall, downhill);
    }
  }
#if CURVATURE
  speed *= sqrt(speed > 0 ? uphill : downhill);
#endif
  return muladd(speed, settings.values[0], centre);
}
