#include "ui/panels/segment_panel.h"

#include <QCheckBox>

#include "ui/common/buttons.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/editing/tool_options.h"
#include "ui/panels/histogram_view.h"
#include "ui/panels/parameter_form.h"
#include "ui/panels/setup_rows.h"

namespace isofront::ui {
namespace {

/// The image whose values the model's parameters refer to.
const Scan& followedScan(const Session& session) {
  const Segmenter& segmenter = session.segmenter;
  const bool mapped = segmenter.map() && segmenter.parameters().choice(setting::kModel) == "map";
  return mapped ? *segmenter.map() : session.filtering.solverScan();
}

/// A preset replaces all values, which can then be tuned. One that limits the move needs a start.
QToolButton* makePresets(Session& session, QAction* startFromLabel) {
  QToolButton* button = menuButton("presets", {}, "Presets", "A model and values for common work");
  for (const std::string& name : setting::kPreset.choiceList()) {
    const Parameters values = setting::resolved(Parameters().set(setting::kPreset, name));
    if (name == Parameters().choice(setting::kPreset)) continue;
    const auto lacksStart = [&session, values] {
      return values.isSet(setting::kMargin) && session.segmenter.marks().startLabel == 0;
    };
    QAction* preset = button->menu()->addAction(choiceText(name), button, [=, &session] {
      const History::Group step(session.document.history, {});
      if (lacksStart()) startFromLabel->trigger();
      session.segmenter.setParameters(values);
    });
    preset->setObjectName(text(name));
    QObject::connect(button->menu(), &QMenu::aboutToShow, preset,
                     [=] { preset->setEnabled(!lacksStart() || startFromLabel->isEnabled()); });
  }
  return button;
}

QWidget* makeTuning(Session& session, const SegmentCommands& commands) {
  constexpr std::size_t kCommonParameters = 3;
  auto* tuning = new QWidget;
  const auto edited = [&session](const Parameters& values) { session.segmenter.setParameters(values); };
  auto* model = new ParameterForm(session.document, edited);
  auto* histogram = new HistogramView(session);
  auto* form = new ParameterForm([&session]() -> const Scan& { return followedScan(session); }, edited);
  auto* rows = box<QVBoxLayout>(tuning, {12, 4, 12, 6}, 8);
  auto* choices = box<QHBoxLayout>(nullptr, {}, 4);
  choices->addWidget(model, 1);
  choices->addWidget(makePresets(session, commands.startFromLabel));
  rows->addLayout(choices);
  rows->addWidget(makeToolOptions(session, Tool::Task::Steering));
  rows->addWidget(makeSetupRows(session, commands));
  rows->addWidget(histogram);
  rows->addWidget(form);
  rows->addStretch();
  model->setList({&setting::kModel}, 1);

  follow(tuning, {&session.segmenter.changed, &session.filtering.fedChanged}, [=, &session] {
    const Parameters& values = session.segmenter.parameters();
    const Parameters inForce = session.segmenter.parametersInForce();
    const ParameterList list = session.segmenter.actingParameters();
    histogram->setVisible(std::ranges::contains(list, &setting::kLower));
    form->setList(list, kCommonParameters + std::ranges::count(list, &setting::kMargin));
    model->showValues(values, values);
    form->showValues(values, inForce);
  });
  return scrolling(tuning);
}

QLayout* makeRunControls(Session& session, const SegmentCommands& commands) {
  auto* row = box<QHBoxLayout>(nullptr, {}, 0);
  for (QAction* mode : {commands.live, commands.animate}) {
    QToolButton* button = actionButton(mode, Qt::ToolButtonTextOnly);
    button->setProperty("role", mode == commands.live ? "first" : "last");
    row->addWidget(button);
  }
  row->addStretch();
  auto* tint = new QCheckBox("Tint");
  tint->setObjectName("tintBox");
  tint->setToolTip("Mark the voxels between the thresholds, where the front can grow (T)");
  QObject::connect(tint, &QCheckBox::clicked, tint,
                   [&session](bool on) { session.view.set(&Appearance::tinted, on); });
  row->addWidget(tint);
  follow(tint, {&session.view.appearanceChanged, &session.segmenter.edited}, [&session, tint] {
    tint->setChecked(session.view.appearance().tinted);
    tint->setEnabled(std::ranges::contains(session.segmenter.actingParameters(), &setting::kLower));
  });
  return row;
}

/// The text and its role.
std::pair<QString, const char*> describeResult(const Session& session) {
  const Segmenter& segmenter = session.segmenter;
  const auto& front = segmenter.front();
  if (!segmenter.problem().empty()) return {text(segmenter.problem()), "failure"};
  if (!segmenter.seeded()) return {"Click inside a structure to segment it.", "muted"};
  if (!front) return {"Starting the solver… Its first start on a device compiles it.", "muted"};
  const char* state = segmenter.playing()                                     ? "Growing"
                      : segmenter.busy() && segmenter.mode() == RunMode::Live ? "Solving"
                      : !front->stopped()                                     ? "Paused"
                      : front->status.state == RunState::Settled              ? "Settled"
                                                                              : "Time limit reached";
  QString words = QString("%1  ·  %2  ·  %3 steps")
                      .arg(state, volumeText(front->status.voxels, front->snapshot.geometry()),
                           countText(front->status.steps));
  if (segmenter.busy() || front->warnings.empty()) return {words, ""};
  for (const std::string& warning : front->warnings) words += "\n" + text(warning);
  return {words, "warning"};
}

QLayout* makeOutcome(Session& session, const SegmentCommands& commands) {
  QLabel* result = plainLabel();
  result->setObjectName("result");
  result->setWordWrap(true);
  follow(result, {&session.segmenter.changed}, [&session, result] {
    const auto [words, role] = describeResult(session);
    result->setText(words);
    setRole(result, role);
  });
  auto* rows = box<QVBoxLayout>(nullptr, {12, 4, 12, 12}, 9);
  rows->addLayout(makeRunControls(session, commands));
  rows->addWidget(result);
  rows->addLayout(primaryRow(commands.accept, commands.clearSeeds));
  return rows;
}

}  // namespace

QWidget* makeSegmentPanel(Session& session, const SegmentCommands& commands) {
  auto* panel = new QWidget;
  auto* rows = box<QVBoxLayout>(panel, {}, 0);
  rows->addWidget(makeTuning(session, commands), 1);
  rows->addLayout(makeOutcome(session, commands));
  return panel;
}

}  // namespace isofront::ui
