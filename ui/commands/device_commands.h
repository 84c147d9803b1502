#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// Keeps a menu filled with the OpenCL devices. Choosing one moves the work there.
void addDeviceCommands(Session& session, QMenu& menu);

}  // namespace isofront::ui
