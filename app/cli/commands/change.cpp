#include "core/change/change.h"

#include "app/cli/scene_command.h"
#include "core/change/align/alignment.h"
#include "core/io/scenes/later_date.h"
#include "core/io/scenes/results.h"

namespace isofront::cli {
namespace {

Report describeAlignment(const Alignment& alignment) {
  Report report{{"state", alignment.stateName()}};
  if (alignment.state == Alignment::State::Unchecked) return report;
  report.update({{"matrix", alignment.toAfter.matrix()},
                 {"angle_degrees", alignment.toAfter.degrees()},
                 {"scale", std::abs(alignment.toAfter.turn)},
                 {"residual", alignment.residual},
                 {"standard_error", alignment.error},
                 {"patches", alignment.patches},
                 {"inliers", alignment.inliers}});
  return report;
}

Report runChange(Invocation& invocation) {
  using namespace change_setting;
  const Parameters& parameters = invocation.parameters;
  checkChangeParameters(parameters);
  invocation.openDeviceEarly();
  const auto [before, after] =
      openDatePair(openSceneInput(invocation, invocation.text("BEFORE")), invocation.text("AFTER"),
                   bandChoice(invocation), invocation.warnings);
  checkOutput(invocation.text("-o,--output"), after->info().files);
  const ResultLimits limits = readResultLimits(invocation, *before);

  Device& device = invocation.device();
  const Progress& progress = invocation.progress;
  const Alignment alignment =
      alignScenes(device, *before, *after, parameters.choice(kAlign), progress.stage(0, 0.1));
  ChangeEvidence evidence = measureChange(device, {limitedScene(before, limits), after, alignment.toAfter},
                                          parameters, progress.stage(0.1, 0.8));
  ChangeMap change = mapChange(device, evidence, parameters, progress.stage(0.8, 0.9));
  evidence.fields.clear();  // Writing needs memory too.
  invocation.warn(alignment.warnings);
  invocation.warn(evidence.warnings);

  Report report = saveResult(invocation, change.map, *before, limits, progress.stage(0.9, 1));
  report["method"] = parameters.choice(kMethod);
  if (isPublishedMethod(parameters)) {
    report["iterations"] = evidence.iterations;
  } else {
    report.update({{"gain_db", evidence.gainDecibels},
                   {"speckle_db", evidence.speckleDecibels},
                   {"threshold_db", change.thresholds.candidate * change::kDecibelsPerRatio}});
  }
  report.update({{"alignment", describeAlignment(alignment)},
                 {"device", device.info().name},
                 {"solve_seconds", alignment.solveSeconds + evidence.solveSeconds + change.solveSeconds},
                 {"total_seconds", invocation.sinceStart.seconds()}});
  return report;
}

}  // namespace

Command changeCommand() {
  using namespace change_setting;
  return withSceneOptions(
      {.name = "change",
       .summary = "Map what changed between two radar images: 1 for darker and 2 for brighter.",
       .arguments = {{"BEFORE", "", "The earlier image. The map lies on its grid.", true},
                     {"AFTER", "", "The later image.", true}},
       .parameters = {&kMethod, &kAlign, &kSensitivity, &kSmoothing, &kThreshold, &kGain, &kRefine,
                      &kSmoothness},
       .footer =
           "Examples:\n"
           "  isofront-cli change january.tif march.tif -o change.tif\n"
           "  isofront-cli change january.tif march.tif --band VH --refine --min-area 1ha -o change.gpkg",
       .run = runChange});
}

}  // namespace isofront::cli
