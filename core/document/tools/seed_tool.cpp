#include "core/document/tools/seed_tool.h"

#include <algorithm>
#include <cmath>

#include "core/document/session.h"

namespace isofront {

void SeedTool::press(const Pointer& pointer) {
  const Geometry& geometry = session_.document.geometry();
  const Index voxel = nearestVoxel(geometry.toIndex(pointer.position));
  list_ = pointer.shift || seedUnder(pointer, &Setup::outside) ? &Setup::outside : &Setup::seeds;
  const auto found = seedUnder(pointer, list_);
  Setup setup = session_.segmenter.setup();
  gesture_ = Gesture::None;
  if (pointer.control) {
    if (!found) return;
    (setup.*list_).erase((setup.*list_).begin() + static_cast<std::ptrdiff_t>(*found));
    session_.segmenter.setSetup(setup);
  } else if (found) {
    gesture_ = Gesture::Move;
    held_ = *found;
  } else if (geometry.contains(voxel)) {
    gesture_ = Gesture::Scribble;
    front_ = setup.seeds.empty() ? 1 : std::ranges::max(setup.seeds, {}, &Seed::label).label + 1;
    place(voxel);
  }
}

void SeedTool::drag(const Pointer& pointer) {
  const Geometry& geometry = session_.document.geometry();
  const Index voxel = nearestVoxel(geometry.toIndex(pointer.position));
  if (!geometry.contains(voxel) || !pointer.moved()) return;
  if (gesture_ == Gesture::Scribble && !seedUnder(pointer, list_)) place(voxel);
  Setup setup = session_.segmenter.setup();
  std::vector<Seed>& seeds = setup.*list_;
  if (gesture_ == Gesture::Move && held_ < seeds.size() && seeds[held_].centre != voxel) {
    seeds[held_].centre = voxel;
    session_.segmenter.setSetup(setup);
    session_.view.setCrosshair(voxel);
  }
}

/// The nearest of the seeds that cut the shown slice under the pointer.
std::optional<std::size_t> SeedTool::seedUnder(const Pointer& pointer, SeedList list) const {
  const Geometry& geometry = session_.document.geometry();
  const ContinuousIndex position = geometry.toIndex(pointer.position);
  const auto& seeds = session_.segmenter.setup().*list;
  std::optional<std::size_t> found;
  double nearest = INFINITY;
  for (std::size_t number = 0; number < seeds.size(); ++number) {
    const auto along = [&](int axis) {
      return (position[axis] - static_cast<double>(seeds[number].centre[axis])) * geometry.spacing[axis];
    };
    const double radius = radiusOf(seeds[number], geometry);
    const double distance = std::hypot(along(0), along(1), along(2));
    const bool gripped = std::abs(along(pointer.sliceAxis)) < radius &&
                         distance <= std::max(radius, Pointer::kGripPixels * pointer.pixelLength);
    if (!gripped || distance >= nearest) continue;
    found = number;
    nearest = distance;
  }
  return found;
}

void SeedTool::place(const Index& voxel) {
  if (list_ == &Setup::seeds) {
    session_.segmenter.addSeed({.centre = voxel, .label = front_});
  } else {
    Setup setup = session_.segmenter.setup();
    setup.outside.push_back({voxel});
    session_.segmenter.setSetup(setup);
  }
  session_.view.setCrosshair(voxel);
  session_.view.set(&Appearance::overlaysVisible, true);
}

}  // namespace isofront
