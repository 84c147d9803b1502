#pragma once

#include <QWidget>

#include "ui/editing/measure_commands.h"

namespace isofront::ui {

/// The table of the labels' measures. It is in sight while Measuring::shown().
QWidget* makeMeasureDrawer(Session& session, const MeasureCommands& commands);

}  // namespace isofront::ui
