#pragma once

#include "ui/main_window.h"

namespace isofront::ui {

/// Runs the event loop until the demo, which must be opening, has settled and is drawn in full. Then writes
/// mask.nii.gz and window.png into a folder, which is made if need be, and returns their paths.
/// Throws Error if any of that fails.
Paths captureDemo(MainWindow& window, const std::filesystem::path& folder);

}  // namespace isofront::ui
