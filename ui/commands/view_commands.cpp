#include "ui/commands/view_commands.h"

#include <QApplication>
#include <QDesktopServices>
#include <QFileInfo>
#include <QMessageBox>
#include <QUrl>

#include "ui/common/listen.h"
#include "ui/common/theme.h"

namespace isofront::ui {
namespace {

QAction* addAppearanceSwitch(QMenu& menu, const Command& command, ViewState& view, bool Appearance::* field) {
  QAction* action =
      addCommand(menu, command, [&view, field] { view.set(field, !(view.appearance().*field)); });
  action->setCheckable(true);
  follow(action, {&view.appearanceChanged},
         [&view, field, action] { action->setChecked(view.appearance().*field); });
  return action;
}

void showHelpText(QWidget* parent, const QString& title, const QString& markup) {
  auto* dialog = new QMessageBox(QMessageBox::NoIcon, title, markup, QMessageBox::Close, parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

void openManual(QWidget* window) {
  const QFileInfo page(QApplication::applicationDirPath() + "/../share/doc/isofront/docs/guide.md");
  const QString path = page.absoluteFilePath();
  if (!page.exists() || !QDesktopServices::openUrl(QUrl::fromLocalFile(path)))
    showHelpText(window, "Manual",
                 "<p>The manual could not be opened. Its place is " + path.toHtmlEscaped() + "</p>");
}

QString mouseHelp() {
  const std::pair<const char*, const char*> rows[] = {
      {"Left button", "Use the tool; turn the 3D view"},
      {"Shift+click", "Place an outside seed"},
      {"Ctrl+click", "Remove a seed, a ruler or the box; erase with any brush"},
      {"Return, Backspace", "Finish an outline; remove its last corner"},
      {"Right drag", "Zoom"},
      {"Middle drag", "Pan"},
      {"Wheel", "Change the slice; with Ctrl, zoom"},
      {"Double click", "Maximise a view, and back"},
      {"Click in 3D", "Move the crosshair to the surface"},
      {"Arrows, Page Up, Page Down", "Move the crosshair; with Shift, by five"},
      {"Escape", "Cancel a drag, an outline or a job; pause"}};
  QString table = "<table cellpadding=4>";
  for (const auto& [input, effect] : rows)
    table += QString("<tr><td><b>%1</b></td><td>%2</td></tr>").arg(input, effect);
  return table + "</table><p>The menus show the other keys.</p>";
}

}  // namespace

ViewCommands::ViewCommands(Session& session, QMenu& menu) {
  ViewState& view = session.view;
  const auto fade = [&view](double change) {
    view.set(&Appearance::overlayOpacity, view.appearance().overlayOpacity + change);
  };
  const auto zoom = [&view](double factor) { view.zoomBy(factor, toContinuous(view.crosshair())); };
  addCommand(menu, {"zoomIn", "Zoom In", {}, {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}},
             [zoom] { zoom(1.25); });
  addCommand(menu, {"zoomOut", "Zoom Out", {}, {Qt::CTRL | Qt::Key_Minus}}, [zoom] { zoom(0.8); });
  addCommand(menu, {"fit", "Zoom to Fit", {}, {Qt::CTRL | Qt::Key_F}}, [&view] { view.fit(); });
  addCommand(menu, {"centre", "Centre on the Crosshair", {}, {Qt::Key_C}},
             [&view] { view.panTo(toContinuous(view.crosshair())); });
  menu.addSeparator();
  overlays = addAppearanceSwitch(
      menu, {"overlays", "Show Overlay", "overlay", {Qt::Key_S}, "Show or hide the overlay"}, view,
      &Appearance::overlaysVisible);
  addCommand(menu, {"fainter", "Fainter Overlay", {}, {Qt::Key_A}}, [fade] { fade(-0.05); });
  addCommand(menu, {"stronger", "Stronger Overlay", {}, {Qt::Key_D}}, [fade] { fade(0.05); });
  addAppearanceSwitch(menu, {"tint", "Tint Where the Front Can Grow", {}, {Qt::Key_T}}, view,
                      &Appearance::tinted);
  menu.addSeparator();
  addCommand(menu, {"stretch", "Automatic Contrast", {}, {Qt::CTRL | Qt::Key_J}}, [&session] {
    session.view.set(&Appearance::window, session.document.scan()->intensities.stretch());
  });
  addAppearanceSwitch(menu, {"interpolate", "Interpolate Voxels", {}, {Qt::Key_I}}, view,
                      &Appearance::interpolated);

  follow(&menu, {&session.document.scanChanged}, [&session, &menu] {
    for (QAction* action : menu.actions()) action->setEnabled(session.document.isOpen());
  });
}

void addHelpCommands(QMenu& menu) {
  QWidget* window = menu.parentWidget()->window();
  addCommand(menu, {"manual", "Manual"}, [window] { openManual(window); });
  addCommand(menu, {"mouseHelp", "Mouse and Keys", {}, {Qt::Key_F1}},
             [window] { showHelpText(window, "Mouse and Keys", mouseHelp()); });
  addCommand(menu, {"about", "About Isofront"}, [window] {
    showHelpText(window, "About",
                 "<h3>Isofront " + QApplication::applicationVersion() +
                     "</h3><p>Level-set segmentation of 2D and 3D images on OpenCL.</p>"
                     "<p>It is for research, and is not a medical device.</p>"
                     "<p>The demo MRI is Colin27 (Holmes et al., McConnell Brain Imaging Centre).</p>");
  });
}

}  // namespace isofront::ui
