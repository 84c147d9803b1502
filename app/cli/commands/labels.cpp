#include "app/cli/label_input.h"
#include "core/io/labels/label_table.h"

namespace isofront::cli {
namespace {

Report describeLabels(const LabelSet& labels) {
  Report rows = Report::array();
  for (const Label& label : labels.labels()) {
    rows.push_back({{"label", label.style.value},
                    {"name", label.style.name},
                    {"rgb", label.style.colour},
                    {"voxels", label.voxels.insideCount()}});
  }
  return {{"size", labels.geometry().size}, {"labels", rows}};
}

Report convertLabels(Invocation& invocation) {
  const auto output = invocation.find("-o,--output");
  const auto tableOutput = invocation.find("--save-table");
  const bool stylesKept = !output || keepsLabelStyles(*output);
  if (tableOutput) requireSuffix(*tableOutput, labelTableSuffixes());
  const LabelInput input =
      readLabelInput(invocation, invocation.text("LABELS"), false, invocation.progress.stage(0, 0.5));
  const LabelSet& labels = input.file.labels;
  if (tableOutput) checkOutput(*tableOutput, input.paths);
  if (output) {
    checkOutput(*output, input.paths);
    const ImageSource* source = input.image ? &input.image->source : &input.file.source;
    invocation.warn(writeLabels(*output, labels, source, invocation.progress.stage(0.5, 1)));
  }
  const auto styled = [](const Label& label) {
    return label.style != LabelStyle::standard(label.style.value);
  };
  if (tableOutput) {
    invocation.warn(writeLabelTable(*tableOutput, tableOf(labels)));
  } else if (!stylesKept && std::any_of(labels.labels().begin(), labels.labels().end(), styled)) {
    invocation.warn({"A label map holds no names or colours. Use --save-table to keep them beside it."});
  }
  return describeLabels(labels);
}

}  // namespace

Command labelsCommand() {
  return withLabelOptions(
      {.name = "labels",
       .summary = "List labels, place them on an image's grid, and save them in another format.",
       .arguments = {{.name = "LABELS",
                      .help = "A label map, .seg.nrrd, DICOM SEG or RTSTRUCT.",
                      .required = true},
                     {.name = "-o,--output",
                      .placeholder = "OUT",
                      .help = "A label map, .seg.nrrd, or .dcm for DICOM SEG, which needs a DICOM --image."},
                     {.name = "--save-table",
                      .placeholder = "FILE",
                      .help = "Save names and colours: .label or .txt for ITK-SNAP, .ctbl for Slicer."}},
       .footer = "Examples:\n"
                 "  isofront-cli labels rtstruct.dcm --image ct/ -o organs.seg.nrrd\n"
                 "  isofront-cli labels organs.nii.gz --table organs.label --image ct/ -o organs.dcm",
       .run = convertLabels});
}

}  // namespace isofront::cli
