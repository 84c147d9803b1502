#include "core/document/view_state.h"

#include <algorithm>
#include <cmath>

namespace isofront {

void ViewState::reset(const Geometry& geometry, const IntensityRange& window,
                      const std::function<void()>& open) {
  size_ = geometry.size;
  crosshair_ = {size_[0] / 2, size_[1] / 2, size_[2] / 2};
  open();
  appearance_.window = window;
  appearance_.overlaysVisible = true;
  fit();
  crosshairMoved();
  appearanceChanged();
}

void ViewState::setCrosshair(Index voxel) {
  for (int axis = 0; axis < 3; ++axis)
    voxel[axis] = std::clamp<std::int64_t>(voxel[axis], 0, size_[axis] - 1);
  if (voxel == crosshair_) return;
  crosshair_ = voxel;
  crosshairMoved();
}

void ViewState::panTo(ContinuousIndex centre) {
  for (int axis = 0; axis < 3; ++axis) centre_[axis] = std::clamp(centre[axis], -0.5, size_[axis] - 0.5);
  framingChanged();
}

void ViewState::zoomBy(double factor, const ContinuousIndex& anchor) {
  constexpr double kFewestVoxelsAcross = 8;
  const double closest = std::max(1.0, static_cast<double>(std::ranges::max(size_)) / kFewestVoxelsAcross);
  const double before = zoom_;
  zoom_ = std::clamp(zoom_ * factor, 0.25, closest);
  ContinuousIndex centre;
  for (int axis = 0; axis < 3; ++axis) {
    centre[axis] = anchor[axis] + (centre_[axis] - anchor[axis]) * before / zoom_;
  }
  panTo(centre);
}

void ViewState::fit() {
  zoom_ = 1;
  panTo({(size_[0] - 1) / 2.0, (size_[1] - 1) / 2.0, (size_[2] - 1) / 2.0});
}

void ViewState::setFraming(const ContinuousIndex& centre, double zoom) {
  zoomBy(zoom / zoom_, centre_);
  panTo(centre);
}

void ViewState::setAppearance(Appearance appearance) {
  if (!std::isnormal(appearance.window.width()) || appearance.window.width() < 0) {
    appearance.window = appearance_.window;
  }
  appearance.overlayOpacity = std::clamp(appearance.overlayOpacity, 0.0, 1.0);
  if (appearance == appearance_) return;
  appearance_ = appearance;
  appearanceChanged();
}

}  // namespace isofront
