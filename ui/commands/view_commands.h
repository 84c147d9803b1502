#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The View menu.
struct ViewCommands {
  ViewCommands(Session& session, QMenu& menu);

  QAction* overlays;
};

/// The Help menu.
void addHelpCommands(QMenu& menu);

}  // namespace isofront::ui
