#include "core/levelset/settings.h"

#include "core/filters/radar/radar.h"

namespace isofront::setting {
namespace {

/// The first three take Hounsfield units.
Parameters presetValues(std::string_view name) {
  Parameters values;
  // Any smoothness would keep the front out of cortex that is a voxel thick.
  if (name == "bone") values.set(kModel, "threshold").set(kLower, 200).set(kSmoothness, 0);
  if (name == "lung") values.set(kModel, "threshold").set(kUpper, -400);
  if (name == "contrast-vessels")
    values.set(kModel, "threshold").set(kLower, 150).set(kUpper, 650).set(kSmoothness, 0.1);
  if (name == "brain-tissue") values.set(kModel, "auto").set(kNeck, 0.3);
  if (name == "tumour") values.set(kModel, "auto").set(kNeck, 0.7);
  // Edges pull the front home in this time. After it, curvature would wear away the parts without an edge.
  if (name == "finish-mask") values.set(kModel, "edge").set(kBalloon, 0).set(kMargin, 3).set(kTime, 20);
  return values;
}

}  // namespace

const ParameterList& all() {
  static const ParameterList parameters = {&kModel,
                                           &kPreset,
                                           &kLower,
                                           &kUpper,
                                           &kSmoothness,
                                           &kDenoise,
                                           &kNeck,
                                           &kEdgeFilter,
                                           &kEdgeSigma,
                                           &kEdgeLevel,
                                           &kEdgeWidth,
                                           &kBalloon,
                                           &kAttraction,
                                           &kVariances,
                                           &kWindow,
                                           &kTolerance,
                                           &filter_setting::kLooks,
                                           &kSarUnits,
                                           &kLevel,
                                           &kMargin,
                                           &kCompete,
                                           &kTime,
                                           &kFixedStep};
  return parameters;
}

ParameterList ofModel(std::string_view model) {
  ParameterList parameters;
  if (model == "auto") parameters = {&kLower, &kUpper, &kNeck, &kSmoothness, &kDenoise};
  if (model == "threshold") parameters = {&kLower, &kUpper, &kSmoothness, &kDenoise};
  if (model == "edge")
    parameters = {&kEdgeLevel, &kBalloon, &kSmoothness, &kAttraction, &kEdgeFilter, &kEdgeSigma, &kEdgeWidth};
  if (model == "region") parameters = {&kSmoothness, &kDenoise, &kVariances};
  if (model == "local") parameters = {&kTolerance, &kWindow, &kSmoothness, &kDenoise};
  if (model == "speckle") parameters = {&kSmoothness, &kDenoise, &filter_setting::kLooks};
  if (model == "map") parameters = {&kLevel, &kSmoothness, &kDenoise};
  parameters.insert(parameters.end(), {&kMargin, &kCompete, &kTime, &kFixedStep});
  return parameters;
}

Parameters resolved(const Parameters& parameters) {
  Parameters values = presetValues(parameters.choice(kPreset)).overrideWith(parameters);
  if (!values.isSet(kModel))
    values.set(kModel, values.isSet(kLower) || values.isSet(kUpper) ? "threshold" : "auto");
  if (values.choice(kModel) == "auto" && values.choice(kSarUnits) != "auto") values.set(kModel, "speckle");
  return values;
}

Parameters withoutIntensities(Parameters parameters) {
  parameters.unset(kPreset);
  for (const Parameter* parameter : all()) {
    if (parameter->unit == Unit::Intensity || parameter->unit == Unit::IntensityPerLength)
      parameters.unset(*parameter);
  }
  return parameters;
}

}  // namespace isofront::setting
