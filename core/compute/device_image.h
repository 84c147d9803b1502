#pragma once

#include <string>

#include "core/compute/device.h"
#include "core/image/image.h"

namespace isofront {

/// An image on a device, laid out like an Image. Kernels write only to those that they are making.
struct DeviceImage {
  Geometry geometry;
  PixelType type = PixelType::Float32;  ///< Never Float64.
  Buffer buffer;
};

/// Keeps the pixel type, except that float64 becomes float32.
DeviceImage upload(Device& device, const Image& image);
DeviceImage allocateImage(Device& device, const Geometry& geometry, PixelType type);
/// Given the last copy of the buffer, a CPU hands over its memory instead of copying it.
Image download(DeviceImage image);

/// The type's name in OpenCL C, such as "ushort".
std::string kernelTypeName(PixelType type);

}  // namespace isofront
