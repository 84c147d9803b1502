#include "core/shapes/radiograph/radiograph.h"

#include <fmt/format.h>

#include "app/cli/label_input.h"
#include "core/base/text.h"
#include "core/io/medical/write.h"

namespace isofront::cli {
namespace {

constexpr Parameter kHounsfield{.name = "hounsfield",
                                .label = "Hounsfield units",
                                .kind = ParameterKind::Flag,
                                .help = "Take the values as Hounsfield units, though they do not look it."};

void checkRadiographUsage(const Invocation& invocation, bool picture) {
  using namespace radiograph_setting;
  for (const Parameter* ofTube : {&kVoltage, &kFiltration, &kBins}) {
    if (invocation.parameters.isSet(kEnergy) && invocation.parameters.isSet(*ofTube))
      throw UsageError(
          fmt::format("--energy replaces the tube's spectrum. Leave it or --{} out.", ofTube->name));
  }
  if (invocation.find("--outline") && !picture)
    throw UsageError("--outline draws on a picture, and would spoil measured values. Write a .png file.");
  if (invocation.find("--label") && !invocation.find("--outline") && !invocation.find("--remove"))
    throw UsageError("--label needs --outline or --remove.");
}

/// The film is dimmed, so that white outlines show on bone too.
void drawOutlines(Image& film, const Image& outlines) {
  const auto values = outlines.voxels<std::int32_t>();
  const auto pixels = film.voxels<std::uint8_t>();
  for (std::size_t i = 0; i < values.size(); ++i) pixels[i] = values[i] != 0 ? 255 : pixels[i] * 3 / 4;
}

Report runRadiograph(Invocation& invocation) {
  const std::string& output = invocation.text("-o,--output");
  const bool picture = lowerCase(output).ends_with(".png");
  checkRadiographUsage(invocation, picture);
  checkImageOutput(output, {invocation.text("CT")});
  invocation.openDeviceEarly();
  const LoadedImage ct = readInput(invocation, invocation.text("CT"), invocation.progress.stage(0, 0.6));
  if (!invocation.parameters.flag(kHounsfield) || ct.image.geometry().is2d())
    requireCt(ct.image, ct.source.modality);
  const Geometry& grid = ct.image.geometry();
  if (!grid.spacingKnown) invocation.warn({"The CT has no spacing, so its voxels were taken to be 1 mm."});
  Paths inputs = ct.source.files;
  const auto labelsOf = [&](const std::string& option) {
    if (!invocation.find(option)) return LabelSet(grid);
    const LoadedLabels file =
        noted(invocation, readLabels(invocation.text(option), {.image = &ct.source}), inputs);
    return chooseLabels(file.labels, invocation.all("--label"));
  };
  const LabelSet outlined = labelsOf("--outline"), removed = labelsOf("--remove");
  checkImageOutput(output, inputs);

  const Projection projection = projectionOf(grid, invocation.parameters);
  Device& device = invocation.device();
  Radiographer radiographer(device, ct.image, removed.allVoxels());
  const Stopwatch clock;
  const DeviceImage exposed =
      radiographer.expose(projection, invocation.parameters, invocation.progress.stage(0.6, 0.9));
  device.finish();
  const double seconds = clock.seconds() - device.buildSeconds();
  Image result = picture ? developRadiograph(download(exposed)) : download(exposed);
  if (invocation.find("--outline")) {
    radiographer.setOutlined(outlined.labels());
    drawOutlines(result, download(radiographer.outlines(projection)));
  }
  invocation.warn(writeImage(output, result, {.progress = invocation.progress.stage(0.9, 1)}));
  return {{"output", output},
          {"device", device.info().name},
          {"source", projection.source.values()},
          {"pixel_spacing", projection.right.length()},
          {"solve_seconds", seconds},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command radiographCommand() {
  using namespace radiograph_setting;
  return withInputOptions(
      {.name = "radiograph",
       .summary = "Simulate a radiograph of a CT from any direction.",
       .arguments = {{"CT", "", "A file or a DICOM folder, in Hounsfield units.", true},
                     {"-o,--output", "OUT",
                      "A .png picture with bone white, or in another format the transmitted share I/I0.",
                      true},
                     {"--outline", "LABELS", "Draw the outline of each label on the picture."},
                     {"--remove", "LABELS", "Take these labels out of the CT, leaving air."},
                     {"--label", "VALUE|NAME", "Take only this label. May be repeated.", false, true}},
       .parameters = {&kAzimuth, &kElevation, &kVoltage, &kFiltration, &kBins, &kEnergy, &kDistance, &kField,
                      &kPixels, &kHounsfield},
       .footer = "Examples:\n"
                 "  isofront-cli radiograph chest/ --azimuth 180 --kv 120 -o pa.png\n"
                 "  isofront-cli radiograph ct.nii.gz --outline organs.seg.nrrd --label spleen -o check.png",
       .run = runRadiograph});
}

}  // namespace isofront::cli
