#include "ui/editing/measure_drawer.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

#include "ui/common/buttons.h"
#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

struct ColumnLook {
  std::string_view key;
  const char* caption;
  const char* tip;
};

/// The columns that are shown. The CSV file has a few more.
constexpr std::array<ColumnLook, 17> kColumnLooks{
    {{"name", "Label", ""},
     {"image", "Image", "The image that the intensities are from"},
     {"image_unit", "Unit", "Of the intensities"},
     {"voxels", "Voxels", ""},
     {"volume", "Volume", ""},
     {"area", "Area", ""},
     {"area_km2", "km²", "The area on the ground"},
     {"surface_area", "Surface", "The area of the smooth surface"},
     {"perimeter", "Perimeter", "The length of the smooth outline"},
     {"mean", "Mean", ""},
     {"std", "SD", "The sample standard deviation"},
     {"min", "Min", ""},
     {"median", "Median", ""},
     {"max", "Max", ""},
     {"dice", "Dice", "The overlap with the reference, from 0 to 1"},
     {"hausdorff95", "HD95", "The 95th percentile of the distances between the two surfaces"},
     {"mean_surface_distance", "MSD", "The mean distance between the two surfaces"}}};

class MeasureModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Returns whether it differs from the one before.
  bool setTable(const MeasureTable& table) {
    if (table.rows == table_.rows) return false;
    beginResetModel();
    table_ = table;
    shown_.clear();
    for (const ColumnLook& look : kColumnLooks) {
      const auto column = std::ranges::find(table.columns, look.key, &MeasureTable::Column::key);
      if (column != table.columns.end()) shown_.emplace_back(column - table.columns.begin(), &look);
    }
    endResetModel();
    return true;
  }

  [[nodiscard]] std::int32_t labelAt(int row) const {
    return static_cast<std::int32_t>(std::get<std::int64_t>(table_.rows[row].front()));
  }

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(table_.rows.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(shown_.size());
  }

  [[nodiscard]] QVariant headerData(int place, Qt::Orientation way, int role) const override {
    if (way != Qt::Horizontal || place >= std::ssize(shown_)) return {};
    const auto& [column, look] = shown_[place];
    if (role == Qt::ToolTipRole) return look->tip;
    if (role == Qt::TextAlignmentRole) return alignmentOf(column);
    if (role != Qt::DisplayRole) return {};
    const QString unit = inMillilitres(column) ? "ml" : text(table_.columns[column].unit);
    return look->caption + (unit.isEmpty() ? "" : ", " + QString(unit).replace('2', "²").replace('3', "³"));
  }

  [[nodiscard]] QVariant data(const QModelIndex& place, int role) const override {
    const std::size_t column = shown_[place.column()].first;
    if (role == Qt::TextAlignmentRole) return alignmentOf(column);
    if (role != Qt::DisplayRole) return {};
    const MeasureTable::Cell& cell = table_.rows[place.row()][column];
    if (const auto* words = std::get_if<std::string>(&cell)) return text(*words);
    if (const auto* count = std::get_if<std::int64_t>(&cell)) return countText(*count);
    const auto* number = std::get_if<double>(&cell);
    return number ? groupedText(inMillilitres(column) ? *number / 1000 : *number) : "–";
  }

 private:
  [[nodiscard]] bool inMillilitres(std::size_t column) const { return table_.columns[column].unit == "mm3"; }
  [[nodiscard]] QVariant alignmentOf(std::size_t column) const {
    const bool words = !table_.rows.empty() && std::holds_alternative<std::string>(table_.rows[0][column]);
    return {(words ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter};
  }

  MeasureTable table_;
  std::vector<std::pair<std::size_t, const ColumnLook*>> shown_;
};

QTableView* makeMeasureTable(Measuring& measuring, Document& document) {
  constexpr int kRowHeight = 22;
  auto* view = new QTableView;
  auto* model = new MeasureModel(view);
  view->setObjectName("measures");
  view->setModel(model);
  view->setFrameShape(QFrame::NoFrame);
  view->setShowGrid(false);
  view->setWordWrap(false);
  view->setFocusPolicy(Qt::NoFocus);
  view->setSelectionBehavior(QTableView::SelectRows);
  view->verticalHeader()->hide();
  view->verticalHeader()->setMinimumSectionSize(kRowHeight);
  view->verticalHeader()->setDefaultSectionSize(kRowHeight);
  QHeaderView* header = view->horizontalHeader();
  header->setSectionsClickable(false);
  header->setMinimumSectionSize(64);
  header->setMaximumSectionSize(220);
  view->setFixedHeight(2 * kRowHeight + 3);
  QObject::connect(view, &QTableView::clicked, view, [&document, model](const QModelIndex& cell) {
    document.setCurrentLabel(model->labelAt(cell.row()));
  });
  follow(view, {&measuring.changed}, [=, &measuring] {
    constexpr int kMostRows = 5;
    if (!model->setTable(measuring.table())) return;
    view->resizeColumnsToContents();
    view->setFixedHeight(kRowHeight * (1 + std::clamp(model->rowCount({}), 1, kMostRows)) + 3);
  });
  return view;
}

/// The text and its role.
std::pair<QString, const char*> describeMeasures(const Session& session) {
  const Measuring& measuring = session.measuring;
  QStringList notes;
  if (measuring.busy()) notes << "Measuring…";
  if (measuring.reference()) notes << "Compared with " + text(measuring.reference()->name) + ".";
  if (session.segmenter.seeded()) notes << "The front counts once it is accepted.";
  for (const std::string& warning : measuring.warnings()) notes << text(warning);
  return {notes.join(" "), measuring.warnings().empty() ? "muted" : "warning"};
}

}  // namespace

QWidget* makeMeasureDrawer(Session& session, const MeasureCommands& commands) {
  Measuring& measuring = session.measuring;
  auto* drawer = new QWidget;
  drawer->setObjectName("measureDrawer");
  QLabel* notes = plainLabel();
  notes->setObjectName("measureNotes");
  notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QToolButton* compare = menuButton("compare", {}, "Compare", "Dice and surface distances to a reference");
  compare->menu()->addActions(commands.comparisons);
  QToolButton* close = iconButton("close", "Close (M)", [&measuring] { measuring.setShown(false); });
  close->setIconSize({13, 13});

  auto* heading = box<QHBoxLayout>(nullptr, {6, 3, 0, 0}, 8);
  heading->addWidget(plainLabel("Measures", "heading"));
  heading->addWidget(notes, 1);
  heading->addWidget(compare);
  heading->addWidget(actionButton(commands.exportTable, Qt::ToolButtonTextOnly));
  heading->addWidget(close);
  auto* rows = box<QVBoxLayout>(drawer, {}, 0);
  rows->addLayout(heading);
  rows->addWidget(makeMeasureTable(measuring, session.document));
  follow(drawer, {&measuring.changed, &session.segmenter.edited}, [&session, drawer, notes] {
    const auto [words, role] = describeMeasures(session);
    notes->setText(words);
    notes->setToolTip(tooltipText(words));
    setRole(notes, role);
    drawer->setVisible(session.measuring.shown());
  });
  return drawer;
}

}  // namespace isofront::ui
