#include "core/document/steering_history.h"

#include <utility>

namespace isofront {
namespace {

struct Steering {
  explicit Steering(const Segmenter& segmenter)
      : setup(segmenter.setup()), marks(segmenter.marks()), parameters(segmenter.parameters()) {
    marks.locked = {};  // These follow the labels.
  }

  Setup setup;
  Marks marks;
  Parameters parameters;
};

/// Empty where only parameters differ.
std::string nameOfChange(const Steering& from, const Steering& to) {
  const auto seedCount = [](const Setup& setup) { return setup.seeds.size() + setup.outside.size(); };
  if (!sameVoxels(from.marks.barrier, to.marks.barrier)) return "Barrier";
  if (from.setup.box != to.setup.box) return "Working Box";
  if (!sameVoxels(from.marks.start, to.marks.start) || from.marks.startLabel != to.marks.startLabel)
    return to.marks.startLabel != 0 ? "Start from Label" : "Clear Start";
  if (seedCount(from.setup) != seedCount(to.setup))
    return seedCount(from.setup) < seedCount(to.setup) ? "Add Seeds" : "Remove Seeds";
  return from.setup.seeds != to.setup.seeds || from.setup.outside != to.setup.outside ? "Move Seed" : "";
}

}  // namespace

Connection recordSteering(Segmenter& segmenter, History& history) {
  return segmenter.edited.connect(
      [&segmenter, &history, last = Steering(segmenter), base = Steering(segmenter)]() mutable {
        const Steering now(segmenter);
        const bool continued = history.holds(&segmenter);
        if (!continued) base = last;
        last = now;
        const std::string name = nameOfChange(base, now);
        if (name.empty() && !continued) return;
        const auto restoring = [&, tuned = base.parameters != now.parameters](const Steering& state) {
          return [&segmenter, state, tuned] {
            segmenter.setSteering(state.setup, state.marks);
            if (tuned) segmenter.setParameters(state.parameters);
          };
        };
        history.record(name.empty() ? "Seeds" : name, {&segmenter, restoring(base), restoring(now)});
      });
}

}  // namespace isofront
