#include <QMouseEvent>
#include <cmath>

#include "ui/common/colour_maps.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/sar/sections.h"

namespace isofront::ui {
namespace {

/// The scene's own pixel under each of the screen's, along one side of a view. There are `step` in each of
/// the image's.
std::vector<std::int64_t> scenePixels(const SliceGrid& grid, int side, std::int64_t step) {
  const Sampling& sampling = side == 0 ? grid.columns : grid.rows;
  std::vector<std::int64_t> pixels(sampling.taps.size());
  for (std::size_t n = 0; n < pixels.size(); ++n) {
    const double place = (sampling.firstPixel + static_cast<double>(n) + 0.5) / grid.frame.pixelRatio;
    pixels[n] = std::llround(
        std::floor((grid.frame.toIndex({place, place})[side] + 0.5) * static_cast<double>(step)));
  }
  return pixels;
}

void paintDetail(const Session& session, const SliceCanvas& canvas, SceneView& scene) {
  const SliceFrame& frame = canvas.grid.frame;
  scene.look(canvas.grid.region(), std::abs(frame.voxelStep(0)) * frame.pixelRatio);
  const SceneView::Detail& detail = scene.detail();
  if (detail.image.empty()) return;
  const Appearance& appearance = session.view.appearance();
  const std::array<QRgb, 256> table = colourTable(appearance.colourMap);
  const Region& window = detail.window;
  std::vector<std::int64_t> columns = scenePixels(canvas.grid, 0, scene.step());
  for (std::int64_t& column : columns)
    column =
        column >= window.begin[0] && column < window.end[0] ? (column - window.begin[0]) / detail.step : -1;
  const std::vector<std::int64_t> rows = scenePixels(canvas.grid, 1, scene.step());
  const double gain = 255 / appearance.window.width();
  for (int y = 0; y < canvas.grid.height(); ++y) {
    if (rows[y] < window.begin[1] || rows[y] >= window.end[1]) continue;
    const float* values =
        &detail.image
             .voxels<float>()[(rows[y] - window.begin[1]) / detail.step * detail.image.geometry().size[0]];
    QRgb* line = canvas.line(y);
    for (std::size_t x = 0; x < columns.size(); ++x) {
      if (columns[x] >= 0)
        line[x] = table[static_cast<std::uint8_t>(levelOf(values[columns[x]], appearance.window.low, gain))];
    }
  }
}

/// Like labels: a tint, and an outline where the map's pixels are large enough to see.
void paintMap(const Session& session, const SliceCanvas& canvas, const SceneMap& result) {
  const Appearance& appearance = session.view.appearance();
  if (!appearance.overlaysVisible) return;
  const Size& size = result.map.pixels.geometry().size;
  std::array<std::vector<std::int64_t>, 2> pixels{scenePixels(canvas.grid, 0, result.step),
                                                  scenePixels(canvas.grid, 1, result.step)};
  for (const int side : {0, 1}) {
    for (std::int64_t& pixel : pixels[side]) pixel = std::clamp<std::int64_t>(pixel, 0, size[side] - 1);
    pixels[side].push_back(pixels[side].back());
  }
  const SliceFrame& frame = canvas.grid.frame;
  const bool outlined = std::abs(frame.voxelStep(0)) * frame.pixelRatio >= static_cast<double>(result.step);
  const auto tint =
      static_cast<unsigned>(256 * std::min(1.0, appearance.overlayOpacity * (outlined ? 1 : 2)));
  const std::uint8_t* values = result.map.pixels.voxels<std::uint8_t>().data();
  const std::vector<std::int64_t>& columns = pixels[0];
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const auto rowAt = [&](int at) { return values + pixels[1][std::max(at, 0)] * size[0]; };
    const std::uint8_t* row = rowAt(y);
    QRgb* line = canvas.line(y);
    for (int x = 0; x < canvas.grid.width(); ++x) {
      const std::uint8_t value = row[columns[x]];
      if (value == 0 || value == ClassMap::kNoData) continue;
      const bool edge =
          outlined && (row[columns[std::max(x - 1, 0)]] != value || row[columns[x + 1]] != value ||
                       rowAt(y - 1)[columns[x]] != value || rowAt(y + 1)[columns[x]] != value);
      const auto& colour = result.map.classes[value - 1].colour;
      line[x] = blend(line[x], qRgb(colour[0], colour[1], colour[2]), edge ? 256 : tint);
    }
  }
}

QString placeText(const Ground& ground, const Index& pixel) {
  const auto angle = [](double degrees, const char* ahead, const char* behind) {
    return QString::number(std::abs(degrees), 'f', 5) + "° " + (degrees < 0 ? behind : ahead);
  };
  QStringList parts;
  const geo::Position map = ground.mapPosition(pixel);
  const geo::Position degrees = ground.degrees(pixel);
  if (std::isfinite(degrees[0])) parts << angle(degrees[1], "N", "S") + ", " + angle(degrees[0], "E", "W");
  if (!ground.geographic()) parts << QString("x %1, y %2").arg(map[0], 0, 'f', 1).arg(map[1], 0, 'f', 1);
  return parts.join("  ·  ");
}

/// Says where on the map the pointer is and what lies there, in a corner of the view.
class PlaceLabel : public QLabel {
 public:
  PlaceLabel(SliceView& view, Session& session, std::shared_ptr<SceneView> scene, const Swipe& swipe)
      : QLabel(&view), view_(view), session_(session), scene_(std::move(scene)), swipe_(swipe) {
    setObjectName("mapPlace");
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    view.setMouseTracking(true);
    view.installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Leave) hide();
    if (event->type() == QEvent::MouseMove)
      showAt(view_.frame().toIndex(static_cast<QMouseEvent*>(event)->position()));
    return false;
  }

