#include "ui/common/buttons.h"

#include "ui/common/widgets.h"

namespace isofront::ui {

QToolButton* menuButton(const char* name, const QString& iconName, const QString& caption, const QString& tip,
                        QMenu* menu) {
  QToolButton* button = iconButton(iconName, tip, [] {});
  button->setObjectName(name);
  if (!caption.isEmpty()) {
    button->setText(iconName.isEmpty() ? caption : " " + caption);
    button->setToolButtonStyle(iconName.isEmpty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
  }
  button->setPopupMode(QToolButton::InstantPopup);
  button->setProperty("role", "menu");
  button->setMenu(menu ? menu : new QMenu(button));
  return button;
}

QButtonGroup* addChoiceButtons(QLayout& row, const std::vector<ButtonChoice>& choices,
                               const std::function<void(int)>& chosen) {
  auto* group = new QButtonGroup(&row);
  for (int place = 0; place < std::ssize(choices); ++place) {
    QToolButton* button = iconButton({}, choices[place].tip, [chosen, place] { chosen(place); });
    button->setObjectName(choices[place].name);
    button->setText(choices[place].caption);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setProperty("role", place == 0 ? "first" : place + 1 < std::ssize(choices) ? "middle" : "last");
    button->setCheckable(true);
    button->setChecked(place == 0);
    group->addButton(button, place);
    row.addWidget(button);
  }
  return group;
}

}  // namespace isofront::ui
