#include "core/document/session.h"

#include "core/document/steering_history.h"

namespace isofront {

Session::Session(const Dispatch& dispatcher, const DeviceOptions& device)
    : dispatch(dispatcher),
      compute(dispatcher, device),
      segmenter(compute, dispatcher),
      filtering(*this),
      layers(*this),
      measuring(*this),
      jobs(dispatcher),
      tools(*this) {
  const auto fail = [this](const std::string& message) { noticed({Notice::Level::Failure, message}); };
  const auto barLockedLabels = [this] {
    SparseMask locked;
    for (const Label& label : document.labels().labels()) {
      if (label.style.locked) locked = unionOf(locked, label.voxels);
    }
    segmenter.setLocked(locked);
  };
  connections_ = {jobs.failed.connect(fail), compute.failed.connect(fail),
                  compute.movedToCpu.connect([this](const std::string& notice) { report({}, {notice}); }),
                  document.labelsChanged.connect(barLockedLabels),
                  recordSteering(segmenter, document.history)};
}

bool Session::hasUnsavedWork() const {
  return document.hasUnsavedLabels() || (segmenter.seeded() && segmenter.revision() != savedRevision);
}

Paths Session::inputFiles() const {
  Paths files;
  const auto add = [&](const std::shared_ptr<const Scan>& scan) {
    if (scan) files.append_range(scan->source.files);
  };
  add(document.scan());
  add(segmenter.map());
  for (const Layer& layer : layers.all()) add(layer.scan);
  return files;
}

void Session::report(std::string done, const Warnings& warnings) const {
  for (const std::string& warning : warnings) done += (done.empty() ? "" : "\n") + warning;
  if (!done.empty()) noticed({warnings.empty() ? Notice::Level::Done : Notice::Level::Warning, done});
}

}  // namespace isofront
