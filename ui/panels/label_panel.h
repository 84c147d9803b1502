#pragma once

#include <QWidget>

#include "core/document/document.h"

namespace isofront::ui {

/// The list of labels, under a heading with a button for each action.
QWidget* makeLabelPanel(Document& document, const QList<QAction*>& actions);

}  // namespace isofront::ui
