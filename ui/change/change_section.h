#pragma once

#include "core/mapping/mapping.h"
#include "ui/change/swipe.h"

namespace isofront::ui {

/// The part of the SAR panel that compares the open image with a later date.
QWidget* makeChangeSection(Session& session, Mapping& mapping, Swipe& swipe);

}  // namespace isofront::ui
