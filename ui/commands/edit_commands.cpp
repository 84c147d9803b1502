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
    const qsizetype place = group->actions().size() + 1;
    const QKeySequence key(about.key != 0 ? QString(about.key)
                           : place <= 10  ? QString::number(place % 10)
                                          : "");
    QAction* action = addCommand(menu, {name.c_str(), text(about.label), name.c_str(), {key}},
                                 [&session, name] { session.tools.pick(name); });
    group->addAction(action)->setCheckable(true);
    follow(action, {&session.tools.picked},
           [&session, action, own = tool.get()] { action->setChecked(&session.tools.current() == own); });
  }
  return group->actions();
}

/// Each entry undoes or redoes all steps up to its own.
void listSteps(History& history, QMenu& menu) {
  constexpr std::size_t kListed = 15;
  menu.clear();
  const auto add = [&](const QString& verb, const std::vector<std::string>& names,
                       void (History::*travel)()) {
    for (std::size_t place = 0; place < names.size(); ++place) {
      menu.addAction(verb + captionText(text(names[place])), &menu, [&history, travel, place] {
        for (std::size_t step = 0; step <= place; ++step) (history.*travel)();
      });
    }
  };
  add("Undo ", history.undoNames(kListed), &History::undo);
  menu.addSeparator();
  add("Redo ", history.redoNames(kListed), &History::redo);
}

void showNextStep(QAction& action, const QString& verb, const std::vector<std::string>& names) {
  action.setEnabled(!names.empty());
  action.setText(names.empty() ? verb : verb + " " + captionText(text(names.front())));
  action.setToolTip(action.text() + " (" + action.shortcut().toString(QKeySequence::NativeText) + ")");
}

}  // namespace

EditCommands::EditCommands(Session& session, QMenu& menu) {
  Document& document = session.document;
  undo = addCommand(menu, {"undo", "Undo", "undo", {QKeySequence::Undo}}, [&document] { document.undo(); });
  redo = addCommand(menu, {"redo", "Redo", "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
                    [&document] { document.redo(); });
  history = menu.addMenu("History");
  QObject::connect(history, &QMenu::aboutToShow, history,
                   [&document, list = history] { listSteps(document.history, *list); });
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
  QAction* pick =
      addCommand(menu, {"pickLabel", "Pick the Label at the Crosshair", {}, {Qt::Key_L}}, [&session] {
        session.document.setCurrentLabel(session.document.labels().valueAt(session.view.crosshair()));
      });

  follow(&menu, {&document.currentLabelChanged}, [&document, previous, next, pick, commands = *this] {
    const bool several = document.labels().labels().size() > 1;
    for (QAction* action : commands.tools + QList{commands.addLabel}) action->setEnabled(document.isOpen());
    for (QAction* action : {previous, next, pick}) action->setEnabled(several);
    commands.removeLabel->setEnabled(!document.currentLabel().style.locked &&
                                     (several || document.hasLabelledVoxels()));
  });
  follow(&menu, {&document.history.changed}, [&document, commands = *this] {
    showNextStep(*commands.undo, "Undo", document.history.undoNames(1));
    showNextStep(*commands.redo, "Redo", document.history.redoNames(1));
    commands.history->setEnabled(commands.undo->isEnabled() || commands.redo->isEnabled());
  });
}

}  // namespace isofront::ui
