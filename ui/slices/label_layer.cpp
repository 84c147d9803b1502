#include <algorithm>

#include "ui/common/theme.h"
#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

/// For each voxel from the first sampled one to the last, its place among the sampled ones, or -1.
std::vector<int> placesOf(const Sampling& sampling) {
  std::vector<int> places(sampling.voxels.back() - sampling.voxels.front() + 1, -1);
  for (int place = 0; place < std::ssize(sampling.voxels); ++place) {
    places[sampling.voxels[place] - sampling.voxels.front()] = place;
  }
  return places;
}

/// For each sampled voxel, one more than the place in `labels` of the last that holds it, or 0.
std::vector<float> sampleLabels(const std::vector<const Label*>& labels, const SliceGrid& grid) {
  const SlicePlane& plane = grid.frame.plane;
  const Region region = grid.region();
  const std::vector<int> columns = placesOf(grid.columns);
  const std::vector<int> rows = placesOf(grid.rows);
  std::vector<float> numbers(grid.columns.voxels.size() * grid.rows.voxels.size());
  float number = 0;
  for (const Label* label : labels) {
    ++number;
    label->voxels.forEachRun(region, [&](Index voxel, std::int64_t length) {
      for (const std::int64_t end = voxel[0] + length; voxel[0] < end; ++voxel[0]) {
        const int column = columns[voxel[plane.axes[0]] - region.begin[plane.axes[0]]];
        const int row = rows[voxel[plane.axes[1]] - region.begin[plane.axes[1]]];
        if (column >= 0 && row >= 0) numbers[column + row * grid.columns.voxels.size()] = number;
      }
    });
  }
  return numbers;
}

void paintVoxels(const std::vector<Label>& labels, const Appearance& appearance, const SliceCanvas& canvas) {
  std::vector<const Label*> shown;
  for (const Label& label : labels) {
    if (label.style.visible && label.voxels.insideCount() > 0) shown.push_back(&label);
  }
  if (shown.empty() || !appearance.overlaysVisible) return;
  // Small labels lie on top, as in an exported label map.
  std::ranges::stable_sort(shown, std::greater(),
                           [](const Label* label) { return label->voxels.insideCount(); });
  canvas.grid.enlarge(sampleLabels(shown, canvas.grid), false, canvas.scratch);

  const int width = canvas.grid.width();
  const int height = canvas.grid.height();
  const int edge = std::max(1, static_cast<int>(canvas.grid.frame.pixelRatio));
  for (int y = 0; y < height; ++y) {
    const float* numbers = canvas.scratch.data() + y * width;
    const float* above = numbers - std::min(edge, y) * width;
    const float* below = numbers + std::min(edge, height - 1 - y) * width;
    QRgb* line = canvas.line(y);
    for (int x = 0; x < width; ++x) {
      const float number = numbers[x];
      if (number == 0) continue;
      const LabelStyle& style = shown[static_cast<int>(number) - 1]->style;
      const bool outline = above[x] != number || below[x] != number ||
                           numbers[std::max(x - edge, 0)] != number ||
                           numbers[std::min(x + edge, width - 1)] != number;
      const double opacity = outline ? 1 : appearance.overlayOpacity * style.opacity;
      line[x] = blend(line[x], toRgb(style.colour), static_cast<unsigned>(256 * opacity));
    }
  }
}

}  // namespace

void paintLabels(const Session& session, const SliceCanvas& canvas) {
  paintVoxels(session.document.labels().labels(), session.view.appearance(), canvas);
}

void paintParts(const Session& session, const SliceCanvas& canvas) {
  if (const auto& front = session.segmenter.front())
    paintVoxels(front->parts.labels(), session.view.appearance(), canvas);
}

void paintBarrier(const Session& session, const SliceCanvas& canvas) {
  const auto channel = [](int value) { return static_cast<std::uint8_t>(value); };
  const LabelStyle style{.colour = {channel(qRed(colour::kBarrier)), channel(qGreen(colour::kBarrier)),
                                    channel(qBlue(colour::kBarrier))}};
  paintVoxels({{style, session.segmenter.marks().barrier}}, session.view.appearance(), canvas);
}

}  // namespace isofront::ui
