#include "ui/panels/parameter_form.h"

#include <QApplication>
#include <utility>

#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace isofront::ui {

ParameterForm::ParameterForm(const Document& document, std::function<void(const Parameters&)> edited)
    : ParameterForm([&document]() -> const Scan& { return *document.scan(); }, std::move(edited)) {}

ParameterForm::ParameterForm(ScanInUse scan, std::function<void(const Parameters&)> edited)
    : scan_(std::move(scan)), edited_(std::move(edited)) {
  box<QVBoxLayout>(this, {}, 0);
}

void ParameterForm::setList(const ParameterList& list, std::size_t common) {
  if (list == list_) return;
  list_ = list;
  const auto focused = std::ranges::find_if(
      controls_, [](const QWidget* control) { return control->isAncestorOf(QApplication::focusWidget()); });
  const QString focusedName = focused != controls_.end() ? (*focused)->objectName() : QString();
  if (!focusedName.isEmpty()) QApplication::focusWidget()->clearFocus();  // Or it would jump to any button.
  controls_.clear();
  if (QWidget* retired = std::exchange(body_, new QWidget)) {
    retired->hide();
    retired->deleteLater();  // One of its controls may be the caller.
  }
  auto* rows = box<QVBoxLayout>(body_, {}, 6);
  auto* folded = new QWidget(body_);
  auto* foldedRows = box<QVBoxLayout>(folded, {}, 6);
  const auto edit = [this, body = body_](const ParameterControl::Change& change) {
    if (body != body_) return;  // A retired field that loses the focus.
    Parameters next = values_;
    change(next);
    showValues(next, Parameters(inForce_));
    edited_(next);
  };
  for (const Parameter* parameter : list) {
    controls_.push_back(makeControl(*parameter, scan_, edit));
    (controls_.size() <= common ? rows : foldedRows)->addWidget(controls_.back());
  }
  if (list.size() > common) {
    auto* fold = new QToolButton;
    fold->setObjectName("more");
    fold->setText("More settings");
    fold->setProperty("role", "fold");
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setIconSize({12, 12});
    const auto unfold = [this, fold, folded](bool open) {
      unfolded_ = open;
      fold->setIcon(icon(open ? "down" : "right"));
      folded->setVisible(open);
    };
    connect(fold, &QToolButton::clicked, fold, [this, unfold] { unfold(!unfolded_); });
    rows->addWidget(fold);
    rows->addWidget(folded);
    unfold(unfolded_);
  } else {
    folded->hide();
  }
  layout()->addWidget(body_);
  for (QWidget* control : controls_) {
    if (control->objectName() == focusedName && control->focusProxy()) control->setFocus();
  }
}

void ParameterForm::showValues(const Parameters& values, const Parameters& inForce) {
  values_ = values;
  inForce_ = inForce;
  for (ParameterControl* control : controls_) control->showValue(values, inForce);
}

}  // namespace isofront::ui
