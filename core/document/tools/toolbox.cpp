#include "core/document/tools/toolbox.h"

#include <algorithm>
#include <utility>

#include "core/document/tools/limit_tools.h"
#include "core/document/tools/seed_tool.h"
#include "core/document/tools/view_tools.h"

namespace isofront {

Toolbox::Toolbox(Session& session) {
  tools_.push_back(std::make_unique<CrosshairTool>(session));
  tools_.push_back(std::make_unique<SeedTool>(session));
  tools_.push_back(std::make_unique<BarrierTool>(session));
  tools_.push_back(std::make_unique<BoxTool>(session));
  tools_.push_back(std::make_unique<ContrastTool>(session));
  pick("seed");
}

void Toolbox::pick(std::string_view name) {
  release();
  for (const auto& tool : tools_) {
    if (tool->description().name == name) current_ = tool.get();
  }
  picked();
}

void Toolbox::growBrush(int voxels) {
  constexpr int kLargestBrush = 40;
  brushVoxels_ = std::clamp(brushVoxels_ + voxels, 1, kLargestBrush);
  picked();
}

void Toolbox::press(const Pointer& pointer) {
  release();
  inGesture_ = true;
  current_->press(pointer);
}

void Toolbox::drag(const Pointer& pointer) {
  if (inGesture_) current_->drag(pointer);
}

void Toolbox::release() {
  if (std::exchange(inGesture_, false)) current_->release();
}

bool Toolbox::cancel() {
  if (!std::exchange(inGesture_, false)) return false;
  current_->cancel();
  return true;
}

}  // namespace isofront
