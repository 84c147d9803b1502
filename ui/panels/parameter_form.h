#pragma once

#include <QWidget>
#include <functional>

#include "ui/panels/parameter_control.h"

namespace isofront::ui {

/// Controls for any list of parameters, made from their declarations.
class ParameterForm : public QWidget {
 public:
  /// Ranges and units follow `scan`. `edited` gets the values that were shown, with the user's change.
  ParameterForm(ScanInUse scan, std::function<void(const Parameters&)> edited);
  /// For the document's image.
  ParameterForm(const Document& document, std::function<void(const Parameters&)> edited);

  /// Makes the controls again if the list differs. Those from place `common` on fold away.
  void setList(const ParameterList& list, std::size_t common);
  /// `values` are the user's. Where one is not set, that of `inForce` shows as automatic.
  void showValues(const Parameters& values, const Parameters& inForce);

  [[nodiscard]] const Parameters& values() const { return values_; }

 private:
  ScanInUse scan_;
  std::function<void(const Parameters&)> edited_;
  ParameterList list_;
  Parameters values_;
  Parameters inForce_;
  QWidget* body_ = nullptr;
  std::vector<ParameterControl*> controls_;
  bool unfolded_ = false;
};

}  // namespace isofront::ui
