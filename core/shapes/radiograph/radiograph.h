#pragma once

#include <string_view>

#include "core/base/progress.h"
#include "core/compute/device_image.h"
#include "core/image/label_set.h"
#include "core/shapes/radiograph/projection.h"

namespace isofront {

/// Throws Error, naming the cause, unless the image is a volume in Hounsfield units. `modality` is DICOM's
/// code, or empty where the file does not say; then the image must hold air, and more of it than metal.
void requireCt(const Image& image, std::string_view modality);

/// Simulates radiographs of one CT, which it keeps on the device.
class Radiographer {
 public:
  /// The values are taken as Hounsfield units. The voxels of `removed`, and those without data, count as air.
  /// The device must outlive this object.
  Radiographer(Device& device, const Image& ct, const SparseMask& removed = {});

  /// I/I₀ for each pixel, as float32, for the spectrum that the parameters give.
  [[nodiscard]] DeviceImage expose(const Projection& projection, const Parameters& parameters,
                                   const Progress& progress = {}) const;

  /// Chooses the labels that outlines() draws.
  void setOutlined(const std::vector<Label>& labels);
  /// int32: on the rim of a label's shadow its value, and elsewhere 0.
  [[nodiscard]] DeviceImage outlines(const Projection& projection) const;

 private:
  Device& device_;
  DeviceImage ct_;
  std::vector<std::pair<std::int32_t, DeviceImage>> outlined_;
};

/// A radiograph as film shows it, in uint8: the square of ln(I/I₀), from black in air to white on the densest
/// thousandth.
Image developRadiograph(const Image& transmission);

}  // namespace isofront
