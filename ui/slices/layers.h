#pragma once

#include <QImage>

#include "core/document/session.h"
#include "ui/slices/slice_frame.h"

namespace isofront::ui {

/// The device pixels of a view that show the image: grid.width() × grid.height() of them.
class SliceCanvas {
 public:
  SliceCanvas(const SliceGrid& shown, QImage& picture, std::vector<float>& room)
      : grid(shown), scratch(room), picture_(picture) {}

  [[nodiscard]] QRgb* line(int y) const {
    return reinterpret_cast<QRgb*>(picture_.scanLine(grid.rows.firstPixel + y)) + grid.columns.firstPixel;
  }

  const SliceGrid& grid;
  std::vector<float>& scratch;  ///< For SliceGrid::enlarge(); kept between pictures.

 private:
  QImage& picture_;
};

/// Colours the pixels of a slice, over those of the layers before it.
using SliceLayer = std::function<void(const Session&, const SliceCanvas&)>;

void paintImage(const Session& session, const SliceCanvas& canvas);
/// The result of the chain of filters: right of the divider, or as a layer.
void paintFiltered(const Session& session, const SliceCanvas& canvas);
/// The session's layers: other images, the speed and the edges.
void paintLayers(const Session& session, const SliceCanvas& canvas);
/// Where the front can still grow: the voxels between the thresholds, the more strongly the faster it would.
void paintTint(const Session& session, const SliceCanvas& canvas);
/// Voxel by voxel, filled and outlined.
void paintLabels(const Session& session, const SliceCanvas& canvas);
/// Competing fronts at rest, like labels. paintFront() then leaves them out.
void paintParts(const Session& session, const SliceCanvas& canvas);
void paintBarrier(const Session& session, const SliceCanvas& canvas);
/// Filled, with the contour where φ crosses zero between voxels.
void paintFront(const Session& session, const SliceCanvas& canvas);

/// φ of the sampled voxels, negative inside.
std::vector<float> samplePhi(const FrontSnapshot& front, const SliceGrid& grid);

/// `share` of `over`, from 0 to 256, on `under`.
inline QRgb blend(QRgb under, QRgb over, unsigned share) {
  const auto mixed = [&](QRgb channels) {
    return ((under & channels) * (256 - share) + (over & channels) * share) >> 8 & channels;
  };
  return 0xff000000 | mixed(0x00ff00ff) | mixed(0x0000ff00);
}

}  // namespace isofront::ui
