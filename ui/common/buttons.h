#pragma once

#include <QButtonGroup>
#include <QLayout>
#include <QMenu>
#include <QToolButton>
#include <functional>
#include <vector>

namespace isofront::ui {

/// A button that drops a menu down: `menu`, or else an empty one of its own. The icon or the caption may be
/// empty.
QToolButton* menuButton(const char* name, const QString& iconName, const QString& caption, const QString& tip,
                        QMenu* menu = nullptr);

struct ButtonChoice {
  const char* name;
  const char* caption;
  const char* tip;
};

/// Adds joined buttons to a row, of which one is down, at first the first. Their ids are their places.
QButtonGroup* addChoiceButtons(QLayout& row, const std::vector<ButtonChoice>& choices,
                               const std::function<void(int place)>& chosen);

}  // namespace isofront::ui
