#pragma once

#include "core/document/session.h"

class QMenu;
class QWidget;

namespace isofront::ui {

/// A card for each layer, the topmost first. `add` offers the kinds of layers.
QWidget* makeLayerPanel(Session& session, QMenu* add);

}  // namespace isofront::ui
