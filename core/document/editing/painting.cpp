#include "core/document/editing/painting.h"

#include <fmt/format.h>

#include "core/document/tools/options.h"
#include "core/edit/drawing.h"

namespace isofront {
namespace {

void requireUnlocked(const Label& label) {
  if (label.style.locked)
    throw UsageError(fmt::format("'{}' is locked. Unlock it, or choose another label.", label.style.name));
}

}  // namespace

const Label& changeableLabel(const Document& document) {
  requireUnlocked(document.currentLabel());
  return document.currentLabel();
}

bool changeLabel(Session& session, const std::string& step, std::int32_t value, const SparseMask& added,
                 const SparseMask& removed) {
  LabelSet labels = session.document.labels();
  Label before = labels.at(value);
  requireUnlocked(before);
  if (removed.insideCount() > 0) labels.erase(value, removed);
  if (added.insideCount() > 0) labels.paint(value, added, session.document.paintRule());
  before.style.visible = true;
  labels.setStyle(before.style);
  session.view.set(&Appearance::overlaysVisible, true);
  session.document.editLabels(step, labels);
  return labels.at(value).voxels != before.voxels;
}

void reshapeLabel(Session& session, const std::string& step, Reshape reshape) {
  const Label& label = changeableLabel(session.document);
  if (label.voxels.insideCount() == 0) {
    throw UsageError(fmt::format("'{}' is empty. {}", label.style.name,
                                 session.segmenter.front() ? "Accept the front into it first."
                                                           : "Paint it first, or choose another label."));
  }
  session.jobs.start(step, [&session, step, label, scan = session.document.scan(),
                            work = std::move(reshape)](const Progress& progress) {
    const SparseMask after = work(label.voxels, progress);
    progress.report(1);
    return [&session, step, scan, style = label.style, added = after.subtracted(label.voxels),
            removed = label.voxels.subtracted(after)] {
      if (scan != session.document.scan())
        throw Error(step + " was not applied, because the image has changed.");
      if (changeLabel(session, step, style.value, added, removed)) return;
      session.report(fmt::format("{} left '{}' as it was.{}", step, style.name,
                                 added.insideCount() > 0 ? " A lock or “Paint over” keeps it out." : ""));
    };
  });
}

void cutLabel(Session& session, std::function<bool(const Index&)> covers) {
  const bool keepCovered = session.tools.options().flag(tool_option::kKeepInside);
  reshapeLabel(session, "Scissors",
               [keepCovered, test = std::move(covers)](const SparseMask& voxels, const Progress&) {
                 return voxelsWhere(voxels, [&](const Index& voxel) { return test(voxel) == keepCovered; });
               });
}

}  // namespace isofront
