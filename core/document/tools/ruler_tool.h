#pragma once

#include "core/document/tools/tool.h"

namespace isofront {

class Session;

class RulerTool : public Tool {
 public:
  explicit RulerTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"ruler", "Ruler",
            "Drag to measure a length. Drag an end to move it; Ctrl+click one to remove it."};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;

 private:
  Session& session_;
  std::optional<std::size_t> ruler_;  ///< One past the last, for a ruler that the drag will make.
  Point fixed_;                       ///< The end that stays.
};

}  // namespace isofront
