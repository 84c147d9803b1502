#include "app/cli/input.h"
#include "app/cli/label_input.h"
#include "app/cli/table_report.h"
#include "core/io/medical/scenes/source_ground.h"
#include "core/io/mesh/surface.h"
#include "core/measure/ground_areas.h"
#include "core/measure/measure_table.h"

namespace isofront::cli {
namespace {

LabelSet readReference(Invocation& invocation, const std::string& path, LabelInput& input) {
  // An RTSTRUCT is filled on the labels' grid: the image's may be far coarser.
  const Geometry& grid = input.file.labels.geometry();
  const ImageSource source = input.image && input.image->source.grid.sameGrid(grid)
                                 ? input.image->source
                                 : ImageSource{.grid = grid, .scene = input.file.source.scene};
  const LoadedLabels reference =
      noted(invocation, readLabels(path, {&source, true, invocation.progress.stage(0.3, 0.4)}), input.paths);
  return chooseLabels(reference.labels, invocation.all("--against-label"));
}

Report measure(Invocation& invocation) {
  const auto output = invocation.find("-o,--output");
  const auto against = invocation.find("--against");
  if (output) requireSuffix(*output, {".csv"});
  if (!against && invocation.find("--against-label")) throw UsageError("--against-label needs --against.");
  if (against) invocation.openDeviceEarly();
  LabelInput input =
      readLabelInput(invocation, invocation.text("MASK"), true, invocation.progress.stage(0, 0.3));
  const LabelSet& labels = input.file.labels;
  MeasureRequest request{.boundarySize = boundarySize, .progress = invocation.progress.stage(0.4, 1)};
  if (input.image) request.image = input.image->image;
  if (against) {
    request.reference = readReference(invocation, *against, input);
    request.device = &invocation.device();
  }
  if (output) checkOutput(*output, input.paths);
  std::vector<LabelMeasures> measures = measureLabels(labels, request, invocation.warnings);
  if (invocation.find("--label"))
    measures.resize(labels.labels().size());  // What was not chosen was not missed.
  if (labels.labels().empty()) invocation.warn({"The file holds no labelled voxel."});
  MeasureTable table = tabulate(measures, labels.geometry());
  const ImageSource& placed =
      input.image && input.image->source.scene ? input.image->source : input.file.source;
  if (const auto ground = groundWithAreas(placed); ground && placed.grid.size == labels.geometry().size)
    addGroundAreas(table, measures, labels, std::bind_front(&Ground::areaOf, ground));
  if (output) writeSafely(*output, toCsv(table));

  return {{"unit", labels.geometry().lengthUnit()},
          {"labels", rowsReport(table)},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command measureCommand() {
  return withLabelOptions(
      {.name = "measure",
       .summary =
           "Measure each label's size, its intensities in --image, and its agreement with a reference.",
       .arguments = {{.name = "MASK", .help = "Labels in any format.", .required = true},
                     {.name = "--against", .placeholder = "MASK", .help = "The reference, on any grid."},
                     {.name = "--against-label",
                      .placeholder = "VALUE|NAME",
                      .help = "Take only this label of the reference. May be repeated.",
                      .repeated = true},
                     {.name = "-o,--output",
                      .placeholder = "CSV",
                      .help = "Also save the table as a .csv file."}},
       .footer = "Examples:\n"
                 "  isofront-cli measure organs.seg.nrrd --image pet.nii.gz -o organs.csv\n"
                 "  isofront-cli measure spleen.nii.gz --against organs.nii.gz --against-label 1",
       .run = measure});
}

}  // namespace isofront::cli
