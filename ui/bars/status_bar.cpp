#include <QProgressBar>
#include <QStatusBar>
#include <cmath>

#include "ui/bars/bars.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QString positionText(const Geometry& geometry, const Index& voxel) {
  const Point point = geometry.toPoint(toContinuous(voxel));
  QStringList indices;
  QStringList lengths;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis < 2 || !geometry.is2d()) indices << QString::number(voxel[axis]);
    lengths << (point[axis] < 0 ? "RAI" : "LPS")[axis] + QString::number(std::abs(point[axis]), 'f', 1);
  }
  const bool placed = geometry.orientationKnown && geometry.spacingKnown;
  return indices.join(", ") + (placed ? "  (" + lengths.join(" ") + ")" : "");
}

QString probeText(const Session& session) {
  const Document& document = session.document;
  const Index& voxel = session.view.crosshair();
  if (!document.isOpen() || !document.geometry().contains(voxel)) return {};
  const double value = document.image().at(voxel);
  const Label* label = document.labels().find(document.labels().valueAt(voxel));
  QStringList parts{positionText(document.geometry(), voxel)};
  parts << (std::isnan(value)
                ? "no data"
                : ("Value " + numberText(value, 6) + " " + text(document.scan()->source.unit)).trimmed());
  for (const Layer& layer : session.layers.all()) {
    if (!layer.scan || !layer.look.visible) continue;
    const Image& image = layer.scan->image;
    const Index there =
        nearestVoxel(image.geometry().toIndex(document.geometry().toPoint(toContinuous(voxel))));
    if (image.geometry().contains(there) && !std::isnan(image.at(there)))
      parts << shortText(layer.name, 10) + " " + numberText(image.at(there));
  }
  if (label) parts << shortText(label->style.name, parts.size() > 2 ? 12 : 22);
  return parts.join("  ·  ");
}

QString deviceText(const Session& session) {
  const auto& info = session.compute.info();
  const auto& front = session.segmenter.front();
  if (!info) return {};
  QString name = info->gpu ? text(info->name) : QString("CPU, %1 threads").arg(info->computeUnits);
  if (session.compute.building()) return "Building kernels, this once…";
  if (!front || front->stepsPerSecond == 0) return name;
  return name + "  ·  " + countText(std::llround(front->stepsPerSecond)) + " steps/s";
}

/// Its width does not depend on its text, so a change costs no new layout of the window.
QLabel* statusLabel(const char* name, Qt::Alignment alignment) {
  QLabel* label = plainLabel({}, "muted");
  label->setObjectName(name);
  label->setAlignment(alignment | Qt::AlignVCenter);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return label;
}

QWidget* makeJobDisplay(Session& session) {
  auto* display = new QWidget;
  auto* progress = new QProgressBar;
  progress->setTextVisible(false);
  progress->setFixedSize(140, 6);
  QLabel* title = statusLabel("job", Qt::AlignLeft);
  QToolButton* cancel = iconButton("close", "Cancel (Escape)", [&session] { session.jobs.cancel(); });
  cancel->setObjectName("cancelJob");
  cancel->setProperty("role", "small");
  cancel->setIconSize({13, 13});
  auto* row = box<QHBoxLayout>(display, {8, 0, 0, 0}, 8);
  row->addWidget(progress);
  row->addWidget(cancel);
  row->addWidget(title, 1);
  follow(display,
         {&session.jobs.changed, &session.tools.picked, &session.tools.used, &session.document.scanChanged},
         [=, &session] {
           const bool busy = session.jobs.busy();
           progress->setVisible(busy);
           cancel->setVisible(busy);
           progress->setMaximum(busy && session.jobs.fraction() == 0 ? 0 : 100);
           progress->setValue(qRound(100 * session.jobs.fraction()));
           const std::string_view hint =
               session.document.isOpen() ? session.tools.current().description().help : "";
           title->setText(busy ? text(session.jobs.title()) + "…" : text(hint));
         });
  return display;
}

}  // namespace

QStatusBar* makeStatusBar(Session& session) {
  auto* bar = new QStatusBar;
  QLabel* probe = statusLabel("probe", Qt::AlignRight);
  QLabel* device = statusLabel("device", Qt::AlignRight);
  device->setContentsMargins(0, 0, 8, 0);
  bar->setSizeGripEnabled(false);
  bar->setFixedHeight(26);
  bar->addWidget(makeJobDisplay(session), 44);
  bar->addWidget(probe, 35);
  bar->addWidget(device, 21);
  follow(probe,
         {&session.view.crosshairMoved, &session.document.scanChanged, &session.document.labelsChanged,
          &session.layers.changed},
         [&session, probe] { probe->setText(probeText(session)); });
  follow(device,
         {&session.compute.started, &session.compute.buildingChanged, &session.segmenter.frontChanged},
         [&session, device] {
           device->setText(deviceText(session));
           if (const auto& info = session.compute.info())
             device->setToolTip(tooltipText(text(info->name + ", " + info->platform)));
         });
  return bar;
}

}  // namespace isofront::ui
