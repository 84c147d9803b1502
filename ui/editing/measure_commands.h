#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The Measure menu.
struct MeasureCommands {
  MeasureCommands(Session& session, QMenu& menu);

  QAction* table;
  QList<QAction*> comparisons;
  QAction* exportTable;
};

}  // namespace isofront::ui
