#include "core/shape_tasks/radiography.h"

#include "core/base/stopwatch.h"
#include "core/shapes/radiograph/radiograph.h"

namespace isofront {

struct Radiography::Request {
  std::shared_ptr<const Scan> scan;
  std::vector<Label> outlined, removed;
  std::optional<CameraPose> pose;
  std::array<int, 2> pixels;
  Parameters parameters;

  /// The camera's rays are parallel, so the two views agree exactly at the depth of the CT's centre.
  [[nodiscard]] Projection projection(int coarseness) const {
    const CameraPose camera = pose.value_or(CameraPose());
    const Vector sight = Vector::of(camera.sight);
    Projection beam = projectionAlong(scan->image.geometry(), sight, Vector::of(camera.up), parameters);
    const Vector away = pose ? Vector::of(camera.focus.values) - beam.target : Vector();
    const Vector shift = away - sight * away.dot(sight);
    const double height = pose ? 2 * camera.halfHeight : beam.down.length() * beam.pixels[1];
    const double pitch = height / pixels[1] * coarseness;
    return {beam.source + shift,
            beam.target + shift,
            beam.right.unit() * pitch,
            beam.down.unit() * pitch,
            {std::max(pixels[0] / coarseness, 1), std::max(pixels[1] / coarseness, 1)}};
  }
};

/// Keeps the CT and the labels on the device from one picture to the next.
struct Radiography::Darkroom {
  Exposure expose(Device& present, const Request& request, bool mayDraft) {
    constexpr double kFluentSeconds = 0.03;
    if (!device || !radiographer || device->info().index != present.info().index || scan != request.scan ||
        removed != request.removed) {
      empty();
      requireCt(request.scan->image, request.scan->source.modality);
      SparseMask voxels;
      for (const Label& label : request.removed) voxels = unionOf(voxels, label.voxels);
      radiographer.emplace(device.emplace(present), request.scan->image, voxels);
      scan = request.scan;
      removed = request.removed;
    }
    if (outlined != request.outlined) radiographer->setOutlined(request.outlined);
    outlined = request.outlined;

    const Stopwatch clock;
    const int coarseness =
        mayDraft ? std::min(static_cast<int>(std::ceil(std::sqrt(fullSeconds / kFluentSeconds))), 4) : 1;
    const Projection projection = request.projection(std::max(coarseness, 1));
    Exposure result{.transmission = download(radiographer->expose(projection, request.parameters)),
                    .draft = coarseness > 1};
    result.film = developRadiograph(result.transmission);
    if (!outlined.empty()) result.outlines = download(radiographer->outlines(projection));
    if (!result.draft) fullSeconds = clock.seconds();
    return result;
  }

  void empty() {
    radiographer.reset();
    scan.reset();
    outlined.clear();
    removed.clear();
  }

  std::optional<Device> device;
  std::optional<Radiographer> radiographer;
  std::shared_ptr<const Scan> scan;
  std::vector<Label> outlined, removed;
  double fullSeconds = 0;  ///< What the last full picture took.
};

Radiography::Radiography(Session& session) : session_(session), darkroom_(std::make_shared<Darkroom>()) {
  for (Signal<>* change :
       {&session.scene.poseChanged, &session.document.scanChanged, &session.document.labelsChanged,
        &session.document.currentLabelChanged, &session.compute.started})
    following_.push_back(change->connect([this] { refresh(); }));
}

void Radiography::setParameters(const Parameters& parameters) {
  parameters_ = parameters;
  refresh();
}

void Radiography::setPixels(const std::array<int, 2>& pixels) {
  if (std::exchange(pixels_, pixels) == pixels) return;
  if (pixels[0] > 0 && pixels[1] > 0) return refresh();
  exposure_ = {};
  session_.compute.worker().replace("radiograph", [darkroom = darkroom_] {
    darkroom->empty();
    return Worker::Again();
  });
}

void Radiography::refresh() {
  if (pixels_[0] <= 0 || pixels_[1] <= 0 || !session_.document.isOpen()) return;
  Request request{.scan = session_.document.scan(),
                  .pose = session_.scene.pose(),
                  .pixels = pixels_,
                  .parameters = parameters_};
  const std::string shown = parameters_.choice(radiograph_setting::kLabels);
  for (const Label& label : session_.document.labels().labels()) {
    const bool chosen = parameters_.flag(radiograph_setting::kCurrentOnly)
                            ? &label == &session_.document.currentLabel()
                            : label.style.visible;
    if (chosen && label.voxels.insideCount() > 0 && shown != "ignored")
      (shown == "removed" ? request.removed : request.outlined).push_back(label);
  }
  // Where a full picture is slow, a draft comes first, and the full one once the camera rests.
  session_.compute.worker().replace(
      "radiograph", [this, request, darkroom = darkroom_, &compute = session_.compute,
                     dispatch = session_.dispatch, first = true]() mutable {
        Exposure result;
        try {
          compute.attempt([&](Device& device) { result = darkroom->expose(device, request, first); });
        } catch (const std::exception& failure) {
          result = {.problem = describeFailure(failure)};
        }
        first = false;
        dispatch([this, result, scan = request.scan] {
          if (pixels_[0] <= 0 || scan != session_.document.scan()) return;
          exposure_ = result;
          changed();
        });
        return result.draft ? Worker::Again(150) : Worker::Again();
      });
}

}  // namespace isofront
