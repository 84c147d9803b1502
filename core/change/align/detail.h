#pragma once

#include "core/change/gather.h"

namespace isofront::change {

/// The blur of a texture, in its pixels.
inline constexpr double kTextureSigma = 0.7;
/// Frames of overlaid windows have so many pixels on each side. Detail is not correlated further than that.
inline constexpr std::int32_t kFrameRim = 3;

/// A kernel of kernels/change/detail.cl.
Kernel detailKernel(Job& job, const std::string& name);

/// Blurs the image that starts at float `from` of `source` into the one that starts at `to` of `target`.
void blurImage(Job& job, const Buffer& source, std::int32_t from, const Buffer& target, std::int32_t to,
               IntPair size, double sigma);

/// What windows of a scene show at one scale. Each buffer holds floats, window after window, and NaN is no
/// data.
struct Detail {
  Windows windows;
  Gathered source;
  /// The logarithm of the blurred amplitude, in which differences are ratios and speckle is as strong
  /// everywhere.
  Buffer texture;
  /// One octave of that, over its local deviation. So neither brightness nor contrast matters, and no strong
  /// change outweighs the ground round it.
  Buffer values;
  Buffer energy;  ///< The square of that deviation.

  Detail(Job& job, Windows of, Gathered gathered);

  /// With pixels `factor` times as wide.
  [[nodiscard]] Detail shrunk(Job& job, std::int32_t factor) const;
  /// Of one window: the direction of its edges and lines in place of its values, as two windows. A dike that
  /// is bright on one date and dark on the other keeps that. It only compares with an image that is not
  /// turned.
  [[nodiscard]] Detail directions(Job& job) const;
  /// From a window's pixels to the scene's.
  [[nodiscard]] Affine toScene(std::size_t window = 0) const {
    return Affine::ofWindow(windows.corners[window], windows.step);
  }
  /// The geometric mean of the energy where the image is not flat, or NaN if it is flat all over.
  [[nodiscard]] double typicalEnergy() const;
};

/// The detail of two scenes at one scale. Their windows show about the same ground.
struct Level {
  Detail before;
  Detail after;
};

/// `finest`, and each further octave that leaves the windows a dozen pixels a side.
std::vector<Level> pyramidOver(Job& job, Level finest);

}  // namespace isofront::change
