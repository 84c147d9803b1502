#include "ui/commands/export_commands.h"

#include <QFileInfo>

#include "core/document/exporting.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/surface.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

using Writer = std::function<void(Session&, const std::filesystem::path&)>;

std::vector<FileKind> volumeKinds(const Session& session, bool wholeNumbers) {
  if (const auto& scene = session.document.scan()->source.scene; scene && !scene->info.format.empty()) {
    std::vector<FileKind> kinds{{"GeoTIFF", {".tif", ".tiff"}}, {"NRRD", {".nrrd"}}};
    if (wholeNumbers && session.document.geometry().is2d())
      kinds.insert(kinds.begin() + 1,
                   {{"GeoPackage", {".gpkg"}}, {"GeoJSON", {".geojson"}}, {"PNG", {".png"}}});
    return kinds;
  }
  std::vector<FileKind> kinds{{"NIfTI", {".nii.gz", ".nii"}},
                              {"NRRD", {".nrrd"}},
                              {"MetaImage", {".mha"}},
                              {"TIFF", {".tif", ".tiff"}}};
  const Geometry& grid = session.document.geometry();
  if (grid.is2d() && wholeNumbers)
    kinds.insert(grid.orientationKnown ? kinds.end() : kinds.begin(), {"PNG", {".png"}});
  return kinds;
}

std::vector<FileKind> labelKinds(const Session& session) {
  std::vector<FileKind> kinds = volumeKinds(session, true);
  for (FileKind& kind : kinds) kind.name += " label map";
  kinds.insert(kinds.begin() + 1, {"Slicer segmentation, with names and overlap", {".seg.nrrd"}});
  if (session.document.scan()->source.dicom) kinds.insert(kinds.begin() + 2, {"DICOM SEG", {".dcm"}});
  return kinds;
}

/// Only those that act on the subject.
ParameterList surfaceParameters(const Session& session) {
  ParameterList list{&mesh_setting::kDecimate};
  if (session.document.geometry().orientationKnown) list.push_back(&mesh_setting::kSpace);
  if (!session.segmenter.seeded()) list.push_back(&mesh_setting::kNoSmoothing);
  return list;
}

/// Proposes a name beside the image, or where the last export of this image went.
class TargetDialog {
 public:
  TargetDialog(Session& session, QWidget* window) : session_(session), window_(window) {}

  void ask(const QString& title, const QString& ending, const std::vector<FileKind>& kinds,
           const Writer& write) {
    const Scan& scan = *session_.document.scan();
    const QFileInfo stem(resultStem(scan));
    if (std::exchange(image_, scan.path) != scan.path) folder_ = stem.path();
    askForTarget(window_, title, folder_ + "/" + stem.fileName() + "_" + ending, kinds,
                 [this, write](const std::filesystem::path& target) {
                   folder_ = pathText(target.parent_path());
                   write(session_, target);
                 });
  }

  void askForSurface(const QString& title) {
    const auto chosen = [this, title](const Parameters& settings) {
      surfaceSettings_ = settings;
      ask(title, "surface",
          {{"STL", {".stl"}}, {"PLY", {".ply"}}, {"Wavefront OBJ", {".obj"}}, {"VTK", {".vtp"}}},
          [settings](Session& session, const std::filesystem::path& path) {
            exportSurface(session, path, settings);
          });
    };
    askForParameters(window_, title, session_.document, surfaceParameters(session_), surfaceSettings_,
                     chosen);
  }

 private:
  Session& session_;
  QWidget* window_;
  std::filesystem::path image_;
  QString folder_;
  Parameters surfaceSettings_;
};

QString subjectName(const Session& session) {
  return !session.segmenter.seeded() ? text(session.document.currentLabel().style.name) : "the Front";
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
  save->setIconText(" Save mask");
  QAction* labels = addCommand(
      menu, {"exportLabels", "Export Labels…", {}, {Qt::CTRL | Qt::Key_E}},
      [&session, target] { target->ask("Export Labels", "labels", labelKinds(session), exportLabels); });
  QAction* table = addCommand(menu, {"exportTable", "Export Label Table…"}, [target] {
    target->ask("Export Label Table", "labels", {{"ITK-SNAP", {".label", ".txt"}}, {"Slicer", {".ctbl"}}},
                exportLabelTable);
  });
  QAction* surface = addCommand(menu, {"exportSurface", "Export Surface…"}, [&session, target] {
    target->askForSurface("Export the Surface of " + subjectName(session));
  });
  QAction* phi = addCommand(menu, {"exportPhi", "Export Level Set φ…"}, [&session, target] {
    target->ask("Export φ", "phi", volumeKinds(session, false), exportPhi);
  });
  filtered = addCommand(menu, {"exportFiltered", "Export Filtered Image…"}, [&session, target] {
    target->ask("Export the Filtered Image", "filtered", volumeKinds(session, false), exportFiltered);
  });
  filtered->setIconText("Export…");
  exports = {labels, table, surface, phi, filtered};
  follow(&menu, {&session.filtering.changed},
         [&session, action = filtered] { action->setEnabled(!session.filtering.chain().empty()); });

  follow(&menu,
         {&session.segmenter.changed, &session.document.labelsChanged, &session.document.currentLabelChanged},
         [&session, mask = save, labels, table, surface, phi] {
           for (QAction* action : {mask, surface}) action->setEnabled(hasSubject(session));
           labels->setEnabled(session.document.hasLabelledVoxels());
           table->setEnabled(session.document.isOpen());
           phi->setEnabled(session.segmenter.front() != nullptr);
         });
}

}  // namespace isofront::ui
