#pragma once

#include <QApplication>

namespace isofront::ui {

/// Qt, set up for the window: OpenGL, the theme, and keys that belong to a field while it is typed in.
class Application : public QApplication {
 public:
  Application(int& count, char** arguments);

  bool notify(QObject* receiver, QEvent* event) override;
};

}  // namespace isofront::ui
