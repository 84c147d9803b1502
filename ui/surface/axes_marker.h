#pragma once

#include <QWidget>

#include "core/document/document.h"

namespace isofront::ui {

class Scene;

/// Shows which way the anatomy points in the 3D view, or the grid's axes where that is unknown.
class AxesMarker : public QWidget {
 public:
  AxesMarker(const Scene& scene, const Document& document, QWidget* parent);

  struct Tip {
    QString letter;
    QPointF direction;  ///< On the screen, at most 1 long.
    double nearness = 0;
    int axis = 0;
  };
  /// The furthest first.
  [[nodiscard]] std::vector<Tip> tips() const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const Scene& scene_;
  const Document& document_;
};

}  // namespace isofront::ui
