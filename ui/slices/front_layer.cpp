#include <algorithm>
#include <cmath>

#include "core/image/front_voxels.h"
#include "ui/common/theme.h"
#include "ui/slices/layers.h"

namespace isofront::ui {

/// Half a unit is added, so that the contour passes between the values -1 (inside) and 0 (outside).
std::vector<float> samplePhi(const FrontSnapshot& front, const SliceGrid& grid) {
  return grid.sample(
      [phi = valuesOf(front)](const Index& index) { return static_cast<float>(phi(index)) + 0.5F; });
}

void paintFront(const Session& session, const SliceCanvas& canvas) {
  const auto& front = session.segmenter.front();
  const Appearance& appearance = session.view.appearance();
  if (!front || !front->parts.labels().empty() || !appearance.overlaysVisible) return;
  canvas.grid.enlarge(samplePhi(front->snapshot, canvas.grid), true, canvas.scratch);

  const auto fill = static_cast<unsigned>(256 * appearance.overlayOpacity);
  const auto reach = static_cast<float>(0.6 * canvas.grid.frame.pixelRatio + 0.5);  // In device pixels.
  const int width = canvas.grid.width();
  const int height = canvas.grid.height();
  for (int y = 0; y < height; ++y) {
    const float* phi = canvas.scratch.data() + y * width;
    const float* above = y > 0 ? phi - width : phi;
    const float* below = y + 1 < height ? phi + width : phi;
    QRgb* line = canvas.line(y);
    for (int x = 0; x < width; ++x) {
      if (phi[x] >= FrontSnapshot::kFarOutside) continue;
      // φ over its gradient is the distance to the contour, from which follows how much of a pixel it covers.
      const float across = (phi[std::min(x + 1, width - 1)] - phi[std::max(x - 1, 0)]) / 2;
      const float down = (below[x] - above[x]) / 2;
      const float slopeSquared = across * across + down * down;
      unsigned share = phi[x] < 0 ? fill : 0;
      if (phi[x] * phi[x] < reach * reach * slopeSquared) {
        const float covered = std::min(1.0F, reach - std::abs(phi[x]) / std::sqrt(slopeSquared));
        share += static_cast<unsigned>(std::max(0.0F, covered) * static_cast<float>(256 - share));
      }
      if (share > 0) line[x] = blend(line[x], colour::kAccent, share);
    }
  }
}

}  // namespace isofront::ui
