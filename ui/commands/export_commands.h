#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The part of the File menu that writes results.
struct ExportCommands {
  ExportCommands(Session& session, QMenu& menu);

  QAction* save;
  QAction* filtered;
  QList<QAction*> exports;
};

}  // namespace isofront::ui
