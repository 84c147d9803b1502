#pragma once

#include <optional>

#include "core/document/tools/tool.h"

namespace isofront {

class Session;

/// Paints voxels that the front cannot enter, with a ball. It is never thinner than a voxel, so a wall has no
/// gaps.
class BarrierTool : public Tool {
 public:
  explicit BarrierTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"barrier", "Barrier brush",
            "Paint where the front must not go. Ctrl erases; + and − size the brush.", Task::Steering};
  }
  [[nodiscard]] ParameterList options() const override;
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  [[nodiscard]] double brushRadius() const override;

 private:
  Session& session_;
  ContinuousIndex last_;
  bool erasing_ = false;
};

/// Draws the working box, two axes at a time, and moves its sides.
class BoxTool : public Tool {
 public:
  explicit BoxTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"box", "Working box",
            "Drag a box to keep the front in, or drag its sides. Ctrl+click removes it.", Task::Steering};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;

 private:
  [[nodiscard]] bool holding() const { return anchors_[0] || anchors_[1] || anchors_[2]; }
  void holdSides(const Pointer& pointer, const Region& box);

  Session& session_;
  std::optional<Region> before_;
  /// For each axis that the drag changes, the boundary between voxels that stays where it is.
  std::array<std::optional<std::int64_t>, 3> anchors_;
};

}  // namespace isofront
