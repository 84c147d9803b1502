#include "core/document/editing/leak_cutting.h"

#include "core/document/editing/painting.h"
#include "core/document/session.h"
#include "core/edit/neck.h"
#include "core/image/front_voxels.h"

namespace isofront {
namespace {

constexpr const char* kCutLeak = "Cut Leak";

NeckCut cutOnDevice(ComputeWorker& compute, const SparseMask& voxels, const Index& keep, const Index& discard,
                    const Progress& progress) {
  NeckCut cut;
  compute.runAndWait([&](Device& device) { cut = cutAtNeck(device, voxels, keep, discard, progress); });
  return cut;
}

void barLeak(Session& session, const NeckCut& cut, const Index& keep) {
  Segmenter& segmenter = session.segmenter;
  Setup setup = segmenter.setup();
  Marks marks = segmenter.marks();
  std::erase_if(setup.seeds, [&](const Seed& seed) { return cut.discarded.inside(seed.centre); });
  // The start is inside from the beginning, so a wall alone would not hold it back.
  marks.barrier = unionOf(marks.barrier, unionOf(cut.wall, marks.start.intersected(cut.discarded)));
  if (setup.seeds.empty() && marks.startLabel == 0) setup.seeds.push_back({.centre = keep, .label = 1});
  const History::Group step(session.document.history, kCutLeak);
  segmenter.setSteering(setup, marks);
}

}  // namespace

bool inLeakSubject(const Session& session, const Index& voxel) {
  if (!session.segmenter.seeded()) return session.document.currentLabel().voxels.inside(voxel);
  return session.segmenter.front() && session.segmenter.front()->snapshot.inside(voxel);
}

void cutLeak(Session& session, const Index& keep, const Index& discard) {
  if (!session.segmenter.seeded()) {
    return reshapeLabel(session, kCutLeak, [=, &session](const SparseMask& voxels, const Progress& progress) {
      return voxels.subtracted(cutOnDevice(session.compute, voxels, keep, discard, progress).discarded);
    });
  }
  session.segmenter.whenAtRest([=, &session] {
    const auto front = session.segmenter.front();
    if (!front) return;
    session.jobs.start(
        kCutLeak, [=, &session, revision = session.segmenter.revision()](const Progress& progress) {
          return [=, &session,
                  cut = cutOnDevice(session.compute, voxelsOf(front->snapshot), keep, discard, progress)] {
            if (session.segmenter.revision() != revision)
              throw Error("The front changed during the cut. Click again.");
            barLeak(session, cut, keep);
          };
        });
  });
}

}  // namespace isofront
