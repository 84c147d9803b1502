#include "ui/panels/label_panel.h"

#include <QColorDialog>
#include <QHeaderView>
#include <QTreeView>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/editing/label_choices.h"
#include "ui/panels/label_model.h"

namespace isofront::ui {
namespace {

void chooseColour(QWidget* parent, Document& document, const LabelStyle& style) {
  auto* dialog = new QColorDialog(QColor(toRgb(style.colour)), parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Label Colour");
  QObject::connect(
      dialog, &QColorDialog::colorSelected, parent, [&document, value = style.value](const QColor& chosen) {
        const Label* label = document.labels().find(value);
        if (!label) return;
        LabelStyle next = label->style;
        next.colour = {static_cast<std::uint8_t>(chosen.red()), static_cast<std::uint8_t>(chosen.green()),
                       static_cast<std::uint8_t>(chosen.blue())};
        document.restyleLabel(next);
      });
  dialog->open();
}

QTreeView* makeLabelList(Document& document) {
  auto* list = new QTreeView;
  auto* model = new LabelModel(document, list);
  list->setObjectName("labels");
  list->setModel(model);
  list->setHeaderHidden(true);
  list->setRootIsDecorated(false);
  list->setUniformRowHeights(true);
  list->setAllColumnsShowFocus(true);
  list->setIconSize({16, 16});
  list->setFrameShape(QFrame::NoFrame);
  list->setEditTriggers(QTreeView::DoubleClicked | QTreeView::EditKeyPressed);
  list->header()->setStretchLastSection(false);
  list->header()->setMinimumSectionSize(20);
  list->header()->setSectionResizeMode(LabelModel::kName, QHeaderView::Stretch);
  for (const int column : {LabelModel::kVisible, LabelModel::kColour, LabelModel::kLocked})
    list->setColumnWidth(column, 24);
  list->setColumnWidth(LabelModel::kVolume, 84);

  QObject::connect(list, &QTreeView::clicked, list, [&document, list, model](const QModelIndex& cell) {
    LabelStyle style = model->styleAt(cell.row());
    if (cell.column() == LabelModel::kColour) return chooseColour(list, document, style);
    style.visible ^= cell.column() == LabelModel::kVisible;
    style.locked ^= cell.column() == LabelModel::kLocked;
    document.restyleLabel(style);
  });
  QObject::connect(list->selectionModel(), &QItemSelectionModel::currentRowChanged, list,
                   [&document, model](const QModelIndex& cell) {
                     if (cell.isValid()) document.setCurrentLabel(model->styleAt(cell.row()).value);
                   });
  follow(list, {&document.currentLabelChanged}, [&document, list, model] {
    const int row = model->rowOf(document.currentLabel().style.value);
    if (row != list->currentIndex().row()) list->setCurrentIndex(model->index(row, LabelModel::kName));
  });
  return list;
}

}  // namespace

QWidget* makeLabelPanel(Document& document, const QList<QAction*>& actions) {
  auto* panel = new QWidget;
  auto* heading = box<QHBoxLayout>(nullptr, {12, 5, 8, 3}, 0);
  heading->addWidget(plainLabel("Labels", "heading"), 1);
  for (QAction* action : actions) {
    QToolButton* button = actionButton(action);
    button->setIconSize({16, 16});
    heading->addWidget(button);
  }
  auto* rows = box<QVBoxLayout>(panel, {}, 0);
  rows->addLayout(heading);
  rows->addWidget(makeLabelList(document), 1);
  rows->addWidget(makePaintRuleRow(document));
  return panel;
}

}  // namespace isofront::ui
