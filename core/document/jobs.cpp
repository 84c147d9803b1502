#include "core/document/jobs.h"

namespace isofront {

void Jobs::start(std::string title, Work work) {
  const auto job = std::make_shared<Job>();
  job->title = std::move(title);
  running_.push_back(job);
  worker_.post([this, job, task = std::move(work)] {
    dispatch_([this, finish = run(*job, task)] {
      running_.pop_front();
      try {
        if (finish) finish();
      } catch (const std::exception& failure) {
        failed(describeFailure(failure));
      }
      changed();
    });
  });
  changed();
}

void Jobs::cancel() {
  for (const auto& job : running_) job->cancelled = true;
}

Jobs::Finish Jobs::run(Job& job, const Work& work) {
  const Progress progress([&](double done) {
    if (done >= job.fraction + 0.01) {
      job.fraction = done;
      dispatch_([this] { changed(); });
    }
    return !job.cancelled;
  });
  try {
    progress.report(0);
    return work(progress);
  } catch (const Cancelled&) {
    return {};
  } catch (const std::exception& failure) {
    return [this, message = describeFailure(failure)] { failed(message); };
  }
}

}  // namespace isofront
