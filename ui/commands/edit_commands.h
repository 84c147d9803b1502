#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The Edit menu: the history, the tools and the labels.
struct EditCommands {
  EditCommands(Session& session, QMenu& menu);

  QAction* undo;
  QAction* redo;
  QMenu* history;
  QList<QAction*> tools;
  QAction* addLabel;
  QAction* removeLabel;
};

}  // namespace isofront::ui
