#pragma once

#include <algorithm>
#include <cstdint>

namespace isofront::ui {

/// Chooses the stride of the surfaces so that a frame fits into a time.
class Detail {
 public:
  static constexpr std::int64_t kLargestStride = 8;

  explicit Detail(double frameSeconds) : budget_(frameSeconds) {}

  [[nodiscard]] std::int64_t stride() const { return stride_; }

  /// Learns from a frame at any stride. Doubling the stride leaves a quarter of the triangles.
  void measured(std::int64_t stride, std::int64_t triangles, double seconds) {
    constexpr std::int64_t kFewTriangles = 20'000;  // With fewer, the time goes on pixels and shaders.
    if (seconds > budget_ && triangles > 2 * kFewTriangles) {
      stride_ = std::max(stride_, std::min(2 * stride, kLargestStride));
    } else if (4 * seconds < budget_ || 2 * triangles < kFewTriangles) {
      stride_ = std::min(stride_, std::max<std::int64_t>(stride / 2, 1));
    }
  }

 private:
  double budget_;
  std::int64_t stride_ = 1;
};

}  // namespace isofront::ui
