#pragma once

#include <string>

#include "core/filters/catalogue.h"
#include "tests/filters/reference.h"

namespace isofront::test {

/// Waves, a bright tube and seeded noise, from 0 to 255. With `gaps`, NaN and infinity lie scattered and in a
/// block.
Image texturedImage(const Size& size, PixelType type = PixelType::Float32, bool gaps = false);

/// The step, on the tests' device.
Image filtered(const Image& image, const std::string& words);

/// The largest difference over the expected range; infinite unless both lack data in the same voxels.
double relativeError(const Image& result, const reference::Field& expected);

bool sameBits(const Image& first, const Image& second);

}  // namespace isofront::test
