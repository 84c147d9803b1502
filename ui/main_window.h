#pragma once

#include <QMainWindow>
#include <filesystem>

#include "core/document/session.h"

namespace isofront::ui {

struct Commands;

/// One session with its menus and pages. Needs an Application.
class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(const DeviceOptions& device = {});
  ~MainWindow() override;

  [[nodiscard]] Session& session() { return session_; }
  /// The first is a project or an image, and any others hold labels for it.
  void open(const Paths& paths);
  /// Also offers what killed processes left in the folder. Empty for the usual one.
  void startAutosave(const std::filesystem::path& folder = {});

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  Session session_;
  std::unique_ptr<Commands> commands_;
  bool discarding_ = false;  ///< The user has agreed to lose unsaved work.
  Connection closeWhenDone_;
};

}  // namespace isofront::ui
