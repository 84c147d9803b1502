#include <fmt/format.h>

#include "app/cli/label_input.h"
#include "app/cli/table_report.h"
#include "core/io/lines/line_file.h"
#include "core/io/medical/write.h"
#include "core/shapes/centreline/centreline.h"
#include "core/shapes/centreline/thinning.h"

namespace isofront::cli {
namespace {

Report saveSkeleton(Invocation& invocation, const LabelInput& input, const SparseMask& voxels,
                    const std::string& output) {
  checkImageOutput(output, input.paths, voxels.geometry());
  Device& device = invocation.device();
  const DeviceImage mask = upload(device, voxels.toMask().image());
  const Stopwatch clock;
  const DeviceImage thinned = thin(device, mask, invocation.progress.stage(0.3, 0.8));
  device.finish();
  const double seconds = clock.seconds() - device.buildSeconds();
  const Mask skeleton = Mask::whereNonZero(download(thinned));
  invocation.warn(writeMask(output, skeleton,
                            {.source = &input.file.source, .progress = invocation.progress.stage(0.8, 1)}));
  return {{"voxels", skeleton.insideCount()}, {"solve_seconds", seconds}};
}

Report saveBranches(Invocation& invocation, const LabelInput& input, const SparseMask& voxels,
                    const std::string& output, bool csv) {
  checkOutput(output, input.paths);
  Device& device = invocation.device();
  const Stopwatch clock;
  const Centrelines found =
      findCentrelines(device, voxels, invocation.parameters, invocation.progress.stage(0.3, 1));
  const double seconds = clock.seconds() - device.buildSeconds();
  const MeasureTable table = tabulate(found, voxels.geometry());
  if (csv) {
    writeSafely(output, toCsv(table));
  } else {
    writeLines(output, found.lines(), voxels.geometry());
  }
  return {{"branches", rowsReport(table)},
          {"unit", voxels.geometry().lengthUnit()},
          {"length", found.length()},
          {"junctions", found.junctions},
          {"ends", found.ends},
          {"solve_seconds", seconds}};
}

Report runCenterline(Invocation& invocation) {
  const std::string& output = invocation.text("-o,--output");
  std::vector<std::string> suffixes{".vtp", ".csv"};
  suffixes.append_range(imageSuffixes());
  const std::string suffix = requireSuffix(output, suffixes);
  const bool branches = suffix == ".vtp" || suffix == ".csv";
  if (!branches && invocation.parameters.isSet(centreline_setting::kPrune))
    throw UsageError("An image gets the unpruned skeleton. Leave out --prune, or write a .vtp or .csv file.");
  checkOutput(output, {invocation.text("MASK")});
  invocation.openDeviceEarly();
  const LabelInput input =
      readLabelInput(invocation, invocation.text("MASK"), true, invocation.progress.stage(0, 0.3));
  const SparseMask voxels = input.file.labels.allVoxels();
  requireVoxelsToThin(voxels);
  if (const auto count = input.file.labels.labels().size(); count > 1 && invocation.all("--label").empty())
    invocation.warn(
        {fmt::format("All {} labels were thinned as one. Use --label to take one alone.", count)});
  Report report{{"output", output}, {"device", invocation.device().info().name}};
  report.update(branches ? saveBranches(invocation, input, voxels, output, suffix == ".csv")
                         : saveSkeleton(invocation, input, voxels, output));
  report["total_seconds"] = invocation.sinceStart.seconds();
  return report;
}

}  // namespace

Command centerlineCommand() {
  return withLabelOptions(
      {.name = "centerline",
       .summary = "Thin a mask to its centrelines, and measure their branches.",
       .arguments = {{"MASK", "", "Labels in any format.", true},
                     {"-o,--output", "OUT",
                      "An image for the unpruned skeleton, or a .vtp or .csv file for the pruned branches.",
                      true}},
       .parameters = {&centreline_setting::kPrune},
       .footer = "Examples:\n"
                 "  isofront-cli centerline aorta.nii.gz -o aorta.vtp\n"
                 "  isofront-cli centerline organs.seg.nrrd --label airways --prune 2 -o branches.csv",
       .run = runCenterline});
}

}  // namespace isofront::cli
