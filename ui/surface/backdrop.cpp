#include "ui/surface/backdrop.h"

#include <vtkProp3D.h>
#include <vtkRenderer.h>

namespace isofront::ui {

Backdrop::Backdrop(Session& session, vtkRenderer* renderer, Worker& worker)
    : session_(session), renderer_(renderer), worker_(worker) {
  const auto reslice = [this] {
    planesStale_ = true;
    if (session_.scene.options().slicePlanes) changed();
  };
  const auto restyle = [this, reslice] {
    styleStale_ = true;
    reslice();
    if (volumeShown_) changed();
  };
  const auto renew = [this] {
    planesStale_ = styleStale_ = true;
    volumeFrames_ = 0;
    changed();
  };
  const auto recurve = [this] {
    curvesStale_ = true;
    changed();
  };
  const auto dropCurves = [this] {
    while (!session_.scene.curves().empty())
      session_.scene.setCurves(std::string(session_.scene.curves().begin()->first), {});
  };
  connections_ = {session.view.crosshairMoved.connect(reslice),
                  session.layers.shownChanged.connect(reslice),
                  session.view.appearanceChanged.connect(restyle),
                  session.scene.optionsChanged.connect(renew),
                  session.document.scanChanged.connect(renew),
                  session.scene.curvesChanged.connect(recurve),
                  session.began.connect(dropCurves)};
}

Backdrop::~Backdrop() = default;

void Backdrop::replace(Props& shown, Props next) {
  if (next == shown) return;
  for (const auto& prop : shown) renderer_->RemoveViewProp(prop);
  shown = std::move(next);
  for (const auto& prop : shown) renderer_->AddViewProp(prop);
}

void Backdrop::update(bool resting) {
  if (!session_.document.isOpen() || session_.document.geometry().is2d()) return;
  const SceneOptions& options = session_.scene.options();
  if (std::exchange(planesStale_, false))
    replace(planes_, options.slicePlanes ? makeSlicePlanes(session_) : Props());
  if (std::exchange(curvesStale_, false)) replace(curves_, makeCurves(session_));

  const bool wanted = options.volume != VolumePreset::None;
  const bool current = volumeOf_.lock() == session_.document.scan();
  volumeShown_ = wanted && current && volume_;
  replace(volumes_, volumeShown_ ? Props{volume_->prop()} : Props());
  if (!current) volume_.reset();
  if (wanted && !current) prepareVolume();
  if (!volumeShown_) return;
  if (std::exchange(styleStale_, false)) volume_->style(options.volume, session_.view.appearance().window);
  volume_->coarsen(coarseness_[resting ? 1 : 0]);
}

void Backdrop::prepareVolume() {
  volumeOf_ = session_.document.scan();
  preparing_ = true;
  const auto take = [this, scan = session_.document.scan()](const Image& voxels, const std::string& problem) {
    if (volumeOf_.lock() != scan) return;
    preparing_ = false;
    styleStale_ = true;
    if (problem.empty()) {
      volume_ = std::make_unique<VolumeProp>(voxels, scan->image.geometry().origin);
    } else {
      session_.noticed({Notice::Level::Failure, "Cannot render the volume. " + problem});
    }
    changed();
  };
  worker_.post([take, reply = session_.dispatch, scan = session_.document.scan()] {
    try {
      reply([take, voxels = volumeForRendering(*scan)] { take(voxels, {}); });
    } catch (const std::exception& failure) {
      reply([take, problem = describeFailure(failure)] { take({}, problem); });
    }
  });
}

/// Halving the coarseness casts four times the rays, with shorter steps.
bool Backdrop::measured(bool resting, double seconds) {
  if (!volumeShown_) return false;
  if (++volumeFrames_ == 1) return resting;  // Its time went on shaders.
  const double budget = resting ? 0.8 : 0.06;
  std::int64_t& coarseness = coarseness_[resting ? 1 : 0];
  if (seconds > budget) coarseness = std::min<std::int64_t>(2 * coarseness, 8);
  if (6 * seconds > budget || coarseness == 1) return false;
  coarseness /= 2;
  return resting;
}

bool Backdrop::solidAt(const Index& voxel) const {
  const SceneOptions& options = session_.scene.options();
  for (int axis = 0; axis < 3 && options.slicePlanes; ++axis) {
    if (voxel[axis] == session_.view.crosshair()[axis]) return true;
  }
  return volumeShown_ && session_.document.image().at(voxel) >=
                             firstSolidValue(options.volume, session_.view.appearance().window);
}

}  // namespace isofront::ui
