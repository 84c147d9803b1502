#pragma once

#include <QWidget>

#include "ui/commands/segment_commands.h"

namespace isofront::ui {

/// The model and its parameters, how the solver runs, and what has come of it.
QWidget* makeSegmentPanel(Session& session, const SegmentCommands& commands);

}  // namespace isofront::ui
