#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// Adds Check This Device, which runs the self-test on the session's device and shows its report.
void addDeviceCheck(Session& session, QMenu& menu);

}  // namespace isofront::ui
