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
  /// Drops the sketch of the tool before.
  void pick(std::string_view name);

  void press(const Pointer& pointer);
  void drag(const Pointer& pointer);
  void release();
  /// Takes back the gesture, or else drops the sketch. Returns whether there was either.
  bool cancel();
  /// Takes back the last gesture, which has turned out to be the first half of a double click.
  void retractClick();
  void editSketch(SketchKey key);

  /// The values of tool_option.
  [[nodiscard]] const Parameters& options() const { return options_; }
  void setOptions(Parameters options);
  /// The physical radius of brushes.
  [[nodiscard]] double brushRadius() const;
  /// By this many sizes.
  void growBrush(int sizes);

  /// Runs a tool's action. An Error becomes a notice.
  void use(const std::function<void()>& action);

  Signal<> picked;
  Signal<> optionsChanged;
  Signal<> used;  ///< A gesture went on, or the sketch changed.

 private:
  Session& session_;
  std::vector<std::unique_ptr<Tool>> tools_;
  Tool* current_ = nullptr;
  bool inGesture_ = false;
  bool madeStep_ = false;  ///< Whether the latest step of the history is the latest gesture's.
  Parameters options_;
  std::vector<Connection> following_;
};

}  // namespace isofront
