#include "ui/panels/parameter_control.h"

#include <QCheckBox>
#include <QComboBox>
#include <cmath>

#include "ui/common/number_field.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

/// Which values a slider covers. With a power above 1, small values get more of its length.
struct SliderScale {
  static constexpr int kPositions = 1000;
  IntensityRange range;
  double power = 1;
  bool whole = false;

  [[nodiscard]] int position(double value) const {
    return qRound(kPositions *
                  std::pow(std::clamp((value - range.low) / range.width(), 0.0, 1.0), 1 / power));
  }
  [[nodiscard]] double value(int at) const {
    const double above = range.width() * std::pow(1.0 * at / kPositions, power);
    return roundWithin(range.low + above, power == 1 ? range.width() : above, whole);
  }
};

SliderScale scaleOf(const Parameter& parameter, const Scan& scan) {
  constexpr double kUnbounded = 1000;  // A limit above this only guards against nonsense.
  const Geometry& grid = scan.image.geometry();
  const IntensityRange usual = scan.intensities.usualRange();
  const bool whole = parameter.kind == ParameterKind::Integer;
  const double low = std::max(parameter.minimum, 0.0);
  const auto upTo = [&](double high) {
    return SliderScale{{low, std::min(low + high, parameter.maximum)}, 3, whole};
  };
  switch (parameter.unit) {
    case Unit::Intensity:
      return parameter.minimum < 0 ? SliderScale{usual, 1, scan.intensities.whole()} : upTo(usual.width());
    case Unit::IntensityPerLength:
      return upTo(usual.width() / grid.finestSpacing());
    case Unit::Length:
      return upTo(grid.finestSpacing() *
                  (parameter.maximum > kUnbounded ? 4.0 * std::ranges::max(grid.size) : 16));
    default:
      break;
  }
  if (parameter.minimum < -kUnbounded)
    return {usual, 1, whole};  // It can only be measured against the image.
  const double span = parameter.maximum - parameter.minimum;
  if (span <= 100)
    return {{parameter.minimum, parameter.maximum},
            span > 20 && parameter.minimum >= 0 && !whole && parameter.unit != Unit::Percent ? 3.0 : 1.0,
            whole};
  return upTo(20 * std::max(1.0, parameter.standard.value_or(1)));
}

QString unitText(const Parameter& parameter, const Scan& scan) {
  const std::string_view length = scan.image.geometry().lengthUnit();
  return text(parameter.unit == Unit::Intensity ? scan.source.unit : unitName(parameter.unit, length));
}

class NumberControl : public ParameterControl {
 public:
  NumberControl(const Parameter& parameter, ScanInUse scan, const Edit& edit)
      : parameter_(parameter), scan_(std::move(scan)) {
    const auto set = [&parameter, edit](double value) {
      if (parameter.kind == ParameterKind::Integer) value = std::round(value);
      edit([&](Parameters& values) {
        values.set(parameter, std::clamp(value, parameter.minimum, parameter.maximum));
      });
    };
    field_ = new NumberField(set);
    field_->setRange(parameter.minimum, parameter.maximum);
    field_->setAccessibleName(text(parameter.label));
    slider_ = slider(SliderScale::kPositions, [this, set](int at) { set(scale().value(at)); });
    slider_->setSingleStep(4);
    slider_->setPageStep(40);
    slider_->setAccessibleName(text(parameter.label));
    reset_ = iconButton("reset", parameter.standard ? "Back to the default" : "Back to automatic",
                        [&parameter, edit] { edit([&](Parameters& values) { values.unset(parameter); }); });
    reset_->setIconSize({13, 13});
    reset_->setProperty("role", "small");

    auto* caption = box<QHBoxLayout>(nullptr, {}, 5);
    caption->addWidget(plainLabel(text(parameter.label)));
    caption->addWidget(unit_);
    caption->addStretch();
    caption->addWidget(reset_);
    caption->addWidget(field_);
    auto* rows = box<QVBoxLayout>(this, {}, 1);
    rows->addLayout(caption);
    rows->addWidget(slider_);
  }

