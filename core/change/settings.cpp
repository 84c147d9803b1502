#include "core/change/settings.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace isofront {

bool isPublishedMethod(const Parameters& parameters) {
  return parameters.choice(change_setting::kMethod) == "plog-flicm";
}

ParameterList idleChangeParameters(const Parameters& parameters) {
  using namespace change_setting;
  ParameterList idle;
  if (isPublishedMethod(parameters)) idle = {&kSmoothing, &kGain, &kThreshold};
  if (!parameters.flag(kRefine)) idle.push_back(&kSmoothness);
  return idle;
}

void checkChangeParameters(const Parameters& parameters) {
  for (const Parameter* parameter : idleChangeParameters(parameters)) {
    if (!parameters.isSet(*parameter)) continue;
    throw UsageError(
        fmt::format("--{} has no effect {}.", parameter->name,
                    parameter == &change_setting::kSmoothness ? "without --refine" : "on plog-flicm"));
  }
}

}  // namespace isofront
