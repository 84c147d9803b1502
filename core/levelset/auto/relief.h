#pragma once

#include <cstdint>
#include <vector>

#include "core/levelset/auto/appearance.h"

namespace isofront::levelset {

/// A cell of a relief, as kernels/levelset/auto_relief.cl writes it.
struct Spot {
  static constexpr int kHeightSteps = 16;  ///< In one of the finest cells.
  static constexpr int kToneSteps = 256;   ///< In the narrower half of the window.

  std::uint16_t height;  ///< The depth within the window's voxels, lower near a threshold. 0 beyond them.
  std::int16_t tone;     ///< The difference from the typical intensity.
};

/// The voxels of a crop that look like the structure, as a landscape with a hill for each thick part.
/// Its cells are the crop's voxels, or in a large crop a regular sample of them, inside a rim of height 0.
class Relief {
 public:
  Relief(const Problem& problem, const Appearance& appearance, const std::vector<Seed>& seeds,
         const Region& crop);

  [[nodiscard]] const Region& crop() const { return crop_; }
  [[nodiscard]] const Geometry& grid() const { return grid_; }
  [[nodiscard]] std::span<const Spot> spots() const;
  /// The cell of a voxel of the crop, and the voxel of a cell.
  [[nodiscard]] Index cellOf(const Index& voxel) const;
  [[nodiscard]] Index voxelOf(const Index& cell) const;
  /// The offsets of the cells of those seeds that lie in the crop.
  [[nodiscard]] std::vector<std::int32_t> offsetsOf(const std::vector<Seed>& seeds) const;

  /// P on the crop's voxels, where `kept` is not 0 for the cells that belong to the structure.
  [[nodiscard]] DeviceImage speed(const std::vector<std::uint8_t>& kept) const;

 private:
  /// The Layout of the kernels.
  struct Layout {
    std::array<std::int32_t, 3> crop, cells, stride, rim, blurred, corner;
    float lower, typical, upper, perCell;
  };

  [[nodiscard]] Kernel kernel(const std::string& name) const;
  [[nodiscard]] DeviceImage withoutHoles(double radius) const;
  void stamp(const DeviceImage& mask, const std::vector<Seed>& seeds, const std::vector<Seed>& strays) const;

  const Problem& problem_;
  Region crop_;
  Geometry grid_;
  Layout layout_{};
  DeviceImage blurred_;
  DeviceImage gaps_;
  DeviceImage depths_;
  Image spots_;
};

}  // namespace isofront::levelset
