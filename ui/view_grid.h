#pragma once

#include <QWidget>
#include <array>

#include "core/document/session.h"

class QGridLayout;
class QToolButton;

namespace isofront::ui {

class SliceView;

/// Three slice views and the 3D view, each under its heading; one view for a 2D image. Any can be maximised.
class ViewGrid : public QWidget {
 public:
  explicit ViewGrid(Session& session);

  /// In the order of slicePlanes().
  [[nodiscard]] std::array<SliceView*, 3> sliceViews() const;
  /// Adds the one further view, which takes the place beside the 3D view while it is shown.
  void addGuest(const QString& title, QWidget* view);
  void showGuest(bool shown);

 private:
  struct Pane {
    QWidget* frame = nullptr;
    QToolButton* maximise = nullptr;
    SliceView* slices = nullptr;  ///< Null for the 3D view.
  };
  void addSlicePane(std::size_t number, int place);
  void addSurfacePane(int place);
  void addPane(int place, QLayout* heading, QWidget* view, const std::function<void()>& fit);
  void toggleMaximised(int place);
  void arrange();

  Session& session_;
  QGridLayout* grid_;
  static constexpr int kGuest = 4;
  std::array<Pane, 5> panes_;  ///< Row by row, and then the guest.
  bool guestShown_ = false;
  std::optional<int> maximised_;
};

}  // namespace isofront::ui
