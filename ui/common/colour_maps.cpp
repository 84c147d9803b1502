#include "ui/common/colour_maps.h"

#include <cmath>
#include <vector>

namespace isofront::ui {
namespace {

std::vector<QRgb> stopsOf(ColourMap map) {
  switch (map) {
    case ColourMap::Inverted:
      return {0xffffff, 0x000000};
    case ColourMap::Hot:
      return {0x000000, 0xe00000, 0xffd000, 0xffffff};
    case ColourMap::Viridis:
      return {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
    case ColourMap::Signed:
      return {0x2050c0, 0xf0f0f0, 0xd02818};
    case ColourMap::Grey:
      break;
  }
  return {0x000000, 0xffffff};
}

}  // namespace

QStringList colourMapNames() {
  return {"Grey", "Inverted", "Hot", "Viridis", "Blue–red"};
}

std::array<QRgb, 256> colourTable(ColourMap map) {
  const std::vector<QRgb> stops = stopsOf(map);
  std::array<QRgb, 256> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double place = static_cast<double>(level * (stops.size() - 1)) / 255;
    const std::size_t first = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mixed = [&](int (*channel)(QRgb)) {
      return qRound(
          std::lerp(channel(stops[first]), channel(stops[first + 1]), place - static_cast<double>(first)));
    };
    table[level] = qRgb(mixed(qRed), mixed(qGreen), mixed(qBlue));
  }
  return table;
}

}  // namespace isofront::ui
