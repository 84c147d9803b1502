#pragma once

#include <span>
#include <vector>

#include "core/change/job.h"
#include "core/change/statistics.h"

namespace isofront::change {

/// A signed value for each pixel of a tile, on the device. kernels/change/field.cl describes the layout.
struct Field {
  static constexpr int kUnit = 4096;    ///< The level of a value of 1.
  static constexpr int kLimit = 32000;  ///< No level is greater in magnitude.
  static constexpr int kNoData = -32768;
  static constexpr int kBorder = 6;

  struct Layout {
    std::int32_t width, height, pitch;

    explicit Layout(IntPair size) : width(size.x), height(size.y), pitch(size.x / 32 * 32 + 32) {}
    /// With the border.
    [[nodiscard]] std::size_t count() const {
      return static_cast<std::size_t>(pitch) * (height + 2 * kBorder);
    }
    [[nodiscard]] std::size_t offset(std::int64_t i, std::int64_t j) const {
      return (j + kBorder) * pitch + i;
    }
  };

  Layout layout;
  Buffer levels;
};

/// A program of kernels/change/field.cl and the files that follow it.
ProgramSource fieldProgram(const Job& job, const std::vector<std::string>& files);
/// For a kernel that uses FOR_EACH_PIXEL.
Launch overField(const Job& job, const Field::Layout& layout);

/// ln((gain B + e) / (A + e)) of the amplitudes A and B. e is the pedestal, but at most `share` of their
/// mean, and at least the noise floor.
struct RatioRule {
  bool smoothed = true;  ///< Whether each amplitude is first averaged with its neighbours.
  double gain = 1;
  double pedestal = 0;
  double share = 0;
  double noiseFloor = 0;  ///< Pixels whose two amplitudes average less do not count in statistics.
};

Field logRatio(Job& job, const Buffer& before, const Buffer& after, IntPair size, const RatioRule& rule);

/// A denoised pixel depends on those within this many.
inline constexpr int kDenoiseSteps = 24;
/// Total-variation denoising, in place.
void denoise(Job& job, const Field& field, double weight);

/// Adds the pixels of a region of the field that count in statistics.
void tally(Job& job, const Field& field, const Region& region, Histogram& histogram);

/// A pixel's class depends on the values within this many pixels.
inline constexpr int kClassReach = 27;
/// A uchar a pixel, without a border: 0, 1 for darker, 2 for brighter, and 255 for no data.
Buffer classify(Job& job, const Field& field, const Thresholds& thresholds);

}  // namespace isofront::change