  void showValue(const Parameters& values, const Parameters& inForce) override {
    const bool set = values.isSet(parameter_);
    const std::optional<double> value = (set ? values : inForce).find(parameter_);
    const SliderScale along = scale();
    field_->showNumber(value);
    field_->offerStep(along.whole ? 1 : roundWithin(along.range.width() / 300, along.range.width(), false));
    ui::showValue(slider_, value ? along.position(*value) : 0);
    setRole(field_, set ? "" : "automatic");
    setRole(slider_, set ? "" : "automatic");
    reset_->setVisible(set);
    unit_->setText(unitText(parameter_, scan_()));
  }

 private:
  [[nodiscard]] SliderScale scale() const { return scaleOf(parameter_, scan_()); }

  const Parameter& parameter_;
  ScanInUse scan_;
  QLabel* unit_ = plainLabel({}, "muted");
  NumberField* field_;
  QSlider* slider_;
  QToolButton* reset_;
};

class ChoiceControl : public ParameterControl {
 public:
  ChoiceControl(const Parameter& parameter, const Edit& edit) : parameter_(parameter) {
    for (const std::string& choice : parameter.choiceList()) {
      list_->addItem(choiceText(choice), text(choice));
    }
    setFocusProxy(list_);
    list_->setFixedWidth(140);
    list_->setAccessibleName(text(parameter.label));
    connect(list_, &QComboBox::activated, this, [&parameter, edit](int place) {
      edit([&](Parameters& values) { values.set(parameter, parameter.choiceList().at(place)); });
    });
    auto* row = box<QHBoxLayout>(this, {}, 8);
    row->addWidget(plainLabel(text(parameter.label)), 1);
    row->addWidget(list_);
  }

  void showValue(const Parameters& values, const Parameters& inForce) override {
    list_->setCurrentIndex(
        list_->findData(text((values.isSet(parameter_) ? values : inForce).choice(parameter_))));
  }

 private:
  const Parameter& parameter_;
  QComboBox* list_ = new QComboBox;
};

class FlagControl : public ParameterControl {
 public:
  FlagControl(const Parameter& parameter, const Edit& edit) : parameter_(parameter) {
    setFocusProxy(check_);
    check_->setText(text(parameter.label));
    connect(check_, &QCheckBox::clicked, this, [&parameter, edit](bool checked) {
      edit([&](Parameters& values) { values.set(parameter, checked ? 1 : 0); });
    });
    box<QHBoxLayout>(this, {}, 0)->addWidget(check_);
  }

  void showValue(const Parameters& values, const Parameters& inForce) override {
    check_->setChecked((values.isSet(parameter_) ? values : inForce).flag(parameter_));
  }

 private:
  const Parameter& parameter_;
  QCheckBox* check_ = new QCheckBox;
};

ParameterControl* controlOfKind(const Parameter& parameter, const ScanInUse& scan,
                                const ParameterControl::Edit& edit) {
  if (parameter.kind == ParameterKind::Choice) return new ChoiceControl(parameter, edit);
  if (parameter.kind == ParameterKind::Flag) return new FlagControl(parameter, edit);
  return new NumberControl(parameter, scan, edit);
}

}  // namespace

ParameterControl* makeControl(const Parameter& parameter, const ScanInUse& scan,
                              const ParameterControl::Edit& edit) {
  ParameterControl* control = controlOfKind(parameter, scan, edit);
  control->setObjectName(text(parameter.name));
  control->setToolTip(tooltipText(text(parameter.help)));
  return control;
}

double roundWithin(double value, double span, bool whole) {
  if (whole || span <= 0) return whole ? std::round(value) : value;
  const double perUnit = std::pow(10, 2 - std::floor(std::log10(span)));
  return std::round(value * perUnit) / perUnit;
}

}  // namespace isofront::ui
