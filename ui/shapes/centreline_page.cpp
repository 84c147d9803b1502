#include "core/shape_tasks/tracing.h"
#include "ui/common/colour_maps.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"
#include "ui/shapes/pages.h"
#include "ui/slices/slice_view.h"

namespace isofront::ui {
namespace {

/// The colours that the 3D view gives its curves, from the thinnest place to the thickest.
struct RadiusColours {
  explicit RadiusColours(const Centrelines& centrelines) {
    for (const Branch& branch : centrelines.branches) {
      low = std::min(low, branch.leastRadius);
      high = std::max(high, branch.greatestRadius);
    }
  }

  [[nodiscard]] QColor of(double radius) const { return table[curveLevel(radius, low, high)]; }

  double low = INFINITY, high = 0;
  std::array<QRgb, 256> table = colourTable(ColourMap::Viridis);
};

class CentrelinePage : public QWidget {
 public:
  CentrelinePage(Session& session, ViewGrid& views)
      : session_(session), tracing_(session), flat_(views.sliceViews().front()) {
    auto* form = new ParameterForm(session.document,
                                   [this](const Parameters& values) { tracing_.setParameters(values); });
    form->setList({&centreline_setting::kPrune}, 1);
    form->showValues({}, {});
    table_ = new ResultTable("branches", [this](int row) {
      const std::vector<Point>& points = tracing_.traced()->centrelines.branches[row].line.points;
      goTo(session_, session_.document.geometry().toIndex(points[points.size() / 2]));
    });
    QAction* trace = pageAction(this, "findCentrelines", "Find centrelines",
                                "Thin the front, or else the current label", [this] { tracing_.trace(); });
    save_ =
        pageAction(this, "saveCentrelines", "Export…", "Save the lines as VTP, or the table as CSV", [this] {
          askForShapeFile(this, session_, "Export centrelines", "centrelines",
                          {{"VTK lines", {".vtp"}}, {"Table of branches", {".csv"}}},
                          [this](const std::filesystem::path& target) { tracing_.save(target); });
        });
    QToolButton* clear = iconButton("close", "Remove the centrelines", [this] { tracing_.clear(); });
    clear->setObjectName("clearCentrelines");
    clear->setIconSize({13, 13});
    ramp_->setScaledContents(true);
    ramp_->setFixedHeight(6);
    auto* legend = box<QHBoxLayout>(legend_, {}, 8);
    legend->addWidget(plainLabel("Radius"));
    legend->addWidget(thinnest_);
    legend->addWidget(ramp_, 1);
    legend->addWidget(thickest_);
    legend->addWidget(clear);

    auto* rows = box<QVBoxLayout>(this, {12, 0, 12, 12}, 8);
    rows->addWidget(form);
    rows->addWidget(table_, 1);
    rows->addWidget(legend_);
    rows->addWidget(note_);
    rows->addLayout(primaryRow(trace, save_));
    follow(this, {&tracing_.changed}, [this] { refresh(); });
    flat_->annotations.emplace(
        flat_->annotations.begin(),
        [this](const Session&, const SliceFrame& frame, QPainter& painter) { draw(frame, painter); });
  }

 private:
  void refresh() {
    const std::shared_ptr<const Tracing::Traced> traced = tracing_.traced();
    const QString unit = text(session_.document.geometry().lengthUnit());
    table_->setRows(
        {"#", "Length " + unit, "Radius " + unit, "Tortuosity"},
        traced ? static_cast<int>(traced->centrelines.branches.size()) : 0, [traced](int row, int column) {
          const Branch& branch = traced->centrelines.branches[row];
          if (column == 0) return QString::number(row + 1);
          if (column == 1) return QString::number(branch.length, 'f', 1);
          if (column == 2) return QString::number(branch.meanRadius, 'f', 2);
          return branch.tortuosity ? QString::number(*branch.tortuosity, 'f', 2) : QString("ring");
        });
    save_->setEnabled(traced != nullptr);
    legend_->setVisible(traced != nullptr);
    flat_->update();
    if (!traced) return note_->setText("Segment a vessel, an airway or another tube, or choose its label.");
    const Centrelines& lines = traced->centrelines;
    note_->setText(QString("Of %1: %2 %3, %4 %5 in all.")
                       .arg(text(traced->name), countText(std::ssize(lines.branches)),
                            lines.branches.size() == 1 ? "branch" : "branches", groupedText(lines.length()),
                            unit));
    const RadiusColours colours(lines);
    QImage ramp(64, 1, QImage::Format_RGB32);
    for (int x = 0; x < ramp.width(); ++x)
      ramp.setPixelColor(x, 0, colours.of(std::lerp(colours.low, colours.high, x / (ramp.width() - 1.0))));
    ramp_->setPixmap(QPixmap::fromImage(ramp));
    thinnest_->setText(numberText(colours.low, 2));
    thickest_->setText(numberText(colours.high, 2) + " " + unit);
  }

  /// A 2D image has no 3D view, so its lines are drawn on it.
  void draw(const SliceFrame& frame, QPainter& painter) const {
    if (!tracing_.traced() || !frame.geometry.is2d()) return;
    const RadiusColours colours(tracing_.traced()->centrelines);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Branch& branch : tracing_.traced()->centrelines.branches) {
      const auto place = [&](std::size_t i) {
        return frame.toScreen(frame.geometry.toIndex(branch.line.points[i]));
      };
      for (std::size_t i = 1; i < branch.line.points.size(); ++i) {
        painter.setPen(QPen(colours.of(branch.line.radii[i]), 2));
        painter.drawLine(place(i - 1), place(i));
      }
    }
  }

  Session& session_;
  Tracing tracing_;
  SliceView* flat_;
  QLabel* note_ = pageNote("centrelineState");
  QWidget* legend_ = new QWidget;
  QLabel* ramp_ = new QLabel;
  QLabel* thinnest_ = plainLabel({}, "muted");
  QLabel* thickest_ = plainLabel({}, "muted");
  ResultTable* table_;
  QAction* save_;
};

}  // namespace

QWidget* makeCentrelinePage(Session& session, ViewGrid& views) {
  return new CentrelinePage(session, views);
}

}  // namespace isofront::ui
