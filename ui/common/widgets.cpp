#include "ui/common/widgets.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QStyle>

#include "ui/common/theme.h"

namespace isofront::ui {

QLabel* plainLabel(const QString& caption, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(caption);
  label->setProperty("role", role);
  return label;
}

void setRole(QWidget* widget, const char* role) {
  if (widget->property("role").toString() == role) return;
  widget->setProperty("role", role);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
}

QToolButton* iconButton(const QString& iconName, const QString& tip, const std::function<void()>& clicked) {
  auto* button = new QToolButton;
  button->setObjectName(iconName);
  button->setIcon(icon(iconName));
  button->setIconSize({16, 16});
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  QObject::connect(button, &QToolButton::clicked, button, [clicked] { clicked(); });
  return button;
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setObjectName(action->objectName());
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setIconSize({18, 18});
  return button;
}

QLayout* primaryRow(QAction* primary, QAction* secondary) {
  QToolButton* wide = actionButton(primary, Qt::ToolButtonTextOnly);
  wide->setProperty("role", "primary");
  wide->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QToolButton* narrow = actionButton(secondary, Qt::ToolButtonTextOnly);
  narrow->setProperty("role", "framed");
  auto* row = box<QHBoxLayout>(nullptr, {}, 8);
  row->addWidget(wide, 1);
  row->addWidget(narrow);
  return row;
}

QWidget* scrolling(QWidget* content) {
  auto* scroller = new QScrollArea;
  scroller->setWidget(content);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // A line marks where the content passes under what follows.
  QObject::connect(scroller->verticalScrollBar(), &QScrollBar::rangeChanged, scroller,
                   [scroller](int, int most) { setRole(scroller, most > 0 ? "cut" : ""); });
  return scroller;
}

QSlider* slider(int maximum, const std::function<void(int)>& moved) {
  auto* made = new QSlider(Qt::Horizontal);
  made->setRange(0, maximum);
  made->setFocusPolicy(Qt::StrongFocus);
  QObject::connect(made, &QSlider::valueChanged, made, moved);
  return made;
}

void showValue(QSlider* slider, int value) {
  const QSignalBlocker quiet(slider);
  if (!slider->isSliderDown()) slider->setValue(value);
}

}  // namespace isofront::ui
