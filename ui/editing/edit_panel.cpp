#include "ui/editing/edit_panel.h"

#include <QButtonGroup>
#include <QComboBox>

#include "core/document/editing/operations.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/editing/label_choices.h"
#include "ui/editing/tool_options.h"
#include "ui/panels/parameter_form.h"

namespace isofront::ui {
namespace {

class EditPanel : public QWidget {
 public:
  explicit EditPanel(Session& session) : session_(session) {
    auto* content = new QWidget;
    auto* rows = box<QVBoxLayout>(content, {12, 4, 12, 6}, 7);
    rows->addWidget(makeToolOptions(session, Tool::Task::Painting));
    rows->addWidget(plainLabel("Whole label", "heading"));
    rows->addLayout(makeChoices());
    rows->addWidget(help_);
    rows->addWidget(form_);
    rows->addWidget(otherRow_);
    rows->addStretch();
    auto* other = box<QHBoxLayout>(otherRow_, {}, 8);
    other->addWidget(plainLabel("With"), 1);
    other->addWidget(other_);
    other_->setFixedWidth(140);

    apply_->setObjectName("applyOperation");
    apply_->setToolButtonStyle(Qt::ToolButtonTextOnly);
    apply_->setProperty("role", "primary");
    apply_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* footer = box<QVBoxLayout>(nullptr, {12, 4, 12, 12}, 0);
    footer->addWidget(apply_);
    auto* all = box<QVBoxLayout>(this, {}, 0);
    all->addWidget(scrolling(content), 1);
    all->addLayout(footer);

    follow(this, {&session.document.scanChanged}, [this] { showOperation(); });
    follow(this, {&session.document.currentLabelChanged, &session.jobs.changed}, [this] { showApply(); });
  }

 private:
  [[nodiscard]] const LabelOperation& operation() const {
    return labelOperations().at(choices_->checkedId());
  }

  QLayout* makeChoices() {
    constexpr int kColumns = 3;
    auto* grid = box<QGridLayout>(nullptr, {}, 5);
    for (const LabelOperation& offered : labelOperations()) {
      const auto place = static_cast<int>(choices_->buttons().size());
      QToolButton* button = iconButton(text(offered.name), text(offered.help), [this] { showOperation(); });
      button->setObjectName(text(offered.name) + "Operation");
      button->setText(text(offered.label));
      button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
      button->setIconSize({20, 20});
      button->setProperty("role", "option");
      button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      button->setCheckable(true);
      button->setChecked(place == 0);
      choices_->addButton(button, place);
      grid->addWidget(button, place / kColumns, place % kColumns);
    }
    return grid;
  }

  void showOperation() {
    const Parameters values = form_->values();
    const ParameterList list = operation().parameters(values);
    help_->setText(text(operation().help));
    form_->setList(list, list.size());
    form_->showValues(values, operationDefaults(session_.document.geometry()));
    otherRow_->setVisible(operation().takesOther);
    showApply();
  }

  /// A second operation waits, or it would start from the label as it was before the first.
  void showApply() {
    const Label& label = session_.document.currentLabel();
    const bool possible = operation().takesOther ? other_->count() > 0 : label.voxels.insideCount() > 0;
    apply_->setEnabled(possible && !label.style.locked && !session_.jobs.busy());
    apply_->setText("Apply to " + captionText(shortText(label.style.name, 26)));
  }

  void apply() {
    session_.tools.use(
        [this] { operation().start(session_, form_->values(), other_->currentData().toInt()); });
  }

  Session& session_;
  QButtonGroup* choices_ = new QButtonGroup(this);
  QLabel* help_ = plainLabel({}, "muted");
  ParameterForm* form_ = new ParameterForm(session_.document, [this](const Parameters&) { showOperation(); });
  QWidget* otherRow_ = new QWidget;
  QComboBox* other_ = makeOtherLabelList(session_.document);
  QToolButton* apply_ = iconButton({}, "Change the current label", [this] { apply(); });
};

}  // namespace

QWidget* makeEditPanel(Session& session) {
  return new EditPanel(session);
}

}  // namespace isofront::ui
