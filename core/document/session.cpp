#include "core/document/session.h"

namespace isofront {

Session::Session(const Dispatch& dispatcher, const DeviceOptions& device)
    : dispatch(dispatcher),
      compute(dispatcher, device),
      segmenter(compute, dispatcher),
      jobs(dispatcher),
      tools(*this) {
  const auto fail = [this](const std::string& message) { noticed({Notice::Level::Failure, message}); };
  connections_ = {jobs.failed.connect(fail), compute.failed.connect(fail)};
}

bool Session::hasUnsavedWork() const {
  return document.hasUnsavedLabels() ||
         (!segmenter.setup().seeds.empty() && segmenter.revision() != savedRevision);
}

void Session::report(std::string done, const Warnings& warnings) const {
  for (const std::string& warning : warnings) done += (done.empty() ? "" : "\n") + warning;
  if (!done.empty()) noticed({warnings.empty() ? Notice::Level::Done : Notice::Level::Warning, done});
}

}  // namespace isofront
