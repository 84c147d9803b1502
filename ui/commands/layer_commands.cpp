#include "ui/commands/layer_commands.h"

#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {

void openLayerAsking(Session& session, QWidget* window, const std::filesystem::path& path,
                     const std::string& series) {
  openLayer(session, path, {.series = series},
            [&session, window, path](const std::vector<DicomSeries>& found) {
              askForSeries(window, found, [&session, window, path](const std::string& uid) {
                openLayerAsking(session, window, path, uid);
              });
            });
}

QMenu* addLayerMenu(Session& session, QMenu& menu) {
  QWidget* window = menu.parentWidget()->window();
  QMenu* add = menu.addMenu("Add Layer");
  add->setToolTipsVisible(true);
  const auto folder = [&session] { return pathText(session.document.scan()->path.parent_path()); };
  const auto open = [&session, window](const std::filesystem::path& path) {
    openLayerAsking(session, window, path);
  };
  addCommand(*add,
             {"addImageLayer",
              "Image…",
              {},
              {Qt::CTRL | Qt::SHIFT | Qt::Key_L},
              "Another image, placed by position"},
             [=] { askForFile(window, "Add a Layer", folder(), imageKinds(), open); });
  addCommand(*add, {"addFolderLayer", "DICOM Folder…"},
             [=] { askForFolder(window, "Add a Layer", folder(), open); });
  add->addSeparator();
  addCommand(*add, {"addSpeedLayer", "Speed", {}, {}, "Red where the front grows, blue where it shrinks"},
             [&session] { session.layers.addDerived(Layer::Kind::Speed); });
  addCommand(*add, {"addEdgeLayer", "Edges", {}, {}, "The edges that the edge model finds"},
             [&session] { session.layers.addDerived(Layer::Kind::Edges); });
  follow(add, {&session.document.scanChanged}, [&session, add] {
    add->setEnabled(session.document.isOpen());
    for (QAction* action : add->actions()) action->setEnabled(session.document.isOpen());
  });
  return add;
}

}  // namespace isofront::ui
