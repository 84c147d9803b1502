#pragma once

#include <array>
#include <vector>

#include "core/compute/device_image.h"
#include "core/levelset/engine/records.h"

namespace isofront::levelset {

/// The image that the kernels read, in up to GUIDE_PARTS buffers.
struct Guide {
  std::array<Buffer, GUIDE_PARTS> parts;
  GuideLayout layout{};
};

/// One image is divided by planes if it is larger than a buffer may be. Channels must share grid and type.
Guide uploadGuide(Device& device, const std::vector<Image>& channels);
/// Channels that cover only `extent` of the grid.
Guide toGuide(const std::vector<DeviceImage>& channels, const Region& extent);

/// Which function of the guide the kernels take as the speed.
enum class SpeedKind { Window, Edge, Region, Local };

/// All that moves the front and holds it back.
struct Drive {
  SpeedKind kind = SpeedKind::Window;
  Model model{};
  Guide guide;
  Buffer constraints;   ///< Empty, or a rule for each voxel.
  Buffer outsideSeeds;  ///< model.outsideSeeds balls.
  Buffer cells;         ///< The statistics of the models that have them.

  /// Picks this kind of speed in a program that holds speed.cl.
  void defineModel(ProgramSource& source) const;
};

}  // namespace isofront::levelset
