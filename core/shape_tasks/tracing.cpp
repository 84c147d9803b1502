#include "core/shape_tasks/tracing.h"

#include "core/document/saving.h"
#include "core/document/subject.h"
#include "core/io/lines/line_file.h"

namespace isofront {

Tracing::Tracing(Session& session)
    : session_(session), following_(session.began.connect([this] { clear(); })) {}

void Tracing::setParameters(const Parameters& parameters) {
  parameters_ = parameters;
  if (traced_) start(traced_->subject);
}

void Tracing::trace() {
  session_.segmenter.whenAtRest([this] { start(std::make_shared<Subject>(session_)); });
}

void Tracing::start(const std::shared_ptr<const Subject>& subject) {
  session_.jobs.start("Finding centrelines",
                      [this, subject, parameters = parameters_, &compute = session_.compute, latest = latest_,
                       request = ++*latest_](const Progress& progress) -> Jobs::Finish {
                        if (request != *latest) return {};
                        const auto traced = std::make_shared<Traced>(Traced{{}, subject, subject->name()});
                        const SparseMask voxels = subject->voxels();
                        compute.runAndWait([&](Device& device) {
                          traced->centrelines = findCentrelines(device, voxels, parameters, progress);
                        });
                        return [this, traced, request] {
                          if (request == *latest_) show(traced);
                        };
                      });
}

void Tracing::show(std::shared_ptr<const Traced> traced) {
  ++*latest_;
  traced_ = std::move(traced);
  std::vector<Curve> curves;
  if (traced_) {
    for (const Branch& branch : traced_->centrelines.branches)
      curves.push_back({branch.line.points, branch.line.radii});
  }
  session_.scene.setCurves("centrelines", std::move(curves));
  changed();
}

void Tracing::save(const std::filesystem::path& target) {
  if (!traced_) return;
  const auto write = [target, traced = traced_, grid = session_.document.geometry()](const Progress&) {
    if (requireSuffix(target, {".vtp", ".csv"}) == ".csv") {
      writeSafely(target, toCsv(tabulate(traced->centrelines, grid)));
    } else {
      writeLines(target, traced->centrelines.lines(), grid);
    }
    return Warnings();
  };
  startSaving(session_, target, "the centrelines of " + traced_->name, write);
}

}  // namespace isofront
