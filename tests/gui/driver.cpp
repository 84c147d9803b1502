#include "tests/gui/driver.h"

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>
#include <QWheelEvent>

#include "core/io/medical/write.h"
#include "tests/support/fixtures.h"
#include "ui/common/application.h"
#include "ui/common/wording.h"

namespace isofront::test {
namespace {

std::unique_ptr<ui::MainWindow> newWindow(const ScratchFolder& settings) {
  static int count = 1;
  static std::string name = "test_gui";
  static std::array<char*, 2> arguments{name.data(), nullptr};
  if (!QApplication::instance()) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    new ui::Application(count, arguments.data());  // Lives as long as the program.
  }
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, ui::pathText(settings.path()));
  return std::make_unique<ui::MainWindow>(deviceOptions());
}

/// Without a window manager, nobody else hands out the focus.
QWindow* activated(QWidget& widget) {
  QWidget* top = widget.window();
  Driver::waitUntil([&] { return top->windowHandle() && top->windowHandle()->isExposed(); });
  if (top->windowType() != Qt::Popup && QApplication::activeWindow() != top) {
    top->activateWindow();
    Driver::waitUntil([&] { return QApplication::activeWindow() == top; });
  }
  return top->windowHandle();
}

QPoint inWindow(const QWidget& widget, const QPoint& place) {
  return widget.mapTo(widget.window(), place);
}

}  // namespace

Driver::Driver() : window(newWindow(folder)), session(window->session()) {
  window->setGeometry(0, 0, 1366, 736);
  window->show();
  activated(*window);
}

void Driver::waitUntil(const std::function<bool()>& done) {
  QTimer patience;
  patience.setSingleShot(true);
  patience.start(std::chrono::minutes(2));
  QApplication::processEvents();
  while (!done()) {
    if (!patience.isActive()) FAIL("The window never got there.");
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Driver::settle() {
  waitUntil([this] {
    QApplication::sendPostedEvents();  // A view asks for its preview when it is painted.
    return !session.jobs.busy() && !session.segmenter.busy() && !session.filtering.busy() &&
           !session.layers.busy();
  });
  QApplication::processEvents();
}

void Driver::settleSurface() {
  settle();
  waitUntil([this] { return surface().atRest(); });
}

void Driver::open(const Image& image, const std::string& name) {
  writeImage(folder / name, image);
  window->open({folder / name});
  settle();
  REQUIRE(session.document.isOpen());
}

QWidget& Driver::findVisible(const QString& name) const {
  for (QWidget* widget : window->findChildren<QWidget*>(name)) {
    if (widget->isVisible()) return *widget;
  }
  throw std::logic_error("No widget named " + name.toStdString() + " is visible.");
}

QWidget& Driver::reveal(const QString& name) const {
  waitUntil([] { return true; });
  QWidget& widget = findVisible(name);
  for (QWidget* owner = &widget; owner; owner = owner->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(owner)) area->ensureWidgetVisible(&widget);
  }
  return widget;
}

QPoint Driver::placeOf(int view, const Index& voxel) const {
  return slice(view).frame().toScreen(toContinuous(voxel)).toPoint();
}

std::string Driver::textOf(const QString& label) const {
  return find<QLabel>(label).text().toStdString();
}

QWidget& Driver::dialog() {
  waitUntil([] { return QApplication::activeModalWidget() != nullptr; });
  return *QApplication::activeModalWidget();
}

void Driver::click(QWidget& widget, std::optional<QPoint> place, Qt::KeyboardModifiers modifiers) {
  QWindow* target = activated(widget);
  QTest::mouseClick(target, Qt::LeftButton, modifiers,
                    inWindow(widget, place.value_or(widget.rect().center())));
}

void Driver::doubleClick(QWidget& widget, const QPoint& place) {
  QTest::mouseDClick(activated(widget), Qt::LeftButton, {}, inWindow(widget, place));
  QApplication::processEvents();
}

void Driver::drag(QWidget& widget, Qt::MouseButton button, const QPoint& from, const QPoint& to,
                  Qt::KeyboardModifiers modifiers) {
  QWindow* target = activated(widget);
  QTest::mousePress(target, button, modifiers, inWindow(widget, from));
  for (const double part : {0.25, 0.5, 1.0})
    QTest::mouseMove(target, inWindow(widget, from + (to - from) * part));
  QTest::mouseRelease(target, button, modifiers, inWindow(widget, to));
}

void Driver::wheel(QWidget& widget, int notches) {
  const QPoint middle = widget.rect().center();
  QWheelEvent event(inWindow(widget, middle), widget.mapToGlobal(middle), {}, {0, 120 * notches}, {}, {},
                    Qt::NoScrollPhase, false);
  QApplication::sendEvent(activated(widget), &event);
}

void Driver::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QWidget* modal = QApplication::activeModalWidget();
  QTest::keyClick(activated(modal ? *modal : *window), key, modifiers);
}

