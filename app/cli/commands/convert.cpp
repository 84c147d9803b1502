#include "app/cli/input.h"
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
  const LoadedImage loaded = readInput(invocation, input, invocation.progress.stage(0, 0.5));
  WriteOptions options{.source = &loaded.source, .progress = invocation.progress.stage(0.5, 1)};
  if (invocation.parameters.flag(kCompress)) options.compress = true;
  invocation.warn(writeImage(output, loaded.image, options));
  if (loaded.source.colour && !invocation.find("--band")) {
    invocation.warn({"The colour picture was saved as its brightness. Pass --band for one channel."});
  }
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
