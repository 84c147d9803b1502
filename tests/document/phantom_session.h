#pragma once

#include "core/document/opening.h"
#include "core/io/medical/write.h"
#include "tests/document/event_loop.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

/// A session on a file of two balls, of 100 and of 200, on an awkward grid.
struct PhantomSession {
  static constexpr Index kDim{11, 14, 11};
  static constexpr Index kBright{28, 14, 11};

  PhantomSession() {
    writeImage(folder / "balls.nii.gz", makeImage(grid, PixelType::Int16, [&](const Index& at) {
                 return inBall(kDim, at) ? 100 : inBall(kBright, at) ? 200 : 0;
               }));
    openImage(session, {folder / "balls.nii.gz"});
    settle();
    REQUIRE(session.document.isOpen());
  }

  [[nodiscard]] bool inBall(const Index& centre, const Index& at) const {
    return distance(grid, toContinuous(centre), toContinuous(at)) < 5.5;
  }
  [[nodiscard]] Mask ball(const Index& centre) const {
    return makeMask(grid, [&](const Index& at) { return inBall(centre, at); });
  }
  void settle() {
    loop.runUntil([&] { return !session.jobs.busy() && !session.segmenter.busy(); });
  }
  void setThresholds(double lower, double upper) {
    session.segmenter.setParameters(Parameters()
                                        .set(setting::kModel, "threshold")
                                        .set(setting::kLower, lower)
                                        .set(setting::kUpper, upper));
  }
  [[nodiscard]] Pointer at(const Index& voxel, double travel = 0) const {
    return {grid.toPoint(toContinuous(voxel)), 2, 0.1, {travel, 0}};
  }

  Geometry grid = awkwardGeometry();
  ScratchFolder folder;
  EventLoop loop;
  Session session{loop.dispatch(), deviceOptions()};
  Segmenter& segmenter = session.segmenter;
  std::vector<Notice> notices;
  Connection listening = session.noticed.connect([this](const Notice& notice) { notices.push_back(notice); });
};

}  // namespace isofront::test
