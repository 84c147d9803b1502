#include "app/cli/input.h"
#include "core/io/geo/geo_write.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/write.h"

namespace isofront::cli {
namespace {

constexpr Parameter kCompress{.name = "compress",
                              .label = "Compress",
                              .kind = ParameterKind::Flag,
                              .minimum = 0,
                              .maximum = 1,
                              .standard = 0,
                              .help = "Compress .nrrd, .mha and .tif, as is always done for 8-bit images."};

Report runConvert(Invocation& invocation) {
  const std::string& input = invocation.text("IMAGE");
  const std::string& output = invocation.text("OUT");
  checkImageOutput(output, {input});
  ReadOptions choice = inputOptions(invocation);
  choice.progress = invocation.progress.stage(0, 0.5);
  if (!invocation.find("--stack")) choice.sceneValues = SceneValues::Stored;
  choice.allBands = namesTiff(output) && !invocation.find("--stack");
  const LoadedImage loaded = readInputWith(invocation, input, choice);
  WriteOptions options{
      .source = &loaded.source, .progress = invocation.progress.stage(0.5, 1), .sourceValues = true};
  if (invocation.parameters.flag(kCompress)) options.compress = true;
  invocation.warn(writeChannels(output, loaded.parts, options));
  if (loaded.source.colour && loaded.parts.size() == 1 && !invocation.find("--band")) {
    invocation.warn({"The colour picture was saved as its brightness. Pass --band for one channel."});
  }
  if (radarUnits(loaded.source) == SarUnits::Complex)
    invocation.warn({"The complex samples were saved as their amplitude."});
  return {{"output", output},
          {"size", loaded.image.geometry().size},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command convertCommand() {
  return withInputOptions(
      {.name = "convert",
       .summary = "Save an image in another format.",
       .arguments = {{"IMAGE", "", "A file or a DICOM folder.", true},
                     {"OUT", "", "The file to write: .nii.gz, .nii, .nrrd, .nhdr, .mha, .mhd, .tif or .png.",
                      true}},
       .parameters = {&kCompress},
       .footer = "Example: isofront-cli convert dicom/ scan.nii.gz",
       .run = runConvert});
}

}  // namespace isofront::cli
