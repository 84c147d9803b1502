#pragma once

#include <filesystem>

#include "ui/commands/project_commands.h"

namespace isofront::ui {

/// The part of the File menu that brings data in. Whatever replaces the image asks about unsaved work first.
class OpenCommands {
 public:
  OpenCommands(Session& session, QMenu& menu);

  /// The first is a project or an image, and any others hold labels for it.
  void open(const Paths& paths);
  /// Like open(), but with an image on show it asks whether they are its labels.
  void drop(const Paths& paths);

  /// The images and projects that were opened last, the latest first.
  static QStringList recentFiles();

  ProjectDialogs projects;
  QAction* openFile;
  QAction* openFolder;
  QAction* demo;
  QAction* importLabelFile;

 private:
  void openSeries(const Paths& paths, const std::string& series);
  void listRecent(QMenu& recent);
  [[nodiscard]] QString startFolder() const;

  Session& session_;
  QWidget* window_;
};

}  // namespace isofront::ui