 private:
  void showAt(const ContinuousIndex& position) {
    const Image& image = session_.document.image();
    const Index voxel = nearestVoxel(position);
    const bool swiping = !swipe_.later().empty() && swipe_.later().geometry().size == image.geometry().size;
    if ((!scene_->ground() && !swiping) || !image.geometry().contains(voxel)) return hide();
    const auto fine = [&](int axis) {
      return std::llround(std::floor((position[axis] + 0.5) * static_cast<double>(scene_->step())));
    };
    const auto levelIn = [&](const Image& date) {
      const double value = date.at(voxel);
      const QString unit = ui::text(session_.document.scan()->source.unit);
      return std::isnan(value) ? "no data" : (numberText(value, 3) + " " + unit).trimmed();
    };
    QStringList parts;
    if (scene_->ground()) parts << placeText(*scene_->ground(), {fine(0), fine(1), 0});
    parts << (swiping ? "Before " + levelIn(image) + ", after " + levelIn(swipe_.later()) : levelIn(image));
    setText(parts.join("  ·  "));
    adjustSize();
    move(8, 8);
    show();
  }

  SliceView& view_;
  Session& session_;
  std::shared_ptr<SceneView> scene_;
  const Swipe& swipe_;
};

}  // namespace

void showSceneIn(SliceView& view, Session& session, const std::shared_ptr<SceneView>& scene,
                 const std::shared_ptr<Mapping>& mapping, const Swipe& swipe) {
  view.layers.insert(view.layers.begin() + 1, [scene](const Session& shown, const SliceCanvas& canvas) {
    paintDetail(shown, canvas, *scene);
  });
  view.layers.emplace_back([mapping](const Session& shown, const SliceCanvas& canvas) {
    if (mapping->result()) paintMap(shown, canvas, *mapping->result());
  });
  for (SliceAnnotation& annotation : view.annotations) {
    const auto* plain = annotation.target<decltype(&drawScaleBar)>();
    if (plain == nullptr || *plain != drawScaleBar) continue;
    annotation = [scene](const Session&, const SliceFrame& frame, QPainter& painter) {
      const auto step = static_cast<double>(scene->step());
      if (scene->ground() && scene->ground()->hasAreas()) {
        drawScaleBarIn("m", 1000 * scene->ground()->pixelWidth() * step, frame, painter);
      } else {
        drawScaleBarIn(text(frame.geometry.lengthUnit()), step, frame, painter);
      }
    };
  }
  follow(&view, {&scene->changed, &mapping->changed}, [&view] { view.updateLayers(); });
  new PlaceLabel(view, session, scene, swipe);
}

}  // namespace isofront::ui
