#include <algorithm>

#include "ui/common/theme.h"
#include "ui/slices/layers.h"

namespace isofront::ui {

void paintTint(const Session& session, const SliceCanvas& canvas) {
  const Appearance& appearance = session.view.appearance();
  if (!appearance.tinted || !appearance.overlaysVisible) return;
  if (!std::ranges::contains(session.segmenter.actingParameters(), &setting::kLower)) return;
  const Parameters values = session.segmenter.parametersInForce();
  if (!values.isSet(setting::kLower) && !values.isSet(setting::kUpper)) return;
  const double lower = values.find(setting::kLower).value_or(setting::kLower.minimum);
  const double upper = values.find(setting::kUpper).value_or(setting::kUpper.maximum);
  const Scan& scan = session.filtering.solverScan();
  const double half = std::min(upper - lower, scan.intensities.stretch().width()) / 2;
  constexpr double kFaintest = 70;  // Of 256.
  constexpr double kGain = 80;
  std::vector<float> shares = scan.image.visit([&](auto voxels) {
    return canvas.grid.sample([&](const Index& index) {
      const double value = voxels[scan.image.geometry().offset(index)];
      const double depth = std::min(value - lower, upper - value);
      return static_cast<float>(depth >= 0 ? kFaintest + kGain * (depth < half ? depth / half : 1) : 0);
    });
  });
  if (const auto& front = session.segmenter.front()) {
    std::ranges::transform(shares, samplePhi(front->snapshot, canvas.grid), shares.begin(),
                           [](float share, float phi) { return phi < 0 ? 0 : share; });
  }
  canvas.grid.enlarge(shares, appearance.interpolated, canvas.scratch);
  const int width = canvas.grid.width();
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const float* row = canvas.scratch.data() + y * width;
    QRgb* line = canvas.line(y);
    for (int x = 0; x < width; ++x) line[x] = blend(line[x], colour::kTint, static_cast<unsigned>(row[x]));
  }
}

}  // namespace isofront::ui
