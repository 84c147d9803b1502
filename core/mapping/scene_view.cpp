#include "core/mapping/scene_view.h"

#include <algorithm>
#include <cmath>

#include "core/document/opening.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/scene/looks.h"

namespace isofront {
namespace {

/// From the image's pixels to those of the scene that it covers, with `margin` more on each side.
Region inScene(const Region& region, const SceneSource& source, std::int64_t margin = 0) {
  Region scaled = region;
  for (const int axis : {0, 1}) {
    scaled.begin[axis] = (region.begin[axis] - margin) * source.step;
    scaled.end[axis] = (region.end[axis] + margin) * source.step;
  }
  return scaled.intersection({{}, {source.window.size()}});
}

Region inFile(Region region, const SceneSource& source) {
  for (const int axis : {0, 1}) {
    region.begin[axis] += source.window.begin[axis];
    region.end[axis] += source.window.begin[axis];
  }
  return region;
}

}  // namespace

std::int64_t SceneView::step() const {
  const auto& source = session_.document.scan()->source.scene;
  return source ? source->step : 1;
}

void SceneView::post(const std::string& lane, std::function<std::function<void(SceneView&)>()> work) {
  worker_.replace(lane, [self = weak_from_this(), dispatch = session_.dispatch,
                         scan = session_.document.scan(), work = std::move(work)] {
    std::function<void(SceneView&)> take;
    try {
      take = work();
    } catch (const std::exception& failure) {
      take = [message = describeFailure(failure)](SceneView& view) {
        view.answered_ = view.asked_;
        view.session_.noticed({Notice::Level::Failure, message});
      };
    }
    dispatch([self, scan, take] {
      const auto view = self.lock();
      if (!view || view->session_.document.scan() != scan) return;
      take(*view);
      view->changed();
    });
    return Worker::Again();
  });
}

void SceneView::refresh() {
  ground_.reset();
  looks_.reset();
  wanted_ = detail_ = {};
  answered_ = asked_;
  changed();
  const auto source = session_.document.scan()->source.scene;
  if (!source || !source->values.geometry().is2d()) return;
  post("facts", [source] {
    const ScenePointer scene =
        source->whole ? croppedScene(source->whole, source->window) : sceneOf(source->values, source->info);
    const auto looks = !source->radar        ? std::nullopt
                       : scene->info().looks ? scene->info().looks
                                             : estimateLooks(*scene);
    return [ground = Ground::of(scene->info()), looks](SceneView& view) {
      view.ground_ = ground;
      view.looks_ = looks;
    };
  });
}

void SceneView::look(const Region& visible, double magnification) {
  visible_ = visible;
  const auto source = session_.document.scan()->source.scene;
  if (!source || source->step == 1) return;
  const std::int64_t step = std::max(1LL, std::llround(static_cast<double>(source->step) / magnification));
  if (step >= source->step) {
    wanted_ = detail_ = {};
    return;
  }
  const Region needed = inScene(visible, *source);
  if (step == wanted_.step && wanted_.window.intersection(needed) == needed) return;
  // A margin lets the view be moved a little without reading again.
  wanted_ = {inScene(visible, *source, visible.size()[0] / 6), step};
  post("detail", [source, detail = wanted_, request = ++asked_]() mutable {
    detail.image = source->whole->overview(inFile(detail.window, *source), detail.step, {});
    const SarUnits stored = source->whole->info().units;
    if (stored != source->info.units) convertUnits(detail.image.voxels<float>(), stored, source->info.units);
    return [detail, request](SceneView& view) {
      view.answered_ = request;
      if (view.wanted_.window.voxelCount() > 0) view.detail_ = detail;
    };
  });
}

void SceneView::openWindow(const std::optional<Region>& window) {
  const Scan& scan = *session_.document.scan();
  OpenRequest request{scan.path, scan.choice};
  request.choice.window = window;
  openImage(session_, request);
}

void SceneView::openVisiblePart() {
  if (const auto source = session_.document.scan()->source.scene)
    openWindow(inFile(inScene(visible_, *source), *source));
}

void SceneView::openWhole() {
  openWindow({});
}

}  // namespace isofront
