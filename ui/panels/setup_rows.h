#pragma once

#include <QWidget>

#include "ui/commands/segment_commands.h"

namespace isofront::ui {

/// A row for each thing besides seeds that acts on the front, such as a barrier, with a button to remove it.
QWidget* makeSetupRows(Session& session, const SegmentCommands& commands);

}  // namespace isofront::ui
