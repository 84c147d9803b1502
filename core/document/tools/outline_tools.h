#pragma once

#include "core/document/tools/tool.h"

namespace isofront {

class Session;

/// Draws an outline in one view: a click adds a corner, a drag draws freely or moves a corner. It is finished
/// at its first corner or by a double click, on the slice that the view then shows.
class OutlineTool : public Tool {
 public:
  explicit OutlineTool(Session& session) : session_(session) {}

  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void release() override;
  void cancel() override { sketch_ = before_; }
  [[nodiscard]] Sketch sketch() const override { return sketch_; }
  void edit(SketchKey key) override;
  [[nodiscard]] bool usesDoubleClick() const override { return !sketch_.points.empty(); }

 protected:
  /// `inverted` if Ctrl was held at the first corner.
  virtual void apply(int axis, const std::vector<ContinuousIndex>& corners, bool inverted) = 0;

  Session& session_;

 private:
  [[nodiscard]] double pixelsTo(const Pointer& pointer, const Point& corner) const;

  Sketch sketch_;
  Sketch before_;
  std::optional<std::size_t> held_;
  bool closing_ = false;
  bool inverted_ = false;
};

class PolygonTool : public OutlineTool {
 public:
  using OutlineTool::OutlineTool;

  [[nodiscard]] Description description() const override {
    return {"polygon", "Polygon", "Click corners or draw; Return fills. Begin with Ctrl to erase.",
            Task::Painting};
  }

 protected:
  void apply(int axis, const std::vector<ContinuousIndex>& corners, bool inverted) override;
};

/// Cuts through every slice of a slice view, or along the line of sight of the 3D view.
class ScissorsTool : public OutlineTool {
 public:
  using OutlineTool::OutlineTool;

  [[nodiscard]] Description description() const override {
    return {"scissors", "Scissors", "Draw round a part of the current label, in any view, to cut through it.",
            Task::Painting};
  }
  [[nodiscard]] ParameterList options() const override;
  void take(bool inHand) override;

 protected:
  void apply(int axis, const std::vector<ContinuousIndex>& corners, bool inverted) override;
};

}  // namespace isofront
