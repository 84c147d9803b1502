#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace isofront {

// Both give 0 where there are no values. `share` is from 0 to 1.

/// The value of the rank nearest to `share` of the way from the least to the greatest.
template <class T>
T quantile(std::vector<T> values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::llround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// Linear between the two nearest ranks, as measures are usually defined. It reorders the values, which may
/// be too many to copy.
template <class T>
double interpolatedQuantile(std::vector<T>& values, double share) {
  if (values.empty()) return 0;
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), place, values.end());
  const double lower = *place;
  const double beyond = rank - std::floor(rank);
  return beyond == 0 ? lower : lower + beyond * (*std::min_element(place + 1, values.end()) - lower);
}

}  // namespace isofront
