#pragma once

#include "core/project/autosave.h"
#include "core/project/recipes.h"
#include "ui/commands/command.h"

namespace isofront::ui {

/// The dialogs round a project file: opening, saving, the question about unsaved work, and recovery.
class ProjectDialogs {
 public:
  ProjectDialogs(Session& session, QWidget* window)
      : keeper(session), recipes(session), session_(session), window_(window) {}

  /// Asks where the image is, if that has moved.
  void open(ProjectRequest request);
  /// Asks for a name the first time.
  void save(const std::function<void()>& saved = {});
  void saveAs(const std::function<void()>& saved = {});
  /// Calls `proceed` at once if nothing would be lost, and else once the user has saved or agreed.
  void confirmDiscard(const std::function<void()>& proceed);

  /// Begins to autosave into the folder, and offers what killed processes left there.
  void startAutosave(const std::filesystem::path& folder);
  /// For when the window closes by the user's will.
  void stopAutosave();

  /// A path without a suffix, beside the project or else the image, that ends in `ending`.
  [[nodiscard]] QString proposal(const QString& ending) const;

  Keeper keeper;
  RecipeKeeper recipes;

 private:
  void offer(const std::vector<Recovery>& recoveries);

  Session& session_;
  QWidget* window_;
  std::optional<Autosave> autosave_;
};

/// Saving the project, and going from case to case.
void addProjectCommands(Session& session, ProjectDialogs& projects, QMenu& menu);
/// Saving, copying and applying recipes, and screenshots.
void addRecipeCommands(Session& session, ProjectDialogs& projects, QMenu& menu);

}  // namespace isofront::ui
