#pragma once

#include <QWidget>

#include "core/document/session.h"

namespace isofront::ui {

/// The options of the painting tool in hand, and the operations on the whole current label.
QWidget* makeEditPanel(Session& session);

}  // namespace isofront::ui
