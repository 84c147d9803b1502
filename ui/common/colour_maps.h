#pragma once

#include <QColor>
#include <QStringList>
#include <algorithm>
#include <array>

#include "core/document/view_state.h"

namespace isofront::ui {

/// In the order of ColourMap.
QStringList colourMapNames();
std::array<QRgb, 256> colourTable(ColourMap map);

/// The place of a value in a colour table. No data shows as the lowest.
inline float levelOf(double value, double low, double gain) {
  const double level = (value - low) * gain;
  return static_cast<float>(level > 0 ? std::min(level, 255.0) : 0);
}

/// The place in the Viridis table of a value on a curve. Darker ones would vanish on black.
inline std::uint8_t curveLevel(double value, double low, double high) {
  constexpr float kDarkest = 64;
  return static_cast<std::uint8_t>(
      high > low ? kDarkest + levelOf(value, low, (255 - kDarkest) / (high - low)) : 255);
}

}  // namespace isofront::ui
