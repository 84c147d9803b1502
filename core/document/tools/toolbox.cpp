#include "core/document/tools/toolbox.h"

#include <algorithm>
#include <utility>

#include "core/document/session.h"
#include "core/document/tools/brush_tools.h"
#include "core/document/tools/leak_tool.h"
#include "core/document/tools/limit_tools.h"
#include "core/document/tools/options.h"
#include "core/document/tools/outline_tools.h"
#include "core/document/tools/ruler_tool.h"
#include "core/document/tools/seed_tool.h"
#include "core/document/tools/view_tools.h"

namespace isofront {

Toolbox::Toolbox(Session& session) : session_(session) {
  tools_.push_back(std::make_unique<CrosshairTool>(session));
  tools_.push_back(std::make_unique<SeedTool>(session));
  current_ = tools_.back().get();
  tools_.push_back(std::make_unique<BarrierTool>(session));
  tools_.push_back(std::make_unique<BoxTool>(session));
  tools_.push_back(std::make_unique<LeakTool>(session));
  tools_.push_back(std::make_unique<BrushTool>(session, BrushTool::Kind::Brush));
  tools_.push_back(std::make_unique<BrushTool>(session, BrushTool::Kind::Eraser));
  tools_.push_back(std::make_unique<PolygonTool>(session));
  tools_.push_back(std::make_unique<ScissorsTool>(session));
  tools_.push_back(std::make_unique<RulerTool>(session));
  tools_.push_back(std::make_unique<ContrastTool>(session));
  following_ = {session.document.scanChanged.connect([this] { editSketch(SketchKey::Discard); }),
                session.document.history.changed.connect([this] { madeStep_ = false; })};
}

void Toolbox::pick(std::string_view name) {
  release();
  for (const auto& tool : tools_) {
    if (tool->description().name != name || tool.get() == current_) continue;
    current_->edit(SketchKey::Discard);
    current_->take(false);
    current_ = tool.get();
    current_->take(true);
  }
  picked();
}

void Toolbox::setOptions(Parameters options) {
  options_ = std::move(options);
  optionsChanged();
}

double Toolbox::brushRadius() const {
  return options_.number(tool_option::kSize) / 2 * session_.document.geometry().finestSpacing();
}

void Toolbox::growBrush(int sizes) {
  using tool_option::kSize;
  const double size = options_.number(kSize);
  const double stride = size + sizes > 5 ? 2 : 1;
  setOptions(
      Parameters(options_).set(kSize, std::clamp(size + sizes * stride, kSize.minimum, kSize.maximum)));
}

void Toolbox::use(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& failure) {
    if (inGesture_) cancel();
    session_.noticed({Notice::Level::Failure, failure.what()});
  }
  used();
}

void Toolbox::press(const Pointer& pointer) {
  release();
  inGesture_ = true;
  madeStep_ = false;
  session_.document.history.begin();
  use([&] { current_->press(pointer); });
}

void Toolbox::drag(const Pointer& pointer) {
  if (inGesture_) use([&] { current_->drag(pointer); });
}

void Toolbox::release() {
  if (!std::exchange(inGesture_, false)) return;
  use([this] { current_->release(); });
  madeStep_ = session_.document.history.end();
}

bool Toolbox::cancel() {
  if (std::exchange(inGesture_, false)) {
    session_.document.history.abort();
    use([this] { current_->cancel(); });
    return true;
  }
  const bool sketching = !current_->sketch().points.empty();
  editSketch(SketchKey::Discard);
  return sketching;
}

void Toolbox::retractClick() {
  if (std::exchange(madeStep_, false)) session_.document.history.retract();
  use([this] { current_->cancel(); });
}

void Toolbox::editSketch(SketchKey key) {
  use([&] { current_->edit(key); });
}

}  // namespace isofront
