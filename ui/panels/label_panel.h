#pragma once

#include <QWidget>

#include "core/document/document.h"

namespace isofront::ui {

/// The list of labels, under a heading with a button for each action, and the rule for painting.
QWidget* makeLabelPanel(Document& document, const QList<QAction*>& actions);

}  // namespace isofront::ui
