#pragma once

#include <QWidget>

#include "core/document/session.h"

namespace isofront::ui {

/// The options of the tool in hand. They are in sight while that tool serves the task and has any.
QWidget* makeToolOptions(Session& session, Tool::Task task);

}  // namespace isofront::ui
