#include "ui/commands/edit_commands.h"

#include <QActionGroup>

#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QList<QAction*> addToolCommands(Session& session, QMenu& menu) {
  auto* group = new QActionGroup(&menu);
  for (const auto& tool : session.tools.tools()) {
    const Tool::Description about = tool->description();
    const std::string name(about.name);
    const QKeySequence digit(QString::number((group->actions().size() + 1) % 10));
    QAction* action = addCommand(menu, {name.c_str(), text(about.label), name.c_str(), {digit}},
                                 [&session, name] { session.tools.pick(name); });
    group->addAction(action)->setCheckable(true);
    follow(action, {&session.tools.picked},
           [&session, action, own = tool.get()] { action->setChecked(&session.tools.current() == own); });
  }
  return group->actions();
}

}  // namespace

EditCommands::EditCommands(Session& session, QMenu& menu) {
  Document& document = session.document;
  undo = addCommand(menu, {"undo", "Undo", "undo", {QKeySequence::Undo}, "Undo a change of the labels"},
                    [&document] { document.undo(); });
  redo = addCommand(menu, {"redo", "Redo", "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
                    [&document] { document.redo(); });
  menu.addSeparator();
  tools = addToolCommands(session, menu);
  addCommand(menu, {"largerBrush", "Larger Brush", {}, {Qt::Key_Plus, Qt::Key_Equal}},
             [&session] { session.tools.growBrush(1); });
  addCommand(menu, {"smallerBrush", "Smaller Brush", {}, {Qt::Key_Minus}},
             [&session] { session.tools.growBrush(-1); });
  menu.addSeparator();
  addLabel = addCommand(menu, {"addLabel", "Add Label", "add", {Qt::CTRL | Qt::Key_L}},
                        [&document] { document.addLabel(); });
  removeLabel = addCommand(menu, {"removeLabel", "Remove Label", "remove"},
                           [&document] { document.removeLabel(document.currentLabel().style.value); });
  QAction* previous = addCommand(menu, {"previousLabel", "Previous Label", {}, {Qt::Key_Comma}},
                                 [&document] { document.cycleCurrentLabel(-1); });
  QAction* next = addCommand(menu, {"nextLabel", "Next Label", {}, {Qt::Key_Period}},
                             [&document] { document.cycleCurrentLabel(1); });

  follow(&menu, {&document.currentLabelChanged}, [&document, previous, next, commands = *this] {
    const bool several = document.labels().labels().size() > 1;
    for (QAction* action : commands.tools + QList{commands.addLabel}) action->setEnabled(document.isOpen());
    for (QAction* action : {previous, next}) action->setEnabled(several);
    commands.removeLabel->setEnabled(!document.currentLabel().style.locked &&
                                     (several || document.hasLabelledVoxels()));
    commands.undo->setEnabled(!document.undoName().empty());
    commands.undo->setText("Undo " + text(document.undoName()));
    commands.redo->setEnabled(!document.redoName().empty());
    commands.redo->setText("Redo " + text(document.redoName()));
  });
}

}  // namespace isofront::ui
