#pragma once

#include <QObject>

#include "ui/slices/slice_view.h"

namespace isofront::ui {

/// Shows a later image to the right of a divider that the user drags. It lives as long as the view.
class Swipe : public QObject {
 public:
  explicit Swipe(SliceView& view);

  /// On the grid of the open image. An empty one takes the divider away.
  void show(const Image& later);
  /// Empty while there is no divider.
  [[nodiscard]] const Image& later() const { return later_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  SliceView& view_;
  Image later_;
  double split_ = 0.5;  ///< A share of the view's width.
  bool held_ = false;
};

}  // namespace isofront::ui
