#pragma once

#include <memory>
#include <vector>

#include "core/document/signal.h"
#include "core/document/tools/tool.h"

namespace isofront {

class Session;

/// The tools, one of them in hand. It passes gestures on whole: a tool never gets a drag without its press.
class Toolbox {
 public:
  explicit Toolbox(Session& session);

  /// In the order of their digit keys.
  [[nodiscard]] const std::vector<std::unique_ptr<Tool>>& tools() const { return tools_; }
  [[nodiscard]] Tool& current() const { return *current_; }
  void pick(std::string_view name);

  void press(const Pointer& pointer);
  void drag(const Pointer& pointer);
  void release();
  /// Returns whether there was a gesture to cancel.
  bool cancel();
  /// Takes back the last gesture, which has turned out to be the first half of a double click.
  void retractClick() { current_->cancel(); }

  /// The radius of brushes, in the finest voxels.
  [[nodiscard]] int brushVoxels() const { return brushVoxels_; }
  void growBrush(int voxels);

  Signal<> picked;  ///< Another tool, or another size of brush.

 private:
  std::vector<std::unique_ptr<Tool>> tools_;
  Tool* current_ = nullptr;
  bool inGesture_ = false;
  int brushVoxels_ = 3;
};

}  // namespace isofront
