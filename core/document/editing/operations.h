#pragma once

#include "core/document/session.h"

namespace isofront {

/// A change of the whole current label.
struct LabelOperation {
  std::string_view name;  ///< Also names its icon.
  std::string_view label;
  std::string_view help;
  /// Those that act, given the values.
  ParameterList (*parameters)(const Parameters& values) = nullptr;
  /// Starts a job. `other` is the value of a second label. Throws UsageError if it cannot begin.
  void (*start)(Session&, const Parameters& values, std::int32_t other) = nullptr;
  bool takesOther = false;
};

const std::vector<LabelOperation>& labelOperations();

/// The values of the operations' parameters that depend on the grid.
Parameters operationDefaults(const Geometry& geometry);

}  // namespace isofront
