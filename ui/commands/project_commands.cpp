#include "ui/commands/project_commands.h"

#include <QClipboard>
#include <QDateTime>
#include <QFileInfo>
#include <QGuiApplication>

#include "core/document/saving.h"
#include "core/project/next_case.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/png_file.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

void saveScreenshot(Session& session, const QImage& picture, const std::filesystem::path& target) {
  startSaving(session, target, "the screenshot", [target, picture](const Progress&) {
    writePng(target, picture);
    return Warnings();
  });
}

void enableWithImage(Session& session, const QList<QAction*>& actions) {
  follow(actions.front(), {&session.document.scanChanged}, [&session, actions] {
    for (QAction* action : actions) action->setEnabled(session.document.isOpen());
  });
}

}  // namespace

void ProjectDialogs::open(ProjectRequest request) {
  request.locate = [this, request](const std::string& reason) {
    const auto retry = [this, request](const std::filesystem::path& image) {
      ProjectRequest located = request;
      located.image = image;
      open(located);
    };
    const auto choose = [this, request, retry] {
      askForFile(window_, "Find the Project's Image",
                 request.recovered ? "" : pathText(request.path.parent_path()), imageKinds(), retry);
    };
    askQuestion(window_, "Where is the project's image?", text(reason), {{"Find It…", choose}});
  };
  keeper.open(request);
}

void ProjectDialogs::save(const std::function<void()>& saved) {
  keeper.path().empty() ? saveAs(saved) : keeper.save(saved);
}

void ProjectDialogs::saveAs(const std::function<void()>& saved) {
  askForTarget(window_, "Save the Project", proposal({}), {{"Isofront project", {Project::kSuffix}}},
               [this, saved](const std::filesystem::path& target) { keeper.saveAs(target, saved); });
}

void ProjectDialogs::confirmDiscard(const std::function<void()>& proceed) {
  if (!keeper.hasUnsavedWork()) return proceed();
  const QString detail = !keeper.path().empty()
                             ? pathText(keeper.path().filename()) + " lacks your latest changes."
                         : session_.document.hasUnsavedLabels() ? "No file holds the labels as they are now."
                                                                : "No file holds the front.";
  // More may have been done while the project was being written.
  const auto saveFirst = [this, proceed] { save([this, proceed] { confirmDiscard(proceed); }); };
  askQuestion(window_, "Save your work first?", detail, {{"Save Project", saveFirst}, {"Discard", proceed}});
}

void ProjectDialogs::startAutosave(const std::filesystem::path& folder) {
  autosave_.emplace(session_, keeper, folder).findRecoveries([this](const std::vector<Recovery>& found) {
    offer(found);
  });
}

void ProjectDialogs::stopAutosave() {
  if (autosave_) autosave_->stop();
}

void ProjectDialogs::offer(const std::vector<Recovery>& recoveries) {
  if (recoveries.empty() || !autosave_) return;
  const Recovery& latest = recoveries.front();
  const auto recover = [this, &autosave = *autosave_, latest] {
    confirmDiscard([this, &autosave, latest] {
      open({.path = latest.file->path(), .recovered = true, .opened = [&autosave, latest] {
              autosave.adopt(latest);
            }});
    });
  };
  const auto showOlder = [this, recoveries] { offer({recoveries.begin() + 1, recoveries.end()}); };
  const auto discard = [&autosave = *autosave_, latest, showOlder] {
    autosave.discard(latest);
    showOlder();
  };
  std::vector<Answer> answers{{"Recover", recover}, {"Discard", discard}};
  const QDateTime when = QDateTime::fromSecsSinceEpoch(std::chrono::system_clock::to_time_t(latest.savedAt));
  QString detail = QString("Isofront ended with unsaved work on %1. It was kept on %2.")
                       .arg(latest.image.empty() ? "an image" : text(latest.image),
                            when.toString("d MMMM yyyy 'at' hh:mm"));
  if (recoveries.size() > 1) {
    detail += QString(" This is the latest of %1.").arg(recoveries.size());
    answers.push_back({"Show Older", showOlder});
  }
  askQuestion(window_, "Recover your work?",
              detail + " If you cancel, it is offered again at the next start.", answers);
}

QString ProjectDialogs::proposal(const QString& ending) const {
  if (!keeper.path().empty()) return pathText(keeper.path().parent_path() / keeper.path().stem()) + ending;
  return resultStem(*session_.document.scan()) + ending;
}

void addProjectCommands(Session& session, ProjectDialogs& projects, QMenu& menu) {
  const auto goOn = [&session, &projects](int places) {
    return [&session, &projects, places] {
      if (session.jobs.busy()) return;  // It may be opening a case, or saving this one.
      projects.confirmDiscard([&session, &projects, places] {
        openNextCase(session, projects.keeper, projects.recipes, places);
      });
    };
  };
  QList<QAction*> actions{
      addCommand(menu, {"nextCase", "Next Case", {}, {Qt::CTRL | Qt::Key_PageDown}}, goOn(1)),
      addCommand(menu, {"previousCase", "Previous Case", {}, {Qt::CTRL | Qt::Key_PageUp}}, goOn(-1))};
  menu.addSeparator();
  actions << addCommand(menu, {"saveProject", "Save Project", {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                        [&projects] { projects.save(); });
  actions << addCommand(menu, {"saveProjectAs", "Save Project As…"}, [&projects] { projects.saveAs(); });
  enableWithImage(session, actions);
}

void addRecipeCommands(Session& session, ProjectDialogs& projects, QMenu& menu) {
  QWidget* window = menu.parentWidget()->window();
  RecipeKeeper& recipes = projects.recipes;
  const std::vector<FileKind> kinds{{"Recipe", {".json"}}};
  QAction* save = addCommand(menu, {"saveRecipe", "Save as Recipe…"}, [=, &projects, &recipes] {
    askForTarget(window, "Save as Recipe", projects.proposal("_recipe"), kinds,
                 [&recipes](const std::filesystem::path& target) {
                   if (recipes.exists()) recipes.save(target);
                 });
  });
  QAction* copy = addCommand(
      menu, {"copyCommand", "Copy as Command", {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_C}}, [&recipes] {
        recipes.makeCommand(
            [](const std::string& command) { QGuiApplication::clipboard()->setText(text(command)); });
      });
  QAction* apply = addCommand(menu, {"applyRecipe", "Apply a Recipe…"}, [=, &projects, &recipes] {
    askForFile(window, "Apply a Recipe", QFileInfo(projects.proposal({})).path(), kinds,
               [&recipes](const std::filesystem::path& path) { recipes.apply(path); });
  });
  QAction* screenshot =
      addCommand(menu, {"screenshot", "Save Screenshot…", {}, {Qt::Key_F12}}, [=, &session, &projects] {
        const QImage picture = window->findChild<QWidget*>("views")->grab().toImage();
        askForTarget(window, "Save a Screenshot of the Views", projects.proposal("_screenshot"),
                     {{"PNG", {".png"}}}, [&session, picture](const std::filesystem::path& target) {
                       saveScreenshot(session, picture, target);
                     });
      });
  enableWithImage(session, {apply, screenshot});
  follow(save, {&recipes.changed}, [&recipes, save, copy] {
    for (QAction* action : {save, copy}) action->setEnabled(recipes.exists());
  });
}

}  // namespace isofront::ui
