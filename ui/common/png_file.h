#pragma once

#include <QImage>
#include <filesystem>

namespace isofront::ui {

/// Writes safely (see safe_write.h). Throws UsageError unless the name ends in .png.
void writePng(const std::filesystem::path& target, const QImage& picture);

}  // namespace isofront::ui
