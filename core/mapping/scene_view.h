#pragma once

#include "core/document/session.h"
#include "core/io/geo/ground.h"

namespace isofront {

/// What the views show of the open scene beyond its image: where it lies, and where that image is an
/// overview, the finer pixels of the part in sight. Files are read on a thread of its own, so no call waits.
class SceneView : public std::enable_shared_from_this<SceneView> {
 public:
  /// In dB, for a window of the scene that the overview covers.
  struct Detail {
    Region window;
    std::int64_t step = 1;
    Image image;
  };

  /// The session must outlive it. Call refresh() whenever the scan has changed.
  explicit SceneView(Session& session) : session_(session) {}
  void refresh();

  /// Of the scene's own pixels, of which there are step() × step() in each of the image's. Null until it is
  /// known, and where the scene is not georeferenced.
  [[nodiscard]] const std::shared_ptr<const Ground>& ground() const { return ground_; }
  [[nodiscard]] std::int64_t step() const;
  [[nodiscard]] std::optional<double> looks() const { return looks_; }

  /// Says which of the image's pixels a view shows, and how many of the screen's each of them spans.
  void look(const Region& visible, double magnification);
  /// Its image is empty where the overview is enough.
  [[nodiscard]] const Detail& detail() const { return detail_; }
  [[nodiscard]] bool busy() const { return answered_ != asked_; }

  /// Opens the part in sight as the image, so that seeds and labels have the scene's own pixels. This
  /// discards labels without asking.
  void openVisiblePart();
  /// Likewise all of the scene again.
  void openWhole();

  Signal<> changed;

 private:
  /// Runs `work` on the thread, and then what it returns on the session's, unless the scan has changed.
  void post(const std::string& lane, std::function<std::function<void(SceneView&)>()> work);
  void openWindow(const std::optional<Region>& window);

  Session& session_;
  std::shared_ptr<const Ground> ground_;
  std::optional<double> looks_;
  Region visible_;
  Detail wanted_;
  Detail detail_;
  std::int64_t asked_ = 0;
  std::int64_t answered_ = 0;
  Worker worker_;
};

}  // namespace isofront
