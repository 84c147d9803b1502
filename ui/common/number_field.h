#pragma once

#include <QDoubleSpinBox>
#include <functional>
#include <optional>

namespace isofront::ui {

/// A number to type, or to step with the arrow keys and the wheel. It takes a decimal point or comma,
/// whatever the locale, and reports only what the user does.
class NumberField : public QDoubleSpinBox {
 public:
  explicit NumberField(std::function<void(double)> entered);

  /// Shows "auto" for nothing. Text that is being typed is left alone.
  void showNumber(std::optional<double> number);

  /// In place of setSingleStep(), which wipes text that is being typed.
  void offerStep(double step);

  void stepBy(int steps) override;

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  [[nodiscard]] QString textFromValue(double number) const override;
  [[nodiscard]] double valueFromText(const QString& typed) const override;
  QValidator::State validate(QString& typed, int& position) const override;

 private:
  [[nodiscard]] std::optional<double> parse(QString typed) const;

  std::function<void(double)> entered_;
  bool blank_ = false;
  bool typing_ = false;
  bool typedValid_ = false;
};

}  // namespace isofront::ui
