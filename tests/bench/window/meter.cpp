#include "tests/bench/window/meter.h"

#include <fmt/format.h>

#include <QCursor>
#include <QThread>
#include <QTimer>
#include <algorithm>

#include "core/base/stopwatch.h"

namespace isofront::bench {

bool TimedApplication::notify(QObject* receiver, QEvent* event) {
  if (QThread::currentThread() != thread()) return Application::notify(receiver, event);
  const bool draws3d = event->type() == QEvent::Paint && receiver->objectName() == "vtk";
  const Stopwatch watch;
  ++depth_;
  const bool handled = Application::notify(receiver, event);
  if (draws3d) drawing_ += watch.seconds();
  if (--depth_ == 0) holds_.push_back(watch.seconds() - std::exchange(drawing_, 0));
  return handled;
}

void runUntil(const Session& session, const std::function<bool()>& done) {
  while (!done()) {
    if (!session.segmenter.problem().empty()) throw Error(session.segmenter.problem());
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

void idle(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
  loop.exec();
}

double timeToPicture(const Session& session, Signal<>& painted, const std::function<void()>& action) {
  bool done = false;
  const Connection watching = painted.connect([&] { done = true; });
  const Stopwatch watch;
  action();
  QApplication::sendPostedEvents();
  runUntil(session, [&] { return done; });
  QCursor::pos();  // A round trip to the display server.
  return watch.seconds();
}

void printRow(std::string_view name, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  fmt::print("| {} | {:.0f} | {:.0f} |\n", name, 1000 * seconds[seconds.size() / 2], 1000 * seconds.back());
  std::fflush(stdout);
}

}  // namespace isofront::bench
