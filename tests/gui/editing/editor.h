#pragma once

#include "tests/gui/driver.h"

namespace isofront::test {

/// A user who edits and measures.
class Editor : public Driver {
 public:
  /// Presses at the first place, moves through the others, and releases.
  static void stroke(QWidget& widget, const std::vector<QPoint>& places,
                     Qt::KeyboardModifiers modifiers = {});
  /// The same in a slice view, on the slice that it shows, and waits for what follows.
  void strokeVoxels(int view, const std::vector<Index>& voxels, Qt::KeyboardModifiers modifiers = {});
  /// Turns the wheel until a view shows the slice through a voxel.
  void scrollTo(int view, const Index& voxel);
  /// Picks the item with that caption from a list, or from that of a parameter, with the arrow keys.
  void select(const QString& name, const QString& caption);
  /// Clicks the check box of a parameter.
  void tick(const QString& name);
  /// Picks an operation of the Edit panel, sets its choices, and applies it.
  void operate(const QString& operation, const std::vector<std::pair<QString, QString>>& choices = {});
  /// Renames the current label in the list.
  void rename(const std::string& name);

  /// What the table of measures shows in a row, under the heading that begins so, once it is up to date.
  [[nodiscard]] QString measure(int row, const QString& heading);
  [[nodiscard]] const SparseMask& voxels(std::int32_t value = 1) const {
    return session.document.labels().at(value).voxels;
  }

  /// Where $ISOFRONT_PICTURES names a folder, saves a picture of the window there, for the guide.
  void illustrate(const QString& name);

  Segmenter& segmenter = session.segmenter;
};

}  // namespace isofront::test
