#pragma once

#include <QWidget>

#include "ui/commands/filter_commands.h"

namespace isofront::ui {

/// The chain of filters, how its result shows, and where it goes.
QWidget* makeFilterPanel(Session& session, const FilterCommands& commands, QAction* exportResult);

}  // namespace isofront::ui
