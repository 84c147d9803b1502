#pragma once

#include <QTabWidget>
#include <QToolButton>

#include "core/mapping/mapping.h"
#include "ui/slices/slice_view.h"

namespace isofront::ui {

/// Asks first where unsaved work would be lost, and then proceeds.
using ConfirmDiscard = std::function<void(const std::function<void()>& proceed)>;

/// Adds the SAR task, which shows for images of one slice: the scene's units, water and change, the limits of
/// a map, and the map itself. `view` is the one that shows such an image.
void addSarPanel(QTabWidget& tasks, Session& session, SliceView& view, const ConfirmDiscard& confirmDiscard);

// For the sections of the panel.

/// A caption, a field for a path or other text, and a button that asks for a file. `edited` gets the text.
QWidget* makePathRow(const char* name, const QString& caption, const QString& placeholder, const QString& tip,
                     Session& session, const std::function<void(const QString&)>& edited);
QToolButton* textButton(const char* name, const QString& caption, const char* role, const QString& tip,
                        const std::function<void()>& clicked);

}  // namespace isofront::ui
