#include "ui/commands/command.h"

#include "ui/common/theme.h"

namespace isofront::ui {

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run) {
  QAction* action = menu.addAction(command.caption);
  action->setObjectName(command.name);
  if (command.icon) action->setIcon(icon(command.icon));
  action->setIconVisibleInMenu(false);
  action->setShortcuts(command.keys);
  const QString key = action->shortcut().toString(QKeySequence::NativeText);
  action->setToolTip((command.help.isEmpty() ? action->toolTip() : command.help) +
                     (key.isEmpty() ? "" : " (" + key + ")"));
  QObject::connect(action, &QAction::triggered, action, [run] { run(); });
  return action;
}

}  // namespace isofront::ui
