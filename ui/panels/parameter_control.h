#pragma once

#include <QWidget>
#include <functional>

#include "core/base/parameters.h"
#include "core/document/document.h"

namespace isofront::ui {

using ScanInUse = std::function<const Scan&()>;

/// The control of one parameter. Its object name is the parameter's name.
class ParameterControl : public QWidget {
 public:
  using Change = std::function<void(Parameters&)>;
  using Edit = std::function<void(const Change&)>;

  /// See ParameterForm::showValues().
  virtual void showValue(const Parameters& values, const Parameters& inForce) = 0;
};

/// A slider with a field, a list or a check box. Ranges and units follow `scan`.
ParameterControl* makeControl(const Parameter& parameter, const ScanInUse& scan,
                              const ParameterControl::Edit& edit);

/// Rounded to the digits that a drag over `span` can mean.
double roundWithin(double value, double span, bool whole);

}  // namespace isofront::ui
