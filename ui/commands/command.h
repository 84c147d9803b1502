#pragma once

#include <QAction>
#include <QMenu>
#include <functional>

#include "core/document/session.h"

namespace isofront::ui {

/// Something that the user can do from a menu, a button or a key.
struct Command {
  const char* name;  ///< The action's object name.
  QString caption;
  const char* icon = nullptr;
  QList<QKeySequence> keys;
  QString help;
};

/// Adds an action to the end of a menu.
QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run);

}  // namespace isofront::ui
