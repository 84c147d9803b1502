#include "core/document/history.h"

#include <algorithm>
#include <utility>

namespace isofront {

void History::record(const std::string& name, Change change) {
  if (replaying_) return;
  const Group step(*this, {});
  if (!named_) open_.name = name;
  const auto known = std::ranges::find(open_.changes, change.owner, &Change::owner);
  (known != open_.changes.end() ? *known : open_.changes.emplace_back()) = std::move(change);
}

bool History::holds(const void* owner) const {
  return std::ranges::contains(open_.changes, owner, &Change::owner);
}

void History::begin(std::string name) {
  if (depth_++ > 0) return;
  named_ = !name.empty();
  open_.name = std::move(name);
}

bool History::end() {
  if (--depth_ > 0 || open_.changes.empty()) return false;
  done_.push_back(std::exchange(open_, {}));
  displaced_ = std::exchange(undone_, {});
  changed();
  return true;
}

void History::abort() {
  replay(std::exchange(open_, {}), &Change::undo);
  end();
}

void History::retract() {
  std::vector<Step> dropped;
  undone_ = std::exchange(displaced_, {});
  travel(done_, dropped, &Change::undo);
}

void History::clear() {
  done_.clear();
  undone_.clear();
  displaced_.clear();
  open_.changes.clear();
  changed();
}

std::vector<std::string> History::namesOf(const std::vector<Step>& steps, std::size_t most) {
  std::vector<std::string> names;
  for (auto step = steps.rbegin(); step != steps.rend() && names.size() < most; ++step)
    names.push_back(step->name);
  return names;
}

void History::travel(std::vector<Step>& from, std::vector<Step>& to, Way way) {
  if (from.empty() || depth_ > 0) return;
  to.push_back(std::move(from.back()));
  from.pop_back();
  replay(to.back(), way);
  changed();
}

/// Owners do not depend on each other, so the order is free.
void History::replay(const Step& step, Way way) {
  replaying_ = true;
  for (const Change& change : step.changes) (change.*way)();
  replaying_ = false;
}

}  // namespace isofront
