#include <QtTest/qtestmouse.h>

#include <QAction>
#include <set>

#include "core/document/editing/operations.h"
#include "core/document/tools/options.h"
#include "tests/gui/editing/editor.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// A user who does anything, and mostly does not wait.
struct Monkey : Editor {
  int below(std::size_t count) { return static_cast<int>(random() % count); }
  QPoint placeIn(const QWidget& widget) {
    const QPoint middle = widget.rect().center();
    const int reach = below(8) == 0 ? widget.height() - 4 : widget.height() / 2;
    return middle + QPoint(below(reach), below(reach)) - QPoint(reach, reach) / 2;
  }

  void draw(QWidget& view) {
    constexpr std::array kModifiers{Qt::ShiftModifier, Qt::ControlModifier};
    std::vector<QPoint> places(1 + below(2) * below(6));
    std::ranges::generate(places, [&] { return placeIn(view); });
    stroke(view, places, below(5) == 0 ? kModifiers[below(2)] : Qt::NoModifier);
  }

  /// A key in the middle of a drag.
  void interrupt(QWidget& view) {
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, view.mapTo(window.get(), placeIn(view)));
    QTest::mouseMove(window->windowHandle(), view.mapTo(window.get(), placeIn(view)));
    pressAnyKey();
    const QPoint last = view.mapTo(window.get(), placeIn(view));
    QTest::mouseMove(window->windowHandle(), last);
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, last);
  }

  void pressAnyKey() {
    using namespace Qt;
    constexpr std::array kPlain{Key_Return, Key_Return, Key_Return, Key_Escape, Key_Backspace, Key_Space,
                                Key_N,      Key_B,      Key_Plus,   Key_Minus,  Key_Comma,     Key_Period,
                                Key_S,      Key_T,      Key_M,      Key_PageUp, Key_PageDown,  Key_6};
    constexpr std::array kWithControl{Key_Z, Key_Z, Key_Y, Key_Y, Key_L, Key_R};
    below(3) == 0 ? key(kWithControl[below(kWithControl.size())], ControlModifier)
                  : key(kPlain[below(kPlain.size())]);
  }

  [[nodiscard]] Parameters anyValues(const ParameterList& list) {
    Parameters values;
    for (const Parameter* parameter : list) {
      if (parameter->kind == ParameterKind::Flag) values.set(*parameter, below(2));
      if (parameter->kind != ParameterKind::Choice) continue;
      const std::vector<std::string> choices = parameter->choiceList();
      values.set(*parameter, choices[below(choices.size())]);
    }
    return values;
  }

  void changeLabels() {
    const std::vector<Label>& labels = session.document.labels().labels();
    LabelStyle style = labels[below(labels.size())].style;
    const LabelOperation& operation = labelOperations()[below(labelOperations().size())];
    const int choice = below(10);
    if (choice == 0) return window->findChild<QAction*>("removeLabel")->trigger();
    if (choice == 1) return session.document.setPaintRule({static_cast<PaintRule::Kind>(below(3)), below(3)});
    if (choice > 3) {
      return session.tools.use(
          [&] { operation.start(session, anyValues(operation.parameters({})), style.value); });
    }
    style.locked = below(4) == 0;
    style.visible = below(4) != 0;
    session.document.restyleLabel(style);
  }

  void act() {
    using namespace tool_option;
    const int choice = below(100);
    if (choice < 40) return draw(slice(below(3)));
    if (choice < 52) return key(static_cast<Qt::Key>(Qt::Key_0 + below(10)));
    if (choice < 70) return pressAnyKey();
    if (choice < 75) return interrupt(slice(below(3)));
    if (choice < 77) return draw(surface());
    if (choice < 81) return draw(find("timeline"));
    if (choice < 83) return session.tools.setOptions(anyValues({&kBall, &kInRange, &kKeepInside}));
    if (choice < 85) return window->findChild<QAction*>(below(2) == 0 ? "live" : "clearSeeds")->trigger();
    if (choice < 87)
      return segmenter.setParameters(Parameters(segmenter.parameters()).set(setting::kLower, below(200)));
    if (choice < 96) return changeLabels();
    waitUntil([&] { return !session.jobs.busy() && (!segmenter.busy() || segmenter.playing()); });
  }

  std::mt19937 random{2000};
};

}  // namespace

TEST_CASE_METHOD(Monkey, "2,000 random actions can all be undone, and redone", "[editing][random]") {
  window->resize(window->minimumSizeHint());
  const Geometry grid = awkwardGeometry();
  open(makeImage(grid, PixelType::Int16,
                 [](const Index& at) { return 60 * (at[0] / 10) + 7 * (at[1] / 8) + at[2] % 3; }));
  segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  History& history = session.document.history;
  LabelSet start = session.document.labels();
  start.paint(1, SparseMask(makeMask(grid, [](const Index& at) { return at[0] > 8 && at[1] % 9 > 2; })));
  session.document.editLabels("Import", start);
  history.clear();
  slice(0).setFocus();

  std::set<std::string> kinds;
  const Connection noting = history.changed.connect([&] {
    for (const std::string& name : history.undoNames(1)) kinds.insert(name);
  });
  for (int action = 0; action < 2000; ++action) {
    if (action % 20 < 2)
      window->setUpdatesEnabled(action % 20 == 0);  // Painting each time would take minutes.
    act();
  }
  segmenter.halt();
  settle();
  const LabelSet end = session.document.labels();
  const std::size_t steps = history.undoNames(2000).size();
  CHECK(steps > 200);
  for (const char* kind : {"Paint", "Erase", "Polygon", "Accept", "Barrier", "Ruler"})
    CHECK(kinds.contains(kind));

  for (std::size_t step = 0; step < steps; ++step) history.undo();
  CHECK(session.document.labels() == start);
  CHECK_FALSE(segmenter.seeded());
  CHECK(segmenter.marks().barrier.insideCount() == 0);
  for (std::size_t step = 0; step < steps; ++step) history.redo();
  CHECK(session.document.labels() == end);
}

}  // namespace isofront::test
