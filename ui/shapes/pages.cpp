#include "ui/shapes/pages.h"

#include <QHeaderView>

#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {

class ResultTable::Model : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void reset(const QStringList& headings, int count, std::function<QString(int, int)> cell) {
    beginResetModel();
    headings_ = headings;
    count_ = count;
    cell_ = std::move(cell);
    endResetModel();
  }

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return count_; }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(headings_.size());
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    return role == Qt::DisplayRole ? cell_(index.row(), index.column()) : QVariant();
  }
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? headings_.value(section) : QVariant();
  }

 private:
  QStringList headings_;
  int count_ = 0;
  std::function<QString(int, int)> cell_;
};

ResultTable::ResultTable(const QString& name, const std::function<void(int)>& picked)
    : model_(new Model(this)) {
  setObjectName(name);
  setProperty("role", "results");
  setModel(model_);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setShowGrid(false);
  setFrameShape(NoFrame);
  setTabKeyNavigation(false);
  setMinimumHeight(90);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(21);
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
  horizontalHeader()->setHighlightSections(false);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [picked](const QItemSelection& rows) {
            if (!rows.isEmpty()) picked(rows.first().top());
          });
}

void ResultTable::setRows(const QStringList& headings, int count, std::function<QString(int, int)> cell) {
  model_->reset(count > 0 ? headings : QStringList(), count, std::move(cell));
  if (count == 0) return;
  horizontalHeader()->setMinimumSectionSize(1);
  horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
  setColumnWidth(0, fontMetrics().horizontalAdvance(QString::number(count)) + 8);
}

QAction* pageAction(QWidget* page, const char* name, const QString& caption, const QString& tip,
                    const std::function<void()>& run) {
  auto* action = new QAction(caption, page);
  action->setObjectName(name);
  action->setIconText(caption);
  action->setToolTip(tip);
  QObject::connect(action, &QAction::triggered, page, [run] { run(); });
  return action;
}

QLabel* pageNote(const char* name) {
  QLabel* note = plainLabel({}, "muted");
  note->setObjectName(name);
  note->setWordWrap(true);
  return note;
}

void askForShapeFile(QWidget* page, const Session& session, const QString& title, const QString& ending,
                     const std::vector<FileKind>& kinds, const PathChosen& chosen) {
  askForTarget(page->window(), title, resultStem(*session.document.scan()) + "_" + ending, kinds, chosen);
}

void goTo(Session& session, const ContinuousIndex& position) {
  session.view.setCrosshair(nearestVoxel(position));
  if (session.view.zoom() > 1) session.view.panTo(position);
}

}  // namespace isofront::ui
