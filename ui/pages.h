#pragma once

#include "ui/commands/edit_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/filter_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/commands/segment_commands.h"
#include "ui/commands/view_commands.h"
#include "ui/editing/measure_commands.h"

class QMenuBar;

namespace isofront::ui {

/// The menus. The pages show some of their actions as buttons.
struct Commands {
  Commands(Session& session, QMenuBar& bar);

  QMenu& fileMenu;
  OpenCommands opening;
  QMenu* addLayer;
  ExportCommands exporting;
  EditCommands edit;
  SegmentCommands segment;
  FilterCommands filters;
  MeasureCommands measure;
  ViewCommands view;
};

/// What the window shows without an image.
QWidget* makeWelcomePage(Session& session, OpenCommands& commands);
/// Tools on the left, the views in the middle, and on the right the task panels above the labels.
QWidget* makeWorkbench(Session& session, Commands& commands);

}  // namespace isofront::ui
