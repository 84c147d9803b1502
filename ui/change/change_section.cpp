#include "ui/change/change_section.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPointer>

#include "core/mapping/change_mapping.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"
#include "ui/sar/sar_panel.h"

namespace isofront::ui {
namespace {

QString alignmentText(const Alignment& alignment, const Size& size) {
  if (alignment.state == Alignment::State::Unchecked) return "Compared as they lie.";
  const QString residual = QString("Residual %1 px.").arg(alignment.residual, 0, 'f', 2);
  if (alignment.state == Alignment::State::Confirmed) return "The dates line up. " + residual;
  const PlanePoint middle =
      PlanePoint(static_cast<double>(size[0] - 1), static_cast<double>(size[1] - 1)) / 2.0;
  return QString("Aligned: shifted %1 px, turned %2°, scaled %3. ")
             .arg(std::abs(alignment.toAfter(middle) - middle), 0, 'f', 1)
             .arg(alignment.toAfter.degrees(), 0, 'f', 1)
             .arg(std::abs(alignment.toAfter.turn), 0, 'f', 3) +
         residual;
}

class ChangeSection : public QWidget {
 public:
  ChangeSection(Session& session, Mapping& mapping, Swipe& swipe)
      : session_(session),
        mapping_(mapping),
        swipe_(&swipe),
        form_(new ParameterForm(session.document, [this](const Parameters& values) {
          values_ = values;
          remap();
        })) {
    QWidget* later =
        makePathRow("changeAfter", "Later date", "Choose a file", "The image to compare the open one with",
                    session, [this](const QString& path) {
                      later_ = toPath(path);
                      forget();
                      if (mapping_.subject() == "change") mapping_.clear();
                      remap();
                    });
    find_ = textButton("findChange", "Find Change", "primary", "Map what changed by the later date",
                       [this] { remap(); });
    state_->setObjectName("changeState");
    state_->setWordWrap(true);
    swiping_->setObjectName("swipe");
    swiping_->setToolTip("Show the later date to the right of a divider");
    swiping_->setChecked(true);
    connect(swiping_, &QCheckBox::toggled, this, [this] { refresh(); });
    auto* rows = box<QVBoxLayout>(this, {}, 7);
    for (QWidget* row : std::initializer_list<QWidget*>{later, state_, find_, swiping_, form_})
      rows->addWidget(row);

    follow(this, {&mapping.changed}, [this] { refresh(); });
    listen(this, session.document.scanChanged, [this] {
      findings_ = {};
      refresh();
    });
    // Levels in dB belong to one pair. The later date stays while parts of one scene are opened.
    listen(this, session.began, [this, later] {
      forget();
      if (std::exchange(opened_, session_.document.scan()->path) == session_.document.scan()->path) return;
      values_.unset(change_setting::kGain).unset(change_setting::kThreshold);
      later->findChild<QLineEdit*>()->clear();
    });
    opened_ = session.document.scan()->path;
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }
  void hideEvent(QHideEvent* /*event*/) override {
    if (swipe_) swipe_->show({});
  }

 private:
  void forget() {
    change_.forget();
    findings_ = {};
    refresh();
  }

  void remap() {
    refresh();
    if (later_.empty()) return;
    change_.run(mapping_, later_, values_, [this](const ChangeMapping::Findings& findings) {
      findings_ = findings;
      refresh();
    });
  }

  void refresh() {
    using namespace change_setting;
    ParameterList common{&kSensitivity, &kSmoothing, &kRefine, &kSmoothness};
    ParameterList rare{&kMethod, &kAlign, &kThreshold, &kGain};
    for (const Parameter* idle : idleChangeParameters(values_)) {
      std::erase(common, idle);
      std::erase(rare, idle);
    }
    const std::size_t shown = common.size();
    common.append_range(rare);
    form_->setList(common, shown);
    form_->showValues(values_, findings_.used);

    const bool found = !findings_.later.empty();
    state_->setText(found            ? alignmentText(findings_.alignment, findings_.size)
                    : later_.empty() ? "The open image is the earlier date."
                                     : "");
    state_->setVisible(!state_->text().isEmpty());
    find_->setVisible(!later_.empty() &&
                      (mapping_.subject() != "change" || (!mapping_.result() && !mapping_.busy())));
    swiping_->setVisible(found);
    if (swipe_) swipe_->show(isVisible() && swiping_->isChecked() ? findings_.later : Image());
  }

  Session& session_;
  Mapping& mapping_;
  ChangeMapping change_;
  QPointer<Swipe> swipe_;  ///< The view owns it.
  ParameterForm* form_;
  QLabel* state_ = plainLabel({}, "muted");
  QToolButton* find_ = nullptr;
  QCheckBox* swiping_ = new QCheckBox("Swipe between the dates");
  std::filesystem::path opened_;
  std::filesystem::path later_;
  Parameters values_;
  ChangeMapping::Findings findings_;
};

}  // namespace

QWidget* makeChangeSection(Session& session, Mapping& mapping, Swipe& swipe) {
  return new ChangeSection(session, mapping, swipe);
}

}  // namespace isofront::ui
