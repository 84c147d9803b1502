#include "ui/common/number_field.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>
#include <cmath>
#include <limits>
#include <utility>

#include "ui/common/wording.h"

namespace isofront::ui {

NumberField::NumberField(std::function<void(double)> entered) : entered_(std::move(entered)) {
  setDecimals(40);
  setRange(-std::numeric_limits<float>::max(), std::numeric_limits<float>::max());
  setKeyboardTracking(false);
  setButtonSymbols(NoButtons);
  setAlignment(Qt::AlignRight);
  setFocusPolicy(Qt::StrongFocus);
  setFixedWidth(76);
  connect(lineEdit(), &QLineEdit::textEdited, this, [this](const QString& typed) {
    typing_ = true;
    typedValid_ = parse(typed).has_value();
  });
  // Not valueChanged(), which Qt also sends when the field is merely hidden or left.
  connect(this, &QDoubleSpinBox::editingFinished, this, [this] {
    if (std::exchange(typing_, false) && typedValid_) entered_(value());
  });
}

void NumberField::stepBy(int steps) {
  typing_ = false;
  QDoubleSpinBox::stepBy(steps);
  entered_(value());
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && std::exchange(typing_, false)) setValue(value());
  QDoubleSpinBox::keyPressEvent(event);
}

/// Scrolling a panel must not change the fields that pass under the pointer.
void NumberField::wheelEvent(QWheelEvent* event) {
  hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore();
}

void NumberField::showNumber(std::optional<double> number) {
  if (typing_ || (blank_ == !number && value() == number.value_or(value()))) return;
  blank_ = !number;
  const bool selected = lineEdit()->hasSelectedText();  // To be typed over.
  setValue(number.value_or(value()));
  if (selected) selectAll();
}

void NumberField::offerStep(double step) {
  if (!typing_ && step != singleStep()) setSingleStep(step);
}

QString NumberField::textFromValue(double number) const {
  return blank_ ? "auto" : numberText(number);
}

/// What is shown is rounded, so reading it back must not change the value.
double NumberField::valueFromText(const QString& typed) const {
  return typed == prefix() + textFromValue(value()) + suffix() ? value() : parse(typed).value_or(value());
}

QValidator::State NumberField::validate(QString& typed, int& /*position*/) const {
  return parse(typed) ? QValidator::Acceptable : QValidator::Intermediate;
}

std::optional<double> NumberField::parse(QString typed) const {
  // "1,000" could be one or a thousand.
  static const QRegularExpression ambiguous(R"(^-?[1-9]\d{0,2},\d{3}$)");
  typed = typed.remove(suffix().trimmed()).trimmed().replace(QChar(0x2212), '-');
  if (ambiguous.match(typed).hasMatch()) return {};
  bool valid = false;
  const double number = typed.replace(',', '.').toDouble(&valid);
  if (!valid || !(number >= minimum() && number <= maximum())) return {};
  return number;
}

}  // namespace isofront::ui
