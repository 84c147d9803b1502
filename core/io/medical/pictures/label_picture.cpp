// What palettes and opacity mean in a picture of labels.

#include <algorithm>

#include "core/io/medical/contents.h"

namespace isofront::medical {
namespace {

bool isClear(const Rgba& colour) {
  return colour[3] == 0;
}

bool isBlack(const Rgba& colour) {
  return !isClear(colour) && colour[0] == 0 && colour[1] == 0 && colour[2] == 0;
}

/// ImageJ shows a mask black on white through such a palette.
bool isInvertedGrey(const std::vector<Rgba>& palette) {
  std::uint8_t grey = 255;
  return palette.size() == 256 && std::ranges::all_of(palette, [&](const Rgba& colour) {
           const std::uint8_t expected = grey--;
           return colour == Rgba{expected, expected, expected, 255};
         });
}

/// Label tools keep values in the indices, with the background at 0. Picture editors order a palette as they
/// like, which shows in a black or clear entry elsewhere.
bool indicesAreValues(const std::vector<Rgba>& palette, std::span<const std::uint8_t> indices) {
  std::array<bool, 256> used{};
  for (const std::uint8_t index : indices) used[index] = true;
  bool clear = false, black = false, coloured = false;
  for (std::size_t index = 0; index < palette.size(); ++index) {
    if (used[index]) (isClear(palette[index]) ? clear : isBlack(palette[index]) ? black : coloured) = true;
  }
  if (isBlack(palette[0])) return coloured || !clear;
  return isClear(palette[0]) || !(clear || black) || isInvertedGrey(palette);
}

/// Leaves the indices with 0 for clear ones, or else gives red, green, blue and opacity.
void applyPalette(Contents& contents, std::vector<Image>& parts) {
  Image indexed = parts.front();
  const auto indices = indexed.voxels<std::uint8_t>();
  std::vector<Rgba> palette = contents.palette;
  const bool values = indicesAreValues(palette, indices);
  palette.resize(256, {0, 0, 0, 255});
  if (values) {
    std::ranges::replace_if(indices, [&](std::uint8_t index) { return isClear(palette[index]); }, 0);
    return;
  }
  parts = allocateParts(indexed.geometry().size, PixelType::UInt8, {.channels = 4});
  for (std::size_t channel = 0; channel < parts.size(); ++channel) {
    std::ranges::transform(indices, parts[channel].voxels<std::uint8_t>().begin(),
                           [&](std::uint8_t index) { return palette[index][channel]; });
  }
  contents.source.channels = 4;
  contents.source.colour = contents.alpha = true;
}

template <class T>
bool allZero(const Image& channel) {
  return std::ranges::all_of(channel.voxels<T>(), [](T value) { return value == 0; });
}

template <class T>
void clearTransparent(std::span<Image> colours, const Image& alpha, bool declared, Warnings& warnings) {
  // BMP and the volume formats have a fourth channel that many writers leave at zero.
  if (!declared && allZero<T>(alpha)) return;
  const auto opacity = alpha.voxels<T>();
  if (!std::ranges::contains(opacity, T{0})) return;
  std::vector<bool> black(opacity.size());
  std::transform(opacity.begin(), opacity.end(), black.begin(), [](T value) { return value != 0; });
  for (Image& channel : colours) {
    const auto values = channel.voxels<T>();
    for (std::size_t n = 0; n < values.size(); ++n) {
      if (opacity[n] == 0) values[n] = 0;
      if (values[n] != 0) black[n] = false;
    }
  }
  if (!std::ranges::contains(black, true)) return;
  if (!std::ranges::all_of(colours, allZero<T>)) {
    warnings.emplace_back("Both the black and the transparent pixels were read as background.");
    return;
  }
  for (Image& channel : colours) std::copy(black.begin(), black.end(), channel.voxels<T>().begin());
}

}  // namespace

void resolvePictureLabels(Contents& contents, std::vector<Image>& parts) {
  if (!contents.palette.empty() && parts.size() == 1) applyPalette(contents, parts);
  const auto channels = static_cast<std::size_t>(contents.source.channels);
  if (!contents.alpha && !(contents.source.colour && channels == 4)) return;
  std::vector<Image> kept;
  for (std::size_t first = 0; first < parts.size(); first += channels) {
    const auto colours = std::span(parts).subspan(first, channels - 1);
    const Image& alpha = parts[first + channels - 1];
    visitPixelType(alpha.type(), [&]<class T>(T /*zero*/) {
      clearTransparent<T>(colours, alpha, contents.alpha, contents.warnings);
    });
    kept.append_range(colours);
  }
  parts = std::move(kept);
  --contents.source.channels;
}

}  // namespace isofront::medical
