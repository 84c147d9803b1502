#include "core/project/snapshot.h"

#include "core/document/session.h"
#include "core/image/front_voxels.h"

namespace isofront {
namespace {

ImageReference referenceTo(const Scan& scan) {
  ImageReference image{scan.path, scan.choice, scan.checksum};
  // The folder may gain other series.
  if (scan.source.dicom) image.choice.series = scan.source.dicom->seriesUid;
  return image;
}

Work workOf(const Session& session) {
  const Segmenter& segmenter = session.segmenter;
  const Setup& setup = segmenter.setup();
  const Marks& marks = segmenter.marks();
  Work work{referenceTo(*session.document.scan()),
            session.document.labels(),
            setup.seeds,
            setup.outside,
            setup.box,
            marks.start,
            marks.startLabel,
            marks.barrier.insideCount() > 0 ? marks.barrier : SparseMask()};
  if (segmenter.map()) work.map = referenceTo(*segmenter.map());
  work.parameters = segmenter.parameters();
  work.filters = session.filtering.chain();
  if (const auto& fed = session.filtering.fed()) work.fedFilters = fed->chain;
  work.rulers = session.measuring.rulers();
  return work;
}

}  // namespace

bool hasSteeredFront(const Segmenter& segmenter) {
  const auto& front = segmenter.front();
  if (!front || segmenter.mode() == RunMode::Live) return false;
  return segmenter.steered() || (!segmenter.playing() && !front->stopped() && front->status.steps > 0);
}

Snapshot::Snapshot(const Session& session)
    : project{workOf(session)},
      steeredFront(hasSteeredFront(session.segmenter) ? session.segmenter.front() : nullptr) {
  for (const Layer& layer : session.layers.all()) {
    if (layer.scan && layer.scan->path.empty()) continue;
    project.layers.push_back({layer.name, layer.kind,
                              layer.scan ? std::optional(referenceTo(*layer.scan)) : std::nullopt, layer.look,
                              &layer == session.layers.driver()});
  }
  const ViewState& view = session.view;
  project.viewpoint = {session.document.currentLabel().style.value,
                       session.segmenter.mode(),
                       view.crosshair(),
                       view.centre(),
                       view.zoom(),
                       view.appearance(),
                       session.filtering.view(),
                       session.scene.options(),
                       session.scene.pose(),
                       session.document.paintRule()};
}

bool Snapshot::sameWork(const Snapshot& other) const {
  return steeredFront == other.steeredFront && project.layers == other.project.layers &&
         project.work == other.project.work;
}

void Snapshot::write(const std::filesystem::path& target) const {
  Project whole = project;
  if (steeredFront) {
    LabelStyle style = LabelStyle::standard(whole.work.labels.unusedValue());
    style.name = "Front as saved";
    whole.work.labels.put({style, voxelsOf(steeredFront->snapshot)});
  }
  writeProject(target, whole);
}

}  // namespace isofront
