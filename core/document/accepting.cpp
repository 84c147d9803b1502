#include "core/document/accepting.h"

#include <fmt/format.h>

#include "core/document/editing/painting.h"
#include "core/image/front_voxels.h"

namespace isofront {
namespace {

/// The voxels of the start that the front had a say about: not those beyond the box, or under a lock.
SparseMask revisedVoxels(const Segmenter& segmenter) {
  const Marks& marks = segmenter.marks();
  const Geometry& geometry = marks.start.geometry();
  SparseMask::Builder builder(geometry);
  marks.start.forEachRun(segmenter.setup().box.value_or(geometry.region()),
                         [&](const Index& first, std::int64_t length) { builder.addRun(first, length); });
  const SparseMask boxed = builder.finish();
  return marks.locked.insideCount() > 0 ? boxed.subtracted(marks.locked) : boxed;
}

std::vector<SparseMask> partsOf(const Front& front) {
  std::vector<SparseMask> parts;
  for (const Label& part : front.parts.labels()) parts.push_back(part.voxels);
  if (parts.empty()) parts.push_back(voxelsOf(front.snapshot));
  return parts;
}

void paintParts(Session& session, const std::vector<SparseMask>& parts) {
  LabelStyle style = changeableLabel(session.document).style;
  const PaintRule& rule = session.document.paintRule();
  LabelSet labels = session.document.labels();
  // A busy solver has another set-up than this front had.
  if (!session.segmenter.busy() && session.segmenter.marks().startLabel == style.value)
    labels.erase(style.value, revisedVoxels(session.segmenter).subtracted(parts.front()));
  labels.paint(style.value, parts.front(), rule);
  if (labels.at(style.value).voxels.intersected(parts.front()).insideCount() == 0)
    throw UsageError("Nothing was accepted, because “Paint over” allows none of the front's voxels.");
  for (const SparseMask& part : std::span(parts).subspan(1)) {
    const std::int32_t value = labels.unusedValue();
    labels.setStyle(LabelStyle::standard(value));
    labels.paint(value, part, rule);
  }
  style.visible = true;
  labels.setStyle(style);
  session.document.editLabels("Accept", labels);
}

}  // namespace

void acceptFront(Session& session) {
  session.segmenter.whenAtRest([&session] {
    const auto front = session.segmenter.front();
    if (!front || front->status.voxels == 0) return;
    session.jobs.start("Accepting", [&session, front](const Progress&) {
      return [&session, front, parts = partsOf(*front)] {
        if (session.segmenter.front() != front) return;  // Accepted already, or changed since.
        const History::Group step(session.document.history, "Accept");
        paintParts(session, parts);
        if (session.segmenter.busy()) return;
        session.segmenter.clearSeeds();
        session.segmenter.forgetTuning();
      };
    });
  });
}

}  // namespace isofront
