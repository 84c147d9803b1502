#pragma once

#include <QImage>

#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "ui/main_window.h"
#include "ui/slices/slice_view.h"
#include "ui/surface/surface_view.h"

namespace isofront::test {

/// A window of 1366 × 736, and a user at it. Events enter where the display server's do, so they pass through
/// hit testing, focus and shortcuts.
class Driver {
 public:
  Driver();

  /// Handles events until `done`. Fails the test if that takes minutes.
  static void waitUntil(const std::function<bool()>& done);
  /// Until jobs, solver and previews are idle.
  void settle();
  /// Also until the 3D view is complete.
  void settleSurface();
  /// Writes the image to the scratch folder and opens it.
  void open(const Image& image, const std::string& name = "image.nii.gz");

  /// The visible widget of that name.
  template <class Widget = QWidget>
  [[nodiscard]] Widget& find(const QString& name) const {
    return dynamic_cast<Widget&>(findVisible(name));
  }
  [[nodiscard]] ui::SliceView& slice(int number) const {
    return find<ui::SliceView>(QString("slice%1").arg(number));
  }
  [[nodiscard]] ui::SurfaceView& surface() const { return find<ui::SurfaceView>("surface"); }
  /// Scrolls a panel until the widget of that name is in sight.
  [[nodiscard]] QWidget& reveal(const QString& name) const;
  [[nodiscard]] QPoint placeOf(int view, const Index& voxel) const;
  [[nodiscard]] std::string textOf(const QString& label) const;
  /// Waits for a modal dialog.
  static QWidget& dialog();

  static void click(QWidget& widget, std::optional<QPoint> place = {}, Qt::KeyboardModifiers modifiers = {});
  static void doubleClick(QWidget& widget, const QPoint& place);
  static void drag(QWidget& widget, Qt::MouseButton button, const QPoint& from, const QPoint& to,
                   Qt::KeyboardModifiers modifiers = {});
  static void wheel(QWidget& widget, int notches);
  /// To the modal dialog, or else the window.
  void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  /// Replaces the text in focus, and presses Return.
  void enter(const std::string& words);
  /// Types into the field of a parameter.
  void setParameter(const QString& name, const std::string& value);
  /// Opens a menu of the menu bar and clicks the action of that name.
  void choose(const QString& action);
  /// The same with the menu of a button.
  void chooseFrom(const QString& button, const QString& action);
  /// Clicks the tab with that caption.
  void showTask(const QString& caption);
  /// Types a path into the file dialog that is open, and waits for what follows.
  void chooseFile(const std::filesystem::path& path);
  /// Clicks the button with that caption in the question that is open.
  static void answer(const QString& caption);

  /// What the display server shows of a widget, in device pixels.
  [[nodiscard]] QImage picture(QWidget& widget) const;

  ScratchFolder folder;
  std::unique_ptr<ui::MainWindow> window;
  Session& session;

 private:
  [[nodiscard]] QWidget& findVisible(const QString& name) const;
};

/// The pixels that pass a test: how many, and their mean position in logical pixels.
struct Patch {
  int count = 0;
  QPointF centre;
};
Patch patchOf(const QImage& picture, const std::function<bool(QRgb)>& test);
/// Tinted in the front's colour.
bool isFrontPixel(QRgb pixel);

}  // namespace isofront::test
