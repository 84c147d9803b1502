#include "ui/common/wording.h"

#include <QFile>
#include <algorithm>
#include <cmath>

namespace isofront::ui {

QString pathText(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

std::filesystem::path toPath(const QString& name) {
  return QFile::encodeName(name).toStdString();
}

QString tooltipText(const QString& plain) {
  return "<qt>" + plain.toHtmlEscaped() + "</qt>";
}

QString captionText(QString plain) {
  return plain.replace('&', "&&");
}

QString shortText(std::string_view words, qsizetype most) {
  const QString whole = text(words);
  return whole.size() > most ? whole.left(most - 1) + "…" : whole;
}

QString choiceText(std::string_view choice) {
  if (choice == "db") return "dB";
  if (choice == "plog-flicm") return "PLog-FLICM";
  QString caption = text(choice).replace('-', ' ');
  const qsizetype capitals = choice == "lps" || choice == "ras" ? 3 : 1;
  return caption.replace(0, capitals, caption.left(capitals).toUpper());
}

QString numberText(double value, int digits) {
  if (std::abs(value) >= std::pow(10, digits) && std::abs(value) < 1e12)
    return QString::number(value, 'f', 0);
  return QString::number(value == 0 ? 0 : value, 'g', digits);  // Never "-0".
}

QString groupedText(double value) {
  if (const double size = std::abs(value); size >= 1000 && size < 1e12)
    return (value < 0 ? "-" : "") + countText(std::llround(size));
  return numberText(value);
}

QString countText(std::int64_t count) {
  QString digits = QString::number(count);
  for (qsizetype at = digits.size() - 3; at > 0; at -= 3) digits.insert(at, QChar(0x202F));
  return digits;
}

QString volumeText(std::int64_t voxels, const Geometry& geometry) {
  if (!geometry.spacingKnown) return countText(voxels) + (geometry.is2d() ? " px" : " voxels");
  const double size = static_cast<double>(voxels) * geometry.voxelVolume();
  if (geometry.is2d()) return groupedText(size) + " mm²";
  return size < 1000 ? numberText(size) + " mm³" : groupedText(size / 1000) + " ml";
}

}  // namespace isofront::ui
