#include "ui/editing/measure_commands.h"

#include <QDir>

#include "core/document/opening.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QString folderOfImage(const Session& session) {
  const std::filesystem::path& image = session.document.scan()->path;
  return image == demoImagePath() ? QDir::homePath() : pathText(image.parent_path());
}

}  // namespace

MeasureCommands::MeasureCommands(Session& session, QMenu& menu) {
  Measuring& measuring = session.measuring;
  QWidget* window = menu.parentWidget()->window();
  table = addCommand(menu, {"showMeasures", "Show Measures", "table", {Qt::Key_M}, "Measure the labels"},
                     [&measuring] { measuring.setShown(!measuring.shown()); });
  table->setCheckable(true);
  exportTable = addCommand(menu, {"exportMeasures", "Export Measures…"}, [&session, window] {
    askForTarget(window, "Export Measures", resultStem(*session.document.scan()) + "_measures",
                 {{"CSV", {".csv"}}},
                 [&session](const std::filesystem::path& path) { session.measuring.exportTable(path); });
  });
  exportTable->setIconText("Export CSV…");
  menu.addSeparator();
  QAction* withFile = addCommand(menu, {"compareWithFile", "Compare with a File…"}, [&session, window] {
    askForFile(window, "Choose the Reference Labels", folderOfImage(session), imageKinds(),
               [&session](const std::filesystem::path& path) { session.measuring.openReference(path); });
  });
  QAction* withPresent =
      addCommand(menu, {"compareWithPresent", "Compare with the Labels as They Are Now"}, [&session] {
        session.measuring.setReference(std::make_shared<Measuring::Reference>(
            Measuring::Reference{"the earlier labels", session.document.labels()}));
      });
  QAction* stop =
      addCommand(menu, {"stopComparing", "Stop Comparing"}, [&measuring] { measuring.setReference({}); });
  comparisons = {withFile, withPresent, stop};
  menu.addSeparator();
  QAction* rulers =
      addCommand(menu, {"removeRulers", "Remove All Rulers"}, [&measuring] { measuring.setRulers({}); });

  follow(&menu,
         {&measuring.changed, &measuring.rulersChanged, &session.document.labelsChanged,
          &session.document.scanChanged},
         [=, &session, commands = *this] {
           commands.table->setChecked(session.measuring.shown());
           for (QAction* action : {commands.table, withFile}) action->setEnabled(session.document.isOpen());
           for (QAction* action : {commands.exportTable, withPresent})
             action->setEnabled(session.document.hasLabelledVoxels());
           stop->setEnabled(session.measuring.reference() != nullptr);
           rulers->setEnabled(!session.measuring.rulers().empty());
         });
}

}  // namespace isofront::ui
