#include <QSplitter>
#include <QTabWidget>

#include "ui/bars/bars.h"
#include "ui/common/buttons.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/editing/edit_panel.h"
#include "ui/editing/measure_drawer.h"
#include "ui/editing/timeline.h"
#include "ui/pages.h"
#include "ui/panels/filter_panel.h"
#include "ui/panels/label_panel.h"
#include "ui/panels/layer_panel.h"
#include "ui/panels/segment_panel.h"
#include "ui/sar/sar_panel.h"
#include "ui/shapes/shapes_panel.h"
#include "ui/view_grid.h"

namespace isofront::ui {
namespace {

QToolButton* makeHistoryButton(Session& session, QMenu* steps) {
  QToolButton* button = iconButton("down", "The history of steps", [] {});
  button->setObjectName("history");
  button->setIconSize({10, 18});
  button->setProperty("role", "small");
  QObject::connect(button, &QToolButton::clicked, steps,
                   [button, steps] { steps->popup(button->mapToGlobal(button->rect().bottomLeft())); });
  follow(button, {&session.document.history.changed},
         [button, steps] { button->setEnabled(steps->isEnabled()); });
  return button;
}

QLayout* makeTopBar(Session& session, const Commands& commands) {
  QToolButton* open = actionButton(commands.opening.openFile, Qt::ToolButtonTextBesideIcon);
  commands.opening.openFile->setIconText(" Open");
  QToolButton* exports = menuButton("export", "export", "Export", "Export labels, surfaces and more");
  exports->setIconSize(open->iconSize());
  exports->menu()->addActions(commands.exporting.exports);

  auto* row = box<QHBoxLayout>(nullptr, {6, 2, 12, 5}, 2);
  row->addWidget(open);
  row->addWidget(actionButton(commands.exporting.save, Qt::ToolButtonTextBesideIcon));
  row->addWidget(exports);
  row->addSpacing(10);
  row->addWidget(actionButton(commands.edit.undo));
  row->addWidget(actionButton(commands.edit.redo));
  row->addWidget(makeHistoryButton(session, commands.edit.history));
  row->addSpacing(10);
  row->addWidget(makeSourceBar(session));
  row->addStretch(1);
  row->addWidget(makeDisplayBar(session, commands.view.overlays));
  return row;
}

QLayout* makeToolStrip(const Session& session, const Commands& commands) {
  auto* strip = box<QVBoxLayout>(nullptr, {5, 2, 5, 5}, 3);
  const auto taskAt = [&](qsizetype place) { return session.tools.tools()[place]->description().task; };
  for (qsizetype place = 0; place < commands.edit.tools.size(); ++place) {
    if (place > 0 && taskAt(place) != taskAt(place - 1)) {
      QLabel* rule = plainLabel({}, "rule");
      rule->setFixedSize(20, 1);
      strip->addSpacing(2);
      strip->addWidget(rule, 0, Qt::AlignHCenter);
      strip->addSpacing(2);
    }
    QToolButton* button = actionButton(commands.edit.tools[place]);
    button->setIconSize({20, 20});
    button->setFixedSize(34, 34);
    strip->addWidget(button);
  }
  strip->addStretch();
  return strip;
}

QWidget* makeSidePanels(Session& session, Commands& commands, ViewGrid& views) {
  auto* tasks = new QTabWidget;
  tasks->setObjectName("tasks");
  tasks->addTab(makeSegmentPanel(session, commands.segment), "Segment");
  QWidget* editing = makeEditPanel(session);
  tasks->addTab(editing, "Edit");
  listen(tasks, session.tools.picked, [&session, tasks, editing] {
    const Tool::Task task = session.tools.current().description().task;
    if (task == Tool::Task::Painting) tasks->setCurrentWidget(editing);
    if (task == Tool::Task::Steering && tasks->currentWidget() == editing) tasks->setCurrentIndex(0);
  });
  QWidget* filters = makeFilterPanel(session, commands.filters, commands.exporting.filtered);
  tasks->addTab(filters, "Filters");
  QObject::connect(commands.filters.add, &QMenu::triggered, tasks,
                   [tasks, filters] { tasks->setCurrentWidget(filters); });
  tasks->addTab(makeShapesPanel(session, views), "Shapes");
  QWidget* layers = makeLayerPanel(session, commands.addLayer);
  tasks->addTab(layers, "Layers");
  QObject::connect(commands.addLayer, &QMenu::triggered, tasks,
                   [tasks, layers] { tasks->setCurrentWidget(layers); });
  addSarPanel(*tasks, session, dynamic_cast<SliceView&>(*views.findChild<QWidget*>("slice0")),
              [&asks = commands.opening.projects](const auto& proceed) { asks.confirmDiscard(proceed); });
  listen(tasks, session.filtering.fedChanged, [&session, tasks] {
    if (session.filtering.fed() || session.layers.driver()) tasks->setCurrentIndex(0);
  });

  auto* side = new QSplitter(Qt::Vertical);
  side->setChildrenCollapsible(false);
  side->addWidget(tasks);
  side->addWidget(
      makeLabelPanel(session.document, {commands.measure.table, commands.edit.addLabel,
                                        commands.opening.importLabelFile, commands.edit.removeLabel}));
  // A splitter takes its own limits from its parts.
  for (int part = 0; part < side->count(); ++part) side->widget(part)->setFixedWidth(312);
  side->setSizes({750, 250});
  return side;
}

}  // namespace

QWidget* makeWorkbench(Session& session, Commands& commands) {
  auto* middle = box<QVBoxLayout>(nullptr, {}, 0);  // Strips as wide as the views go below them.
  auto* views = new ViewGrid(session);
  middle->addWidget(views, 1);
  middle->addWidget(makeTimelineBar(session, commands.segment));
  middle->addWidget(makeMeasureDrawer(session, commands.measure));
  auto* columns = box<QHBoxLayout>(nullptr, {}, 0);
  columns->addLayout(makeToolStrip(session, commands));
  columns->addLayout(middle, 1);

  auto* left = box<QVBoxLayout>(nullptr, {}, 0);
  left->addLayout(makeTopBar(session, commands));
  left->addLayout(columns, 1);
  auto* page = new QWidget;
  auto* row = box<QHBoxLayout>(page, {}, 0);
  row->addLayout(left, 1);
  row->addWidget(makeSidePanels(session, commands, *views));
  return page;
}

}  // namespace isofront::ui
