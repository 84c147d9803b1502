#pragma once

#include <filesystem>

#include "ui/commands/command.h"

namespace isofront::ui {

/// The part of the File menu that brings data in. Whatever replaces the image asks about unsaved work first.
class OpenCommands {
 public:
  OpenCommands(Session& session, QMenu& menu);

  /// The first is the image, and any others hold labels for it.
  void open(const Paths& paths);
  /// Like open(), but with an image on show it asks whether they are its labels.
  void drop(const Paths& paths);
  /// Calls `proceed` at once if nothing would be lost, and else if the user agrees.
  void confirmDiscard(const std::function<void()>& proceed);

  /// The images that were opened last, the latest first.
  static QStringList recentFiles();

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
