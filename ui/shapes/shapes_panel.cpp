#include "ui/shapes/shapes_panel.h"

#include <QButtonGroup>
#include <QStackedWidget>

#include "ui/common/widgets.h"
#include "ui/shapes/pages.h"

namespace isofront::ui {

QWidget* makeShapesPanel(Session& session, ViewGrid& views) {
  struct Page {
    const char* name;
    const char* caption;
    const char* role;
    const char* tip;
    QWidget* (*make)(Session&, ViewGrid&);
  };
  constexpr std::array<Page, 3> kPages{
      {{"showFind", "Find similar", "first", "Look-alikes of one example, circles and spheres", makeFindPage},
       {"showCentrelines", "Centrelines", "middle", "The branches of a vessel or another tube",
        makeCentrelinePage},
       {"showRadiograph", "Radiograph", "last", "An X-ray picture of a CT, from the 3D view's direction",
        makeRadiographPage}}};
  auto* panel = new QWidget;
  auto* pages = new QStackedWidget;
  auto* choices = new QButtonGroup(panel);
  auto* row = box<QHBoxLayout>(nullptr, {12, 4, 12, 8}, 0);
  for (const Page& page : kPages) {
    const int number = pages->addWidget(page.make(session, views));
    QToolButton* button = iconButton({}, page.tip, [pages, number] { pages->setCurrentIndex(number); });
    button->setObjectName(page.name);
    button->setText(page.caption);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setProperty("role", page.role);
    button->setCheckable(true);
    button->setChecked(number == 0);
    choices->addButton(button);
    row->addWidget(button, 1);
  }
  auto* rows = box<QVBoxLayout>(panel, {}, 0);
  rows->addLayout(row);
  rows->addWidget(pages, 1);
  return panel;
}

}  // namespace isofront::ui
