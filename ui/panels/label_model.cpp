#include "ui/panels/label_model.h"

#include <QPainter>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QIcon swatch(const Colour& colour) {
  QPixmap picture(48, 48);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(toRgb(colour)));
  painter.drawRoundedRect(3, 3, 42, 42, 10, 10);
  painter.end();
  QIcon made(picture);
  made.addPixmap(picture, QIcon::Selected);  // Or the selection would tint it.
  return made;
}

QVariant labelDecoration(const LabelStyle& style, int column) {
  if (column == LabelModel::kVisible) return icon(style.visible ? "shown" : "hidden");
  if (column == LabelModel::kLocked) return icon(style.locked ? "locked" : "unlocked");
  return column == LabelModel::kColour ? swatch(style.colour) : QVariant();
}

QString labelTip(const Label& label, int column) {
  if (column == LabelModel::kVisible) return "Show or hide";
  if (column == LabelModel::kColour) return "Change the colour";
  if (column == LabelModel::kLocked) return "Lock against changes";
  if (column == LabelModel::kVolume) return countText(label.voxels.insideCount()) + " voxels";
  return tooltipText(text(label.style.name) +
                     QString(" (value %1). Double-click to rename.").arg(label.style.value));
}

}  // namespace

LabelModel::LabelModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document) {
  follow(this, {&document.labelsChanged}, [this] { refresh(); });
}

void LabelModel::refresh() {
  const auto value = [](const Label& label) { return label.style.value; };
  const bool sameRows = std::ranges::equal(shown_.labels(), document_.labels().labels(), {}, value, value);
  if (!sameRows) beginResetModel();
  shown_ = document_.labels();
  sameRows ? dataChanged(index(0, 0), index(rowCount({}) - 1, kColumns - 1)) : endResetModel();
}

int LabelModel::rowOf(std::int32_t value) const {
  const Label* label = shown_.find(value);
  return label ? static_cast<int>(label - shown_.labels().data()) : -1;
}

int LabelModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.labels().size());
}

int LabelModel::columnCount(const QModelIndex& /*parent*/) const {
  return kColumns;
}

Qt::ItemFlags LabelModel::flags(const QModelIndex& cell) const {
  return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsEditable, cell.column() == kName);
}

QVariant LabelModel::data(const QModelIndex& cell, int role) const {
  const Label& label = shown_.labels()[cell.row()];
  const std::int64_t voxels = label.voxels.insideCount();
  if (role == Qt::DecorationRole) return labelDecoration(label.style, cell.column());
  if (role == Qt::ToolTipRole) return labelTip(label, cell.column());
  if (cell.column() == kName && (role == Qt::DisplayRole || role == Qt::EditRole))
    return text(label.style.name);
  if (cell.column() != kVolume) return {};
  if (role == Qt::DisplayRole) return voxels > 0 ? volumeText(voxels, shown_.geometry()) : "empty";
  if (role == Qt::ForegroundRole) return QColor(colour::kMuted);
  return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
}

bool LabelModel::setData(const QModelIndex& cell, const QVariant& value, int /*role*/) {
  LabelStyle style = styleAt(cell.row());
  style.name = value.toString().simplified().toStdString();
  if (style.name.empty()) return false;
  document_.restyleLabel(style);
  return true;
}

}  // namespace isofront::ui
