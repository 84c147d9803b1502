#include "core/io/geo/band_scene.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/io/files/parallel.h"
#include "core/scene/fill.h"

namespace isofront::geo {
namespace {

/// The mean of each `step` values that are data.
void averageAlong(std::span<const float> row, std::int64_t step, float* means) {
  for (std::int64_t first = 0; first < std::ssize(row); first += step) {
    float sum = 0;
    float count = 0;
    for (const float value : row.subspan(first, std::min(step, std::ssize(row) - first))) {
      sum += std::isnan(value) ? 0 : value;
      count += std::isnan(value) ? 0 : 1;
    }
    *means++ = sum / count;
  }
}

}  // namespace

void BandScene::forEachStrip(const Region& window, const Progress& progress,
                             const std::function<void(const Region&)>& work) const {
  constexpr std::int64_t kStripPixels = 1 << 19;
  const std::int64_t rows =
      band().blockRows * std::max<std::int64_t>(1, kStripPixels / (window.size()[0] * band().blockRows));
  const std::int64_t first = window.begin[1] / rows;
  const std::int64_t count = (window.end[1] + rows - 1) / rows - first;
  const auto strip = [&](std::int64_t n) {
    work(window.intersection({{0, (first + n) * rows, 0}, {window.end[0], (first + n + 1) * rows, 1}}));
  };
  namingFailure("read", info().name, [&] {
    if (!raster_->sequential && window.voxelCount() > kStripPixels / 4)
      return forEachInParallel(count, progress, [&](std::int64_t n, int, const Progress&) { strip(n); });
    for (std::int64_t n = 0; n < count; ++n) {
      progress.report(static_cast<double>(n) / static_cast<double>(count));
      strip(n);
    }
  });
}

template <class T>
void BandScene::readValid(const Region& window, std::int64_t step, T* target, std::int64_t stride) const {
  constexpr T kNone = std::numeric_limits<T>::quiet_NaN();
  const RasterBand& stored = band();
  raster_->read(info().band, window, step, pixelTypeOf<T>(), target, stride);
  const bool masked = stored.masked;
  if (!masked && !stored.noData && stored.type < PixelType::Float32 && stored.scale == 1 &&
      stored.offset == 0)
    return;

  const auto mask = masked ? raster_->readMask(info().band, window, step) : std::vector<std::uint8_t>();
  const std::int64_t width = (window.size()[0] + step - 1) / step;
  const double given = stored.noData.value_or(NAN);
  const T tag =
      static_cast<T>(std::clamp<double>(stored.complex ? std::abs(given) : given,
                                        std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
  const auto scale = static_cast<T>(stored.scale);
  const auto offset = static_cast<T>(stored.offset);
  for (std::int64_t j = 0; j * step < window.size()[1]; ++j) {
    T* row = target + j * stride;
    for (std::int64_t i = 0; i < width; ++i) {
      // Tags near the type's limit are often written with too few digits to match.
      const T value = row[i];
      const T gap = (value != tag) & (std::abs(value) < static_cast<T>(3.39e38)) ? 0 : kNone;
      row[i] = value * scale + offset + gap;
    }
    for (std::int64_t i = 0; masked && i < width; ++i) row[i] = mask[j * width + i] != 0 ? row[i] : kNone;
  }
}

void BandScene::readStrip(const Region& window, float* target, std::int64_t stride) const {
  readValid(window, 1, target, stride);
  const std::int64_t width = window.size()[0];
  const std::int64_t whole = grid().size[0];
  std::vector<float> wide;
  for (std::int64_t j = window.begin[1]; j < window.end[1]; ++j, target += stride) {
    if (borders_ && width != whole && (target[0] == 0 || target[width - 1] == 0)) {
      wide.resize(whole);
      readValid({{0, j, 0}, {whole, j + 1, 1}}, 1, wide.data(), whole);
      blankZeroEnds(wide);
      std::copy_n(&wide[window.begin[0]], width, target);
    }
    blankUntagged({target, target + width}, width == whole);
  }
}

void BandScene::blankUntagged(std::span<float> row, bool whole) const {
  if (borders_ && whole) blankZeroEnds(row);
  if (band().type != PixelType::UInt8 && band().type != PixelType::UInt16)
    blankFillValues(row, band().wholeNumbers());
}

void BandScene::read(const Region& window, float* target, std::int64_t stride) const {
  forEachStrip(window, {}, [&](const Region& strip) {
    readStrip(strip, target + (strip.begin[1] - window.begin[1]) * stride, stride);
  });
}

Image BandScene::overview(const Region& window, std::int64_t step, const Progress& progress) const {
  const std::int64_t width = (window.size()[0] + step - 1) / step;
  Image image(sceneGrid(width, (window.size()[1] + step - 1) / step), PixelType::Float32);
  const std::span<float> pixels = image.voxels<float>();
  if (step > 1 && band().overviews) {
    namingFailure("read", info().name, [&] { readValid(window, step, pixels.data(), width); });
    for (auto row = pixels.begin(); row != pixels.end(); row += width)
      blankUntagged({row, row + width}, true);
    return image;
  }
  forEachStrip(window, progress, [&](const Region& strip) {
    if (step == 1) return readStrip(strip, &pixels[(strip.begin[1] - window.begin[1]) * width], width);
    std::vector<float> row(window.size()[0]);
    for (std::int64_t j = strip.begin[1]; j < strip.end[1]; ++j) {
      const std::int64_t line = (j - window.begin[1]) / step;
      if (j != std::min(window.begin[1] + line * step + step / 2, window.end[1] - 1)) continue;
      readStrip({{window.begin[0], j, 0}, {window.end[0], j + 1, 1}}, row.data(), std::ssize(row));
      convertUnits(row, info().units, SarUnits::Power);
      averageAlong(row, step, &pixels[line * width]);
      convertUnits(pixels.subspan(line * width, width), SarUnits::Power, info().units);
    }
  });
  return image;
}

Image BandScene::stored(const Progress& progress) const {
  const RasterBand& stored = band();
  const bool plain =
      !stored.noData && !stored.complex && stored.scale == 1 && stored.offset == 0 && !stored.masked;
  const bool wide = !stored.complex && pixelBytes(stored.type) >= 4 && stored.type != PixelType::Float32;
  Image image(grid(), plain ? stored.type : wide ? PixelType::Float64 : PixelType::Float32);
  const std::int64_t width = grid().size[0];
  forEachStrip(grid().region(), progress, [&](const Region& strip) {
    visitPixelType(image.type(), [&]<class T>(T /*zero*/) {
      T* target = &image.voxels<T>()[strip.begin[1] * width];
      if constexpr (std::is_floating_point_v<T>) {
        readValid(strip, 1, target, width);
      } else {
        raster_->read(info().band, strip, 1, image.type(), target, width);
      }
    });
  });
  return image;
}

}  // namespace isofront::geo
