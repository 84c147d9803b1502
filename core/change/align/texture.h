#pragma once

#include "core/change/gather.h"

namespace isofront::change {

/// The blur of a texture, in its pixels.
inline constexpr double kTextureSigma = 0.9;

Kernel textureKernel(Job& job, const std::string& name);

/// Writes the logarithm of the blurred amplitude, as floats, to the start of `target`.
void makeTexture(Job& job, const Gathered& source, IntPair size, const Buffer& target);

/// Blurs the image that starts at float `from` of a buffer into the one that starts at `to`.
void blurWithin(Job& job, const Buffer& images, std::int32_t from, std::int32_t to, IntPair size,
                double sigma);

}  // namespace isofront::change
