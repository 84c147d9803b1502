#pragma once

#include <filesystem>

#include "ui/commands/command.h"

namespace isofront::ui {

/// Adds the submenu that adds layers, and returns it.
QMenu* addLayerMenu(Session& session, QMenu& menu);

/// Opens a layer, and asks which series where a folder holds several.
void openLayerAsking(Session& session, QWidget* window, const std::filesystem::path& path,
                     const std::string& series = {});

}  // namespace isofront::ui
