#include "ui/shapes/shapes_panel.h"

#include <QButtonGroup>
#include <QStackedWidget>

#include "ui/common/buttons.h"
#include "ui/common/widgets.h"
#include "ui/shapes/pages.h"

namespace isofront::ui {

QWidget* makeShapesPanel(Session& session, ViewGrid& views) {
  auto* panel = new QWidget;
  auto* pages = new QStackedWidget;
  for (const auto make : {makeFindPage, makeCentrelinePage, makeRadiographPage})
    pages->addWidget(make(session, views));
  auto* row = box<QHBoxLayout>(nullptr, {12, 4, 12, 8}, 0);
  const QButtonGroup* choices = addChoiceButtons(
      *row,
      {{"showFind", "Find similar", "Look-alikes of one example, circles and spheres"},
       {"showCentrelines", "Centrelines", "The branches of a vessel or another tube"},
       {"showRadiograph", "Radiograph", "An X-ray picture of a CT, from the 3D view's direction"}},
      [pages](int place) { pages->setCurrentIndex(place); });
  for (QAbstractButton* button : choices->buttons())
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* rows = box<QVBoxLayout>(panel, {}, 0);
  rows->addLayout(row);
  rows->addWidget(pages, 1);
  return panel;
}

}  // namespace isofront::ui
