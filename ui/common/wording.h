#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

#include "core/image/geometry.h"

namespace isofront::ui {

inline QString text(std::string_view utf8) {
  return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}
QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& name);

/// Users' text for a tooltip, or for a button or menu, where markup and '&' would otherwise act.
QString tooltipText(const QString& plain);
QString captionText(QString plain);
/// At most so many characters, of which the last is an ellipsis where some are left out.
QString shortText(std::string_view words, qsizetype most);

/// The caption of a parameter's choice.
QString choiceText(std::string_view choice);

/// With about `digits` significant digits, all digits before the point, and no trailing zeros.
QString numberText(double value, int digits = 4);
/// Likewise, with the thousands set apart as in a count. Not for a field that is read back.
QString groupedText(double value);
/// With thin spaces between thousands.
QString countText(std::int64_t count);
/// The volume of that many voxels, or their area in 2D, in a fitting unit.
QString volumeText(std::int64_t voxels, const Geometry& geometry);

}  // namespace isofront::ui
