#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/document/signal.h"

namespace isofront {

/// The named steps that can be undone and redone. Each part of a session records its own changes.
class History {
 public:
  struct Change {
    const void* owner = nullptr;
    std::function<void()> undo;
    std::function<void()> redo;
  };

  /// While it lives, all changes make one step.
  class Group {
   public:
    Group(History& history, std::string name) : history_(history) { history.begin(std::move(name)); }
    ~Group() { history_.end(); }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

   private:
    History& history_;
  };

  /// Notes a change that is being made. `name` completes "Undo …". Within a step, it replaces the owner's
  /// earlier change, so it must span both. Nothing is noted while a step is being undone or redone.
  void record(const std::string& name, Change change);
  /// Whether the open step has a change of this owner.
  [[nodiscard]] bool holds(const void* owner) const;

  /// Opens a step, or joins the open one. Without a name it takes that of its latest change.
  void begin(std::string name = {});
  /// Returns whether that made a step.
  bool end();
  /// Ends the open step and takes back its changes.
  void abort();
  /// Takes back the step that has just been made, as if it never was.
  void retract();

  /// The nearest first.
  [[nodiscard]] std::vector<std::string> undoNames(std::size_t most) const { return namesOf(done_, most); }
  [[nodiscard]] std::vector<std::string> redoNames(std::size_t most) const { return namesOf(undone_, most); }
  /// These do nothing while a step is open.
  void undo() { travel(done_, undone_, &Change::undo); }
  void redo() { travel(undone_, done_, &Change::redo); }
  void clear();

  Signal<> changed;

 private:
  struct Step {
    std::string name;
    std::vector<Change> changes;
  };
  using Way = std::function<void()> Change::*;
  static std::vector<std::string> namesOf(const std::vector<Step>& steps, std::size_t most);
  void travel(std::vector<Step>& from, std::vector<Step>& to, Way way);
  void replay(const Step& step, Way way);

  std::vector<Step> done_;
  std::vector<Step> undone_;
  std::vector<Step> displaced_;  ///< What could be redone before the latest step, for retract().
  Step open_;
  bool named_ = false;
  int depth_ = 0;
  bool replaying_ = false;
};

}  // namespace isofront
