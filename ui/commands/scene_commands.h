#pragma once

#include "core/document/session.h"

class QWidget;

namespace isofront::ui {

/// The button over the 3D view that turns on slice planes and volume rendering.
QWidget* makeSceneButton(Session& session);

}  // namespace isofront::ui
