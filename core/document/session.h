#pragma once

#include "core/document/document.h"
#include "core/document/filtering.h"
#include "core/document/jobs.h"
#include "core/document/layers.h"
#include "core/document/measuring.h"
#include "core/document/scene_state.h"
#include "core/document/segmenter.h"
#include "core/document/tools/toolbox.h"
#include "core/document/view_state.h"

namespace isofront {

/// A message for the user, in plain text.
struct Notice {
  enum class Level { Done, Warning, Failure };
  Level level = Level::Done;
  std::string text;
};

/// All that one window works on. One thread uses it, and no call blocks that thread. What spans several of
/// its parts is in opening.h, accepting.h and exporting.h.
class Session {
 public:
  explicit Session(const Dispatch& dispatcher, const DeviceOptions& device = {});

  /// Whether closing would lose labels, or a front that the user has made.
  [[nodiscard]] bool hasUnsavedWork() const;
  /// The files of the image, the map and the layers, which nothing may replace.
  [[nodiscard]] Paths inputFiles() const;
  /// Tells of a success, which warnings turn into a warning. Nothing is said if both are empty.
  void report(std::string done, const Warnings& warnings = {}) const;

  const Dispatch dispatch;
  Signal<Notice> noticed;
  Signal<> began;  ///< Another image is about to take the place of the open one and all its work.
  Document document;
  ViewState view;
  SceneState scene;
  ComputeWorker compute;
  Segmenter segmenter;
  Filtering filtering;
  Layers layers;
  Measuring measuring;
  Jobs jobs;
  Toolbox tools;
  /// The Segmenter::revision() whose front needs no saving.
  std::int64_t savedRevision = 0;

 private:
  std::vector<Connection> connections_;
};

}  // namespace isofront
