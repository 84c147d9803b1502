#include "core/document/accepting.h"

#include <fmt/format.h>

namespace isofront {
namespace {

void paintCurrentLabel(Session& session, const SparseMask& voxels) {
  LabelStyle style = session.document.currentLabel().style;
  if (style.locked)
    throw UsageError(fmt::format("'{}' is locked. Unlock it, or choose another label.", style.name));
  LabelSet labels = session.document.labels();
  labels.paint(style.value, voxels);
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
      return [&session, front, voxels = voxelsOf(front->snapshot)] {
        if (session.segmenter.front() != front) return;  // Accepted already, or changed since.
        paintCurrentLabel(session, voxels);
        if (session.segmenter.busy()) return;
        session.segmenter.setSetup({});
        session.segmenter.forgetIntensities();
      };
    });
  });
}

SparseMask voxelsOf(const FrontSnapshot& front) {
  SparseMask::Builder builder(front.geometry());
  std::vector<std::int8_t> values;
  for (std::size_t block = 0; block < front.blocks().size(); ++block) {
    if (!front.blocks()[block] || front.blocks()[block]->insideCount == 0) continue;
    Region rows = front.blockRegion(block);
    const std::int64_t length = rows.size()[0];
    values.resize(rows.voxelCount());
    front.copy(rows, values);
    rows.end[0] = rows.begin[0] + 1;
    const std::int8_t* row = values.data();
    forEachVoxel(rows, [&](const Index& first) {
      for (std::int64_t from = 0, to = 0; from < length; from = ++to) {
        while (to < length && row[to] < 0) ++to;
        if (to > from) builder.addRun({first[0] + from, first[1], first[2]}, to - from);
      }
      row += length;
    });
  }
  return builder.finish();
}

}  // namespace isofront
