#pragma once

#include "core/compute/device.h"

namespace isofront::bench {

/// Kappa on the classic and on synthetic pairs, and false alarms where nothing changed.
void benchChangeAccuracy(Device& device);
/// The default method on pairs up to 4096².
void benchChangeSpeed(Device& device);
/// PLog-FLICM beside a plain one on one thread.
void benchFlicm(Device& device);
/// Alignment beside OpenCV's SIFT, where that is built.
void benchAlignment(Device& device);
void benchRealAlignment(Device& device);
void benchRefusal(Device& device);

}  // namespace isofront::bench
