#pragma once

#include "ui/view_grid.h"

namespace isofront::ui {

/// Find similar, centrelines and the radiograph. The pages draw on the views, and add one of their own.
QWidget* makeShapesPanel(Session& session, ViewGrid& views);

}  // namespace isofront::ui
