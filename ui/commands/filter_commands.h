#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The Filters menu.
struct FilterCommands {
  FilterCommands(Session& session, QMenu& menu);

  QMenu* add;
  QAction* feed;
};

}  // namespace isofront::ui
