#pragma once

#include <QList>

#include "core/document/session.h"

class QAction;
class QStatusBar;
class QWidget;

// The strips round the views. Each keeps itself up to date with the session.

namespace isofront::ui {

/// Window and level with their presets, the colour map and the overlay's opacity.
QWidget* makeDisplayBar(Session& session, QAction* toggleOverlays);
/// Whether presets in Hounsfield units make sense for it.
bool looksLikeCt(const Scan& scan);
/// The choice of volume, channel and SUV. It shows only what the open file offers.
QWidget* makeSourceBar(Session& session);
/// The tool's hint or the running job; the crosshair's position, value and label; the device and its speed.
QStatusBar* makeStatusBar(Session& session);
/// The session's notices, floating at the foot of `host`. Good news fades; the rest stays until it is closed.
QWidget* makeNoticeBar(Session& session, QWidget* host);

}  // namespace isofront::ui
