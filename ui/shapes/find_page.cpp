#include <QComboBox>
#include <complex>
#include <numbers>

#include "core/shape_tasks/finding.h"
#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"
#include "ui/shapes/pages.h"
#include "ui/slices/slice_view.h"

namespace isofront::ui {
namespace {

void drawMatch(const Found& found, const Match& match, const SliceFrame& frame, QPainter& painter) {
  const int normal = frame.plane.normal;
  const ContinuousIndex centre = found.toVolume(match.centre);
  const double away = (centre[normal] - static_cast<double>(frame.slice)) * frame.geometry.spacing[normal];
  const double reach = 2 * match.radius * frame.scale;
  if (!QRectF({}, frame.size).adjusted(-reach, -reach, reach, reach).contains(frame.toScreen(centre))) return;
  if (!found.detection.outline.empty()) {
    QPolygonF points;
    for (const Vector& point : found.detection.outline)
      points << frame.toScreen(found.toVolume(found.detection.place(match, point)));
    painter.drawPoints(points);
    return;
  }
  // The slice cuts the unit ball, of which the ellipsoid is the image, in a circle.
  constexpr int kCorners = 36;
  const Vector across = match.stretch.at(found.slice ? 2 : normal), axis = across.unit();
  const double depth = -away / (match.radius * across.length());
  if (std::abs(depth) >= 1) return;
  const Vector u = axis.cross(std::abs(axis.x) < 0.7 ? Vector{1, 0, 0} : Vector{0, 1, 0}).unit();
  QPolygonF rim;
  for (int corner = 0; corner < kCorners; ++corner) {
    const auto turn = std::polar(std::sqrt(1 - depth * depth), 2 * std::numbers::pi * corner / kCorners);
    const Vector point = axis * depth + u * turn.real() + axis.cross(u) * turn.imag();
    rim << frame.toScreen(found.toVolume(found.detection.place(match, point)));
  }
  painter.drawPolygon(rim);
}

class FindPage : public QWidget {
 public:
  FindPage(Session& session, ViewGrid& views) : session_(session), views_(views), finding_(session) {
    const auto edited = [this](const Parameters& values) { finding_.setParameters(values); };
    settings_ = new ParameterForm(session.document, edited);
    score_ = new ParameterForm(session.document, edited);
    score_->setList({&detect_setting::kScore}, 1);
    table_ = new ResultTable("matches", [this](int row) {
      goTo(session_, finding_.found()->toVolume(finding_.matches()[row].centre));
      repaintViews();
    });
    QAction* find =
        pageAction(this, "findMatches", "Find", "Search for what is chosen above", [this] { search(); });
    label_ = pageAction(this, "labelMatches", "Make labels",
                        "Grow competing fronts from the matches, each into a label",
                        [this] { finding_.makeLabels(); });

    auto* body = new QWidget;
    auto* upper = box<QVBoxLayout>(body, {12, 0, 12, 0}, 6);
    upper->addWidget(choiceRow("Look for", sought_, "sought"));
    upper->addWidget(planeRow_ = choiceRow("In the slice", plane_, "searchedPlane"));
    upper->addWidget(settings_);
    upper->addWidget(table_, 1);
    auto* footer = box<QVBoxLayout>(nullptr, {12, 6, 12, 12}, 8);
    footer->addWidget(score_);
    footer->addWidget(note_);
    footer->addLayout(primaryRow(find, label_));
    auto* rows = box<QVBoxLayout>(this, {}, 0);
    rows->addWidget(scrolling(body), 1);
    rows->addLayout(footer);

    connect(sought_, &QComboBox::activated, this, [this] { finding_.clear(); });
    follow(this, {&session.document.scanChanged}, [this] { offerChoices(); });
    listen(this, finding_.changed, [this] { refresh(); });
    for (SliceView* view : views.sliceViews()) {
      view->annotations.emplace(
          view->annotations.begin(),
          [this](const Session&, const SliceFrame& frame, QPainter& painter) { draw(frame, painter); });
    }
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { repaintViews(); }
  void hideEvent(QHideEvent* /*event*/) override { repaintViews(); }

 private:
  static QWidget* choiceRow(const QString& caption, QComboBox* list, const char* name) {
    list->setObjectName(name);
    list->setAccessibleName(caption);
    list->setFixedWidth(180);
    auto* row = new QWidget;
    box<QHBoxLayout>(row, {}, 8)->addWidget(plainLabel(caption), 1);
    row->layout()->addWidget(list);
    return row;
  }

  [[nodiscard]] Sought sought() const { return static_cast<Sought>(sought_->currentIndex()); }

  void offerChoices() {
    const Geometry& grid = session_.document.geometry();
    const int before = sought_->currentIndex();
    sought_->clear();
    sought_->addItems(
        {"The front or label", "What the box holds", "A template file", "Circles"});  // As in Sought.
    if (!grid.is2d()) sought_->addItem("Spheres");
    sought_->setCurrentIndex(std::clamp(before, 0, sought_->count() - 1));
    plane_->clear();
    for (const SlicePlane& plane : slicePlanes(grid)) plane_->addItem(text(plane.name), plane.normal);
    refresh();
  }

  void search() {
    const SearchRequest request{sought(), plane_->currentData().toInt()};
    if (request.sought != Sought::TemplateFile)
      return session_.segmenter.whenAtRest([this, request] { finding_.search(request); });
    askForFile(window(), "Choose a template", pathText(session_.document.scan()->path.parent_path()),
               imageKinds(), [this, request](const std::filesystem::path& path) {
                 finding_.search({request.sought, request.normal, path});
               });
  }

  [[nodiscard]] QString describe() const {
    constexpr std::array kHints{
        "Segment or paint one object, then find the others.",
        "Draw the working box round one object, with a margin.", "Find asks for a picture of one object.",
        "Finds round objects in this slice.", "Finds round objects in the whole volume."};
    if (!finding_.found()) return kHints.at(sought_->currentIndex());
    const auto shown = std::ssize(finding_.matches()), all = std::ssize(finding_.found()->detection.matches);
    const QString count = shown == 0 ? "No match" : shown == 1 ? "1 match" : countText(shown) + " matches";
    return all > shown ? QString("%1, and %2 below this score.").arg(count, countText(all - shown))
                       : count + ".";
  }

  void refresh() {
    using namespace detect_setting;
    const bool balls = sought() == Sought::Circles || sought() == Sought::Spheres;
    ParameterList list =
        balls ? ParameterList{&kRadiusMin, &kRadiusMax, &kElongation} : ParameterList{&kScaleMin, &kScaleMax};
    list.insert(list.end(), {&kObjects, &kTolerance, &kSigma, &kEdgeLevel, &kTravel});
    settings_->setList(list, 0);
    for (ParameterForm* form : {settings_, score_}) form->showValues(finding_.parameters(), {});
    planeRow_->setVisible(plane_->count() > 1 && sought() != Sought::Spheres);
    label_->setEnabled(!finding_.matches().empty());
    note_->setText(describe());
    const QString unit = text(session_.document.geometry().lengthUnit());
    table_->setRows(
        balls ? QStringList{"#", "Score", "Radius " + unit} : QStringList{"#", "Score", "Scale", "Angle"},
        static_cast<int>(finding_.matches().size()), [found = finding_.found(), balls](int row, int column) {
          const Match& match = found->detection.matches[row];
          if (column == 0) return QString::number(row + 1);
          if (column == 3) return QString("%1°").arg(qRound(match.angle) % 360);
          return QString::number(column == 1 ? match.score : balls ? match.radius : match.scale, 'f', 2);
        });
    repaintViews();
  }

  void repaintViews() {
    for (SliceView* view : views_.sliceViews()) view->update();
  }

  void draw(const SliceFrame& frame, QPainter& painter) const {
    if (!isVisible() || !finding_.found()) return;
    const Found& found = *finding_.found();
    if (found.slice && *found.slice != VolumeSlice{frame.plane.normal, frame.slice}) return;
    painter.setRenderHint(QPainter::Antialiasing);
    int row = 0;
    for (const Match& match : finding_.matches()) {
      const bool chosen = table_->selectionModel()->isRowSelected(row++);
      painter.setPen(
          QPen(QColor(chosen ? colour::kText : colour::kSeed), found.detection.outline.empty() ? 1.5 : 2));
      drawMatch(found, match, frame, painter);
    }
  }

  Session& session_;
  ViewGrid& views_;
  Finding finding_;
  QComboBox* sought_ = new QComboBox;
  QComboBox* plane_ = new QComboBox;
  QLabel* note_ = pageNote("findState");
  QWidget* planeRow_;
  ParameterForm* settings_;
  ParameterForm* score_;
  ResultTable* table_;
  QAction* label_;
};

}  // namespace

QWidget* makeFindPage(Session& session, ViewGrid& views) {
  return new FindPage(session, views);
}

}  // namespace isofront::ui
