#pragma once

#include "core/document/intensities.h"
#include "core/document/tools/tool.h"

namespace isofront {

class Session;

class CrosshairTool : public Tool {
 public:
  explicit CrosshairTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"crosshair", "Crosshair", "Click or drag to move the crosshair."};
  }
  void press(const Pointer& pointer) override { drag(pointer); }
  void drag(const Pointer& pointer) override;

 private:
  Session& session_;
};

class ContrastTool : public Tool {
 public:
  explicit ContrastTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"contrast", "Window and level", "Drag sideways for the window, up and down for the level.",
            Task::Viewing, 'W'};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void cancel() override;

 private:
  Session& session_;
  IntensityRange before_;
};

}  // namespace isofront
