#include <cmath>

#include "core/document/opening.h"
#include "core/project/snapshot.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE_METHOD(Driver,
                 "Degenerate images open, segment or say why not, show in every view, and can be saved",
                 "[degenerate]") {
  struct Kind {
    const char* name;
    Size size;
    double inner;
    double outer;
  };
  const std::vector<Kind> kinds{{"voxel", {1, 1, 1}, 100, 0},
                                {"row", {41, 1, 1}, 100, 0},
                                {"pillar", {1, 1, 41}, 100, 0},
                                {"side", {1, 23, 23}, 100, 0},
                                {"constant", {15, 15, 15}, 7, 7},
                                {"nan", {15, 15, 15}, NAN, NAN},
                                {"nan-slice", {23, 23, 1}, NAN, NAN},
                                {"infinities", {15, 15, 15}, INFINITY, -INFINITY},
                                {"amid-infinity", {15, 15, 15}, 100, INFINITY},
                                {"overflowing", {15, 15, 15}, 3e38, -3e38}};
  for (const Kind& kind : kinds) {
    CAPTURE(kind.name);
    const Geometry grid = awkwardGeometry(kind.size);
    const Index middle{kind.size[0] / 2, kind.size[1] / 2, kind.size[2] / 2};
    open(makeImage(grid, PixelType::Float32,
                   [&](const Index& at) {
                     return distance(grid, toContinuous(at), toContinuous(middle)) < 5 ? kind.inner
                                                                                       : kind.outer;
                   }),
         std::string(kind.name) + ".nii");
    REQUIRE(session.document.image().geometry().size == kind.size);
    session.scene.setOptions({true, VolumePreset::Tissue});
    session.layers.addDerived(Layer::Kind::Speed);
    session.layers.addDerived(Layer::Kind::Edges);
    session.filtering.setChain({parseFilterStep("gaussian")});
    showTask("Segment");
    click(slice(0), placeOf(0, middle));
    grid.is2d() ? settle() : settleSurface();
    const auto& front = session.segmenter.front();
    const bool found = front && front->status.voxels > 0;
    if (std::abs(kind.inner) <= 100) CHECK(found);
    if (!found) CHECK((front ? !front->warnings.empty() : !session.segmenter.problem().empty()));

    key(Qt::Key_Return);
    key(Qt::Key_M);
    for (const char* task : {"Filters", "Edit", "Shapes", "Layers"}) {
      showTask(task);
      settle();
    }
    key(Qt::Key_M);
    CHECK(session.document.hasLabelledVoxels() == found);
    Snapshot(session).write(folder / "work.isofront");
    CHECK(readProject(folder / "work.isofront").work.labels == session.document.labels());
    beginWith(session, session.document.scan());  // Discards the work, so that nothing is asked.
  }
}

}  // namespace isofront::test
