#include <QPainter>

#include "core/document/saving.h"
#include "core/io/medical/write.h"
#include "core/shape_tasks/radiography.h"
#include "ui/common/listen.h"
#include "ui/common/png_file.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"
#include "ui/shapes/pages.h"

namespace isofront::ui {
namespace {

/// The film, with each outline in its label's colour.
QImage pictureOf(const Exposure& exposure, const LabelSet& labels) {
  if (exposure.film.empty()) return {};
  const Size& size = exposure.film.geometry().size;
  QImage picture(static_cast<int>(size[0]), static_cast<int>(size[1]), QImage::Format_RGB32);
  auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
  std::ranges::transform(exposure.film.voxels<std::uint8_t>(), pixels,
                         [](int grey) { return qRgb(grey, grey, grey); });
  if (exposure.outlines.empty()) return picture;
  for (const std::int32_t value : exposure.outlines.voxels<std::int32_t>()) {
    if (const Label* label = value != 0 ? labels.find(value) : nullptr) *pixels = toRgb(label->style.colour);
    ++pixels;
  }
  return picture;
}

class RadiographView : public QWidget {
 public:
  explicit RadiographView(Session& session) : radiography(session) {
    setObjectName("radiograph");
    setAttribute(Qt::WA_OpaquePaintEvent);
    listen(this, radiography.changed, [this, &session] {
      picture = pictureOf(radiography.exposure(), session.document.labels());
      update();
    });
  }

  Radiography radiography;
  QImage picture;

 protected:
  void showEvent(QShowEvent* /*event*/) override { askForPixels(); }
  void resizeEvent(QResizeEvent* /*event*/) override { askForPixels(); }
  void hideEvent(QHideEvent* /*event*/) override {
    radiography.setPixels({});
    picture = {};
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), colour::kCanvas);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    if (!picture.isNull()) return painter.drawImage(rect(), picture);
    const std::string& problem = radiography.exposure().problem;
    painter.setPen(colour::kMuted);
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     problem.empty() ? "Exposing…" : text(problem));
  }

 private:
  void askForPixels() {
    const QSize pixels = size() * devicePixelRatioF();
    if (isVisible()) radiography.setPixels({pixels.width(), pixels.height()});
  }
};

class RadiographPage : public QWidget {
 public:
  RadiographPage(Session& session, ViewGrid& views)
      : session_(session), views_(views), view_(new RadiographView(session)) {
    using namespace radiograph_setting;
    views.addGuest("Radiograph", view_);
    Radiography& radiography = view_->radiography;
    auto* form = new ParameterForm(session.document,
                                   [&](const Parameters& values) { radiography.setParameters(values); });
    form->setList({&kVoltage, &kFiltration, &kLabels, &kCurrentOnly}, 4);
    form->showValues({}, {});
    QAction* exporting =
        pageAction(this, "saveRadiograph", "Export…", "Save the picture, or the transmitted share", [this] {
          askForShapeFile(this, session_, "Export the radiograph", "radiograph",
                          {{"Picture", {".png"}}, {"Transmitted share I/I₀", {".nrrd", ".nii.gz", ".tif"}}},
                          [this](const std::filesystem::path& target) { save(target); });
        });
    QToolButton* button = actionButton(exporting, Qt::ToolButtonTextOnly);
    button->setProperty("role", "framed");
    QLabel* note = pageNote("radiographState");
    auto* rows = box<QVBoxLayout>(this, {12, 0, 12, 12}, 8);
    rows->addWidget(form);
    rows->addStretch();
    rows->addWidget(note);
    rows->addWidget(button, 0, Qt::AlignRight);
    follow(this, {&radiography.changed, &session.document.scanChanged},
           [this, &radiography, note, exporting] {
             const Exposure& exposure = radiography.exposure();
             const bool flat = session_.document.geometry().is2d();
             note->setText(flat ? "A radiograph needs a CT in 3D, and this image has one slice."
                           : exposure.problem.empty()
                               ? "Turn, move and zoom the 3D view. The radiograph follows it."
                               : text(exposure.problem));
             setRole(note, flat || !exposure.problem.empty() ? "failure" : "muted");
             exporting->setEnabled(!flat && !exposure.film.empty() && !exposure.draft);
           });
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { views_.showGuest(true); }
  void hideEvent(QHideEvent* /*event*/) override { views_.showGuest(false); }

 private:
  void save(const std::filesystem::path& target) {
    const auto write = [target, picture = view_->picture,
                        values = view_->radiography.exposure().transmission](const Progress&) {
      if (values.empty()) throw Error("There is no radiograph to save.");
      if (requireSuffix(target, imageSuffixes()) != ".png") return writeImage(target, values);
      writePng(target, picture);
      return Warnings();
    };
    startSaving(session_, target, "the radiograph", write);
  }

  Session& session_;
  ViewGrid& views_;
  RadiographView* view_;
};

}  // namespace

QWidget* makeRadiographPage(Session& session, ViewGrid& views) {
  return new RadiographPage(session, views);
}

}  // namespace isofront::ui
