#pragma once

#include <optional>

#include "core/document/tools/tool.h"
#include "core/levelset/setup.h"

namespace isofront {

class Session;

/// Places, scribbles, moves and removes seeds. The crosshair follows, so that all views show the seed.
class SeedTool : public Tool {
 public:
  explicit SeedTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"seed", "Seeds",
            "Click or scribble inside a structure. Drag a seed to move it; Ctrl+click removes it."};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void cancel() override;

 private:
  enum class Gesture { None, Scribble, Move };
  [[nodiscard]] std::optional<std::size_t> seedUnder(const Pointer& pointer) const;
  void place(const Index& voxel);

  Session& session_;
  Setup before_;
  std::int64_t revisionBefore_ = 0;
  Gesture gesture_ = Gesture::None;
  std::size_t held_ = 0;
};

}  // namespace isofront