void Driver::enter(const std::string& words) {
  key(Qt::Key_A, Qt::ControlModifier);
  for (const QChar letter : ui::text(words)) {
    const auto code = static_cast<Qt::Key>(letter.toUpper().unicode());
    QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget()->window()->windowHandle(), code,
                        QString(letter), {});
  }
  if (QWidget* completions = QApplication::activePopupWidget()) completions->hide();
  key(Qt::Key_Return);
}

void Driver::setParameter(const QString& name, const std::string& value) {
  click(*reveal(name).findChild<QAbstractSpinBox*>());
  enter(value);
}

void Driver::choose(const QString& action) {
  auto* chosen = window->findChild<QAction*>(action);
  REQUIRE(chosen);
  REQUIRE(chosen->isEnabled());
  auto& menu = dynamic_cast<QMenu&>(*chosen->parent());
  click(*window->menuBar(), window->menuBar()->actionGeometry(menu.menuAction()).center());
  const QPoint place = menu.actionGeometry(chosen).center();
  QTest::mouseMove(activated(menu), place);
  click(menu, place);
}

void Driver::chooseFrom(const QString& button, const QString& action) {
  auto& opener = dynamic_cast<QToolButton&>(reveal(button));
  QMenu& menu = *opener.menu();
  const QList<QAction*> actions = menu.actions();
  const auto found = std::ranges::find(actions, action, [](const QAction* one) { return one->objectName(); });
  REQUIRE(found != actions.end());
  QAction* chosen = *found;
  bool done = false;
  QTimer::singleShot(0, &menu, [&] {  // The button runs an event loop of its own while its menu is open.
    const QPoint place = menu.actionGeometry(chosen).center();
    QTest::mouseMove(activated(menu), place);
    click(menu, place);
    done = true;
  });
  opener.showMenu();
  waitUntil([&] { return done; });
}

void Driver::showTask(const QString& caption) {
  QTabBar& tabs = *find("tasks").findChild<QTabBar*>();
  int tab = 0;
  while (tab < tabs.count() && tabs.tabText(tab) != caption) ++tab;
  REQUIRE(tab < tabs.count());
  click(tabs, tabs.tabRect(tab).center());
}

void Driver::chooseFile(const std::filesystem::path& path) {
  REQUIRE(dialog().inherits("QFileDialog"));
  enter(path.string());
  settle();
}

void Driver::answer(const QString& caption) {
  for (QAbstractButton* button : dialog().findChildren<QAbstractButton*>()) {
    if (button->text().remove('&') != caption) continue;
    click(*button);
    return waitUntil([] { return true; });
  }
  FAIL("The question has no such answer.");
}

QImage Driver::picture(QWidget& widget) const {
  QApplication::processEvents();
  const QImage all = window->screen()->grabWindow(window->winId()).toImage();
  const double ratio = window->devicePixelRatioF();
  QImage part = all.copy({inWindow(widget, {}) * ratio, widget.size() * ratio});
  part.setDevicePixelRatio(ratio);
  return part.convertToFormat(QImage::Format_RGB32);
}

Patch patchOf(const QImage& picture, const std::function<bool(QRgb)>& test) {
  Patch patch;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (!test(picture.pixel(x, y))) continue;
      ++patch.count;
      patch.centre += QPointF(x + 0.5, y + 0.5);
    }
  }
  patch.centre /= std::max(patch.count, 1) * picture.devicePixelRatio();
  return patch;
}

bool isFrontPixel(QRgb pixel) {
  return qBlue(pixel) > qRed(pixel) + 30 && qGreen(pixel) > qRed(pixel) + 25;
}

}  // namespace isofront::test
