#include "tests/gui/editing/editor.h"

#include <QtTest/qtestmouse.h>

#include <QCheckBox>
#include <QComboBox>
#include <QTableView>
#include <QTreeView>

#include "ui/panels/label_model.h"

namespace isofront::test {

void Editor::stroke(QWidget& widget, const std::vector<QPoint>& places, Qt::KeyboardModifiers modifiers) {
  QWindow* target = widget.window()->windowHandle();
  const auto inWindow = [&](const QPoint& place) { return widget.mapTo(widget.window(), place); };
  QTest::mousePress(target, Qt::LeftButton, modifiers, inWindow(places.front()));
  for (const QPoint& place : std::span(places).subspan(1)) QTest::mouseMove(target, inWindow(place));
  QTest::mouseRelease(target, Qt::LeftButton, modifiers, inWindow(places.back()));
}

void Editor::strokeVoxels(int view, const std::vector<Index>& voxels, Qt::KeyboardModifiers modifiers) {
  std::vector<QPoint> places(voxels.size());
  std::ranges::transform(voxels, places.begin(), [&](const Index& voxel) { return placeOf(view, voxel); });
  stroke(slice(view), places, modifiers);
  settle();
}

void Editor::scrollTo(int view, const Index& voxel) {
  const ui::SliceFrame frame = slice(view).frame();
  wheel(slice(view), static_cast<int>(voxel[frame.plane.normal] - frame.slice));
}

void Editor::select(const QString& name, const QString& caption) {
  QWidget& named = reveal(name);
  auto* list = named.inherits("QComboBox") ? &dynamic_cast<QComboBox&>(named) : named.findChild<QComboBox*>();
  const int wanted = list->findText(caption);
  REQUIRE(wanted >= 0);
  list->setFocus();
  for (int moves = wanted - list->currentIndex(); moves != 0; moves += moves > 0 ? -1 : 1)
    key(moves > 0 ? Qt::Key_Down : Qt::Key_Up);
  slice(0).setFocus();
}

void Editor::tick(const QString& name) {
  auto& check = *reveal(name).findChild<QCheckBox*>();
  click(check, QPoint(8, check.height() / 2));
}

void Editor::operate(const QString& operation, const std::vector<std::pair<QString, QString>>& choices) {
  click(reveal(operation + "Operation"));
  for (const auto& [name, caption] : choices) select(name, caption);
  click(find("applyOperation"));
  settle();
}

void Editor::rename(const std::string& name) {
  auto& list = find<QTreeView>("labels");
  doubleClick(*list.viewport(),
              list.visualRect(list.currentIndex().siblingAtColumn(ui::LabelModel::kName)).center());
  enter(name);
  waitUntil([&] { return session.document.currentLabel().style.name == name; });
  slice(0).setFocus();
}

QString Editor::measure(int row, const QString& heading) {
  waitUntil([&] { return !session.measuring.busy(); });
  const QAbstractItemModel& model = *find<QTableView>("measures").model();
  for (int column = 0; column < model.columnCount(); ++column) {
    if (model.headerData(column, Qt::Horizontal).toString().startsWith(heading))
      return model.index(row, column).data().toString();
  }
  throw std::logic_error("The table has no column " + heading.toStdString());
}

void Editor::illustrate(const QString& name) {
  const QString pictures = qEnvironmentVariable("ISOFRONT_PICTURES");
  if (pictures.isEmpty()) return;
  waitUntil([&] { return !session.measuring.busy(); });
  settleSurface();
  surface().fit();
  waitUntil([&] { return !surface().atRest(); });
  settleSurface();
  window->findChild<QWidget*>("notice")->hide();
  REQUIRE(window->grab().save(pictures + "/" + name + ".png"));
}

}  // namespace isofront::test
