#include "ui/panels/setup_rows.h"

#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

struct SetupRow {
  const char* name;
  QString (*describe)(const Session&);  ///< Empty while there is no such thing.
  void (*remove)(Session&);
};

QString describeFed(const Session& session) {
  const auto& fed = session.filtering.fed();
  return fed ? "Filtered: " + text(describeChain(fed->chain)) : QString();
}

QString describeDriver(const Session& session) {
  const Layer* layer = session.layers.driver();
  return layer ? "On the layer " + text(layer->name) : QString();
}

bool followsMap(const Session& session) {
  return session.segmenter.parameters().choice(setting::kModel) == "map";
}

QString describeMap(const Session& session) {
  const auto& map = session.segmenter.map();
  return map && followsMap(session) ? "Map: " + pathText(map->name()) : QString();
}

QString describeStart(const Session& session) {
  const std::int32_t value = session.segmenter.marks().startLabel;
  if (value == 0) return {};
  const Label* label = session.document.labels().find(value);
  return "Starts from " + (label ? text(label->style.name) : "a removed label");
}

QString describeBarrier(const Session& session) {
  const SparseMask& barrier = session.segmenter.marks().barrier;
  return barrier.insideCount() > 0 ? "Barriers: " + volumeText(barrier.insideCount(), barrier.geometry())
                                   : QString();
}

QString describeBox(const Session& session) {
  const auto& region = session.segmenter.setup().box;
  if (!region) return {};
  const Size size = region->size();
  return QString("Working box: %1 × %2").arg(size[0]).arg(size[1]) +
         (session.document.geometry().is2d() ? " pixels" : QString(" × %1 voxels").arg(size[2]));
}

constexpr std::array<SetupRow, 6> kSetupRows{
    {{"fedRow", describeFed, [](Session& session) { session.filtering.stopFeeding(); }},
     {"layerRow", describeDriver, [](Session& session) { session.layers.stopDriving(); }},
     {"mapRow", describeMap, [](Session& session) { session.segmenter.setMap({}); }},
     {"startRow", describeStart, [](Session& session) { session.segmenter.startFrom(nullptr); }},
     {"barrierRow", describeBarrier, [](Session& session) { session.segmenter.setBarrier({}); }},
     {"boxRow", describeBox, [](Session& session) { session.segmenter.setBox({}); }}}};

void addSetupRow(Session& session, const SetupRow& about, QLayout& rows) {
  auto* frame = new QWidget;
  frame->setObjectName(about.name);
  frame->setProperty("role", "step");
  QLabel* caption = plainLabel();
  caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QToolButton* remove = iconButton("close", "Remove", [&session, about] { about.remove(session); });
  remove->setIconSize({12, 12});
  auto* row = box<QHBoxLayout>(frame, {8, 1, 2, 1}, 4);
  row->addWidget(caption, 1);
  row->addWidget(remove);
  rows.addWidget(frame);
  follow(frame, {&session.segmenter.edited, &session.filtering.fedChanged, &session.document.labelsChanged},
         [&session, about, frame, caption] {
           caption->setText(about.describe(session));
           caption->setToolTip(tooltipText(caption->text()));
           frame->setVisible(!caption->text().isEmpty());
         });
}

}  // namespace

QWidget* makeSetupRows(Session& session, const SegmentCommands& commands) {
  auto* all = new QWidget;
  auto* rows = box<QVBoxLayout>(all, {}, 3);
  for (const SetupRow& about : kSetupRows) addSetupRow(session, about, *rows);
  QToolButton* map = actionButton(commands.chooseMap, Qt::ToolButtonTextOnly);
  QToolButton* start = actionButton(commands.startFromLabel, Qt::ToolButtonTextOnly);
  for (QToolButton* link : {map, start}) {
    link->setProperty("role", "link");
    rows->addWidget(link);
  }
  follow(all, {&session.segmenter.edited, &session.document.currentLabelChanged}, [&session, map, start] {
    map->setVisible(followsMap(session) && !session.segmenter.map());
    start->setVisible(start->defaultAction()->isEnabled() && !session.segmenter.seeded());
  });
  return all;
}

}  // namespace isofront::ui
