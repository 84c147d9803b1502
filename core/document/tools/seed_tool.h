#pragma once

#include <optional>

#include "core/document/tools/tool.h"
#include "core/levelset/setup.h"

namespace isofront {

class Session;

/// Places, scribbles, moves and removes seeds, inside and outside. The crosshair follows, so that all views
/// show the seed.
class SeedTool : public Tool {
 public:
  explicit SeedTool(Session& session) : session_(session) {}

  [[nodiscard]] Description description() const override {
    return {"seed", "Seeds",
            "Click inside a structure, Shift+click outside. Drag moves a seed; Ctrl+click removes it.",
            Task::Steering};
  }
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;

 private:
  enum class Gesture { None, Scribble, Move };
  using SeedList = std::vector<Seed> Setup::*;
  [[nodiscard]] std::optional<std::size_t> seedUnder(const Pointer& pointer, SeedList list) const;
  void place(const Index& voxel);

  Session& session_;
  Gesture gesture_ = Gesture::None;
  SeedList list_ = &Setup::seeds;  ///< Which kind the gesture acts on.
  std::size_t held_ = 0;
  int front_ = 0;  ///< The seeds of one scribble make one of the competing fronts.
};

}  // namespace isofront
