#pragma once

#include "core/document/tools/tool.h"

namespace isofront {

class Session;

/// The first click marks what to keep, and each further one cuts off a leak.
class LeakTool : public Tool {
 public:
  explicit LeakTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"leak", "Leak cutter",
            keep_ ? "Now click inside each leak. Shift+click marks another part to keep."
                  : "Click inside the part to keep, then inside the leak.",
            Task::Steering};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& /*pointer*/) override {}
  [[nodiscard]] Sketch sketch() const override;
  void edit(SketchKey key) override;
  [[nodiscard]] bool usesDoubleClick() const override { return keep_.has_value(); }

 private:
  Session& session_;
  std::optional<Index> keep_;
};

}  // namespace isofront
