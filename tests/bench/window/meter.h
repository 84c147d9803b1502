#pragma once

#include <vector>

#include "core/document/session.h"
#include "ui/common/application.h"

namespace isofront::bench {

/// Times how long each event holds the GUI thread, less the software drawing of the 3D view.
class TimedApplication : public ui::Application {
 public:
  using Application::Application;

  bool notify(QObject* receiver, QEvent* event) override;
  /// The seconds of each event since the last call.
  std::vector<double> takeHolds() { return std::exchange(holds_, {}); }

 private:
  int depth_ = 0;
  double drawing_ = 0;
  std::vector<double> holds_;
};

/// Handles events until `done`. Throws if the solver has a problem.
void runUntil(const Session& session, const std::function<bool()>& done);
/// Handles events for a while.
void idle(int milliseconds);
/// Seconds from the start of `action` until `painted` has fired and the display server holds the picture.
double timeToPicture(const Session& session, Signal<>& painted, const std::function<void()>& action);

/// The median and the longest.
void printRow(std::string_view name, std::vector<double> seconds);

}  // namespace isofront::bench
