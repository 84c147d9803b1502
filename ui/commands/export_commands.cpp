#include "ui/commands/export_commands.h"

#include <QDir>

#include "core/document/exporting.h"
#include "core/document/opening.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

using Writer = std::function<void(Session&, const std::filesystem::path&)>;

std::vector<FileKind> volumeKinds(const Session& session, bool wholeNumbers) {
  std::vector<FileKind> kinds{{"NIfTI", {".nii.gz", ".nii"}},
                              {"NRRD", {".nrrd"}},
                              {"MetaImage", {".mha"}},
                              {"TIFF", {".tif", ".tiff"}}};
  const Geometry& grid = session.document.geometry();
  if (grid.is2d() && wholeNumbers)
    kinds.insert(grid.orientationKnown ? kinds.end() : kinds.begin(), {"PNG", {".png"}});
  return kinds;
}

/// Proposes a name beside the image, or where the last export of this image went.
class TargetDialog {
 public:
  TargetDialog(Session& session, QWidget* window) : session_(session), window_(window) {}

  void ask(const QString& title, const QString& ending, const std::vector<FileKind>& kinds,
           const Writer& write) {
    const Scan& scan = *session_.document.scan();
    if (std::exchange(image_, scan.path) != scan.path) {
      folder_ = scan.path == demoImagePath() ? QDir::homePath() : pathText(scan.path.parent_path());
    }
    askForTarget(window_, title, folder_ + "/" + pathText(scan.name()) + "_" + ending, kinds,
                 [this, write](const std::filesystem::path& target) {
                   folder_ = pathText(target.parent_path());
                   write(session_, target);
                 });
  }

 private:
  Session& session_;
  QWidget* window_;
  std::filesystem::path image_;
  QString folder_;
};

QString subjectName(const Session& session) {
  return session.segmenter.setup().seeds.empty() ? text(session.document.currentLabel().style.name)
                                                 : "the Front";
}

}  // namespace

ExportCommands::ExportCommands(Session& session, QMenu& menu) {
  const auto target = std::make_shared<TargetDialog>(session, menu.parentWidget()->window());
  save = addCommand(menu,
                    {"save",
                     "Save Mask…",
                     "save",
                     {QKeySequence::Save},
                     "Save the front as a mask, or else the current label"},
                    [&session, target] {
                      target->ask("Save the Mask of " + subjectName(session), "mask",
                                  volumeKinds(session, true), saveMask);
                    });
  save->setIconText("Save mask");
  QAction* phi = addCommand(menu, {"exportPhi", "Export Level Set φ…"}, [&session, target] {
    target->ask("Export φ", "phi", volumeKinds(session, false), exportPhi);
  });
  exports = {phi};

  follow(&menu, {&session.segmenter.changed, &session.document.currentLabelChanged},
         [&session, mask = save, phi] {
           mask->setEnabled(hasSubject(session));
           phi->setEnabled(session.segmenter.front() != nullptr);
         });
}

}  // namespace isofront::ui
