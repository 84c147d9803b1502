#include "ui/commands/open_commands.h"

#include <QFileInfo>
#include <QSettings>

#include "core/document/importing.h"
#include "core/document/opening.h"
#include "ui/commands/file_dialogs.h"
#include "ui/commands/layer_commands.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

constexpr const char* kRecentKey = "recentFiles";

std::vector<FileKind> importKinds() {
  return {
      {"All files", {}},
      {"Label maps and masks", {".nii", ".nii.gz", ".nrrd", ".mha", ".mhd", ".mgz", ".png", ".tif", ".tiff"}},
      {"DICOM SEG and RTSTRUCT", {".dcm"}},
      {"Label tables", {".label", ".txt", ".ctbl"}}};
}

void rememberRecent(const QString& path) {
  constexpr qsizetype kMostRecent = 8;
  QStringList recent = OpenCommands::recentFiles();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue(kRecentKey, recent.mid(0, kMostRecent));
}

}  // namespace

OpenCommands::OpenCommands(Session& session, QMenu& menu)
    : projects(session, menu.parentWidget()->window()),
      session_(session),
      window_(menu.parentWidget()->window()) {
  const auto openOne = [this](const std::filesystem::path& path) { open({path}); };
  openFile = addCommand(
      menu,
      {"open", "Open Image…", "open", {QKeySequence::Open}, "Open an image, or any file of a DICOM series"},
      [this, openOne] { askForFile(window_, "Open Image", startFolder(), imageKinds(), openOne); });
  openFolder =
      addCommand(menu, {"openFolder", "Open DICOM Folder…", "series", {Qt::CTRL | Qt::SHIFT | Qt::Key_O}},
                 [this, openOne] { askForFolder(window_, "Open DICOM Folder", startFolder(), openOne); });
  addCommand(menu, {"openProject", "Open Project…"}, [this, openOne] {
    askForFile(window_, "Open Project", startFolder(), {{"Isofront projects", {Project::kSuffix}}}, openOne);
  });
  listen(&menu, projects.keeper.changed, [this] {
    if (!projects.keeper.path().empty()) rememberRecent(pathText(projects.keeper.path()));
  });
  QMenu* recent = menu.addMenu("Open Recent");
  QObject::connect(&menu, &QMenu::aboutToShow, recent, [this, recent] { listRecent(*recent); });
  demo = addCommand(menu, {"demo", "Open the Demo", "demo", {}, "A head MRI with a seed in the white matter"},
                    [this] { projects.confirmDiscard([this] { openDemo(session_); }); });
  menu.addSeparator();
  importLabelFile =
      addCommand(menu,
                 {"importLabels",
                  "Import Labels…",
                  "import",
                  {Qt::CTRL | Qt::Key_I},
                  "Import labels, or a table of their names"},
                 [this] {
                   askForFile(window_, "Import Labels", startFolder(), importKinds(),
                              [this](const std::filesystem::path& path) { importLabels(session_, path); });
                 });
  follow(&menu, {&session.document.scanChanged},
         [this] { importLabelFile->setEnabled(session_.document.isOpen()); });
}

void OpenCommands::open(const Paths& paths) {
  if (!paths.empty()) projects.confirmDiscard([this, paths] { openSeries(paths, {}); });
}

void OpenCommands::openSeries(const Paths& paths, const std::string& series) {
  const auto choose = [this, paths](const std::vector<DicomSeries>& found) {
    askForSeries(window_, found, [this, paths](const std::string& uid) { openSeries(paths, uid); });
  };
  const auto opened = [this, paths] {
    if (projects.keeper.path().empty()) rememberRecent(pathText(session_.document.scan()->path));
    for (const std::filesystem::path& path : std::span(paths).subspan(1))
      importLabels(session_, path, [this, path] { openLayerAsking(session_, window_, path); });
  };
  if (isProjectFile(paths.front())) return projects.open({.path = paths.front(), .opened = opened});
  openImage(session_, {paths.front(), {.series = series}, choose, opened});
}

void OpenCommands::drop(const Paths& paths) {
  if (paths.empty() || !session_.document.isOpen() || isProjectFile(paths.front())) return open(paths);
  const auto importAll = [this, paths] {
    for (const auto& path : paths) importLabels(session_, path);
  };
  const auto layAll = [this, paths] {
    for (const auto& path : paths) openLayerAsking(session_, window_, path);
  };
  askQuestion(window_, "What does this file hold?", pathText(paths.front().filename()),
              {{"Labels for This Image", importAll},
               {"A Layer over It", layAll},
               {"Another Image", [this, paths] { open(paths); }}});
}

QStringList OpenCommands::recentFiles() {
  return QSettings().value(kRecentKey).toStringList();
}

void OpenCommands::listRecent(QMenu& recent) {
  recent.clear();
  for (const QString& path : recentFiles()) {
    recent.addAction(captionText(path), &recent, [this, path] { open({toPath(path)}); });
  }
  if (!recent.isEmpty()) {
    recent.addSeparator();
    recent.addAction("Clear the List", &recent, [] { QSettings().remove(kRecentKey); });
  }
  recent.setEnabled(!recent.isEmpty());
}

QString OpenCommands::startFolder() const {
  const QString last =
      session_.document.isOpen() ? pathText(session_.document.scan()->path) : recentFiles().value(0);
  return last.isEmpty() || last == pathText(demoImagePath()) ? QString() : QFileInfo(last).path();
}

}  // namespace isofront::ui
