#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <functional>

// Small parts that the panels share. A `role` picks a look from resources/style.qss.

namespace isofront::ui {

/// QWheelEvent::angleDelta() for one notch of the wheel.
inline constexpr int kWheelNotch = 120;

/// Its text is never read as markup.
QLabel* plainLabel(const QString& caption = {}, const char* role = "");
/// Gives a visible widget another look.
void setRole(QWidget* widget, const char* role);

QToolButton* iconButton(const QString& iconName, const QString& tip, const std::function<void()>& clicked);
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A panel's main action, stretched, and a lesser one beside it.
QLayout* primaryRow(QAction* primary, QAction* secondary);
/// Scrolls up and down where there is too little room.
QWidget* scrolling(QWidget* content);

/// A horizontal slider that reports only what the user does, and shows other values through showValue().
QSlider* slider(int maximum, const std::function<void(int)>& moved);
void showValue(QSlider* slider, int value);

/// A layout of the given type with its margins and spacing. `owner` may be null.
template <class Layout>
Layout* box(QWidget* owner, const QMargins& margins, int spacing) {
  auto* layout = new Layout(owner);
  layout->setContentsMargins(margins);
  layout->setSpacing(spacing);
  return layout;
}

}  // namespace isofront::ui
