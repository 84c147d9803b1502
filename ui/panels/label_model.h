#pragma once

#include <QAbstractTableModel>

#include "core/document/document.h"

namespace isofront::ui {

/// The document's labels as a table. Names can be edited.
class LabelModel : public QAbstractTableModel {
 public:
  enum Column { kVisible, kColour, kName, kVolume, kLocked, kColumns };

  LabelModel(Document& document, QObject* parent);

  [[nodiscard]] const LabelStyle& styleAt(int row) const { return shown_.labels()[row].style; }
  [[nodiscard]] int rowOf(std::int32_t value) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& cell) const override;
  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
  bool setData(const QModelIndex& cell, const QVariant& value, int role) override;

 private:
  void refresh();

  Document& document_;
  LabelSet shown_;
};

}  // namespace isofront::ui
