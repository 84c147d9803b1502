#include "core/shapes/detect/detect.h"

#include <fmt/format.h>

#include "app/cli/coordinates.h"
#include "app/cli/input.h"
#include "core/io/labels/label_files.h"
#include "core/shapes/detect/slice.h"

namespace isofront::cli {
namespace {

constexpr Parameter kCircles{.name = "circles",
                             .label = "Circles",
                             .kind = ParameterKind::Flag,
                             .help = "Find circles, in a 2D image or one slice."};
constexpr Parameter kSpheres{
    .name = "spheres", .label = "Spheres", .kind = ParameterKind::Flag, .help = "Find spheres in a volume."};
constexpr Parameter kSlice{.name = "slice",
                           .label = "Slice",
                           .kind = ParameterKind::Integer,
                           .minimum = 0,
                           .maximum = 1e9,
                           .help = "Search this slice of a volume, counted from 0."};
constexpr Parameter kSliceAxis{.name = "axis",
                               .label = "Axis",
                               .kind = ParameterKind::Choice,
                               .choices = "k|j|i",
                               .help = "The axis along which --slice is counted."};

/// Returns whether the search is for circles or spheres.
bool checkDetectUsage(const Invocation& invocation) {
  using namespace detect_setting;
  const Parameters& parameters = invocation.parameters;
  const int balls = parameters.flag(kCircles) + parameters.flag(kSpheres);
  int kinds = balls;
  for (const char* option : {"--template", "--example", "--box"})
    kinds += invocation.find(option).has_value();
  if (kinds != 1)
    throw UsageError("Say what to find, with one of --template, --example, --box, --circles and --spheres.");
  for (const Parameter* stray : balls ? ParameterList{&kScaleMin, &kScaleMax, &kVoting}
                                      : ParameterList{&kRadiusMin, &kRadiusMax, &kElongation}) {
    if (parameters.isSet(*stray))
      throw UsageError(
          fmt::format("--{} does not act on {}.", stray->name, balls ? "circles and spheres" : "a template"));
  }
  if (parameters.isSet(kTravel) && !invocation.find("-o,--output"))
    throw UsageError("--travel needs --output.");
  if (parameters.isSet(kSliceAxis) && !parameters.isSet(kSlice)) throw UsageError("--axis needs --slice.");
  return balls > 0;
}

/// None where spheres are sought in the whole volume.
std::optional<VolumeSlice> searchedSlice(const Parameters& parameters, const Geometry& grid) {
  const auto position = parameters.find(kSlice);
  if (parameters.flag(kSpheres)) {
    if (position || grid.is2d()) throw UsageError("--spheres needs a whole volume. In 2D, use --circles.");
    return std::nullopt;
  }
  if (!position && !grid.is2d())
    throw UsageError("The image is a volume. Choose one slice with --slice, or find spheres with --spheres.");
  return VolumeSlice{parameters.choice(kSliceAxis)[0] - 'i', static_cast<std::int64_t>(position.value_or(0))};
}

Image readExample(Invocation& invocation, const LoadedImage& loaded, const VolumeSlice& slice,
                  Paths& inputs) {
  if (const auto path = invocation.find("--template"))
    return noted(invocation, readImage(*path), inputs).image;
  if (const auto path = invocation.find("--example")) {
    const LoadedLabels file = noted(invocation, readLabels(*path, {.image = &loaded.source}), inputs);
    return templateOfMask(slice.of(loaded.image), slice.of(file.labels.allVoxels()));
  }
  const Geometry& grid = loaded.image.geometry();
  return slice.of(loaded.image, parseBox(invocation.text("--box"), "--box", !grid.is2d()));
}

Report describeMatches(const Detection& detection, const std::optional<VolumeSlice>& slice, bool flat) {
  Report rows = Report::array();
  for (const Match& match : detection.matches) {
    const ContinuousIndex centre = slice ? slice->toVolume(match.centre) : match.centre;
    rows.push_back({{"center", std::vector(centre.values.begin(), centre.values.end() - flat)},
                    {"angle_degrees", match.angle},
                    {"scale", match.scale},
                    {"radius", match.radius},
                    {"score", match.score}});
  }
  return rows;
}

Report runDetect(Invocation& invocation) {
  const bool balls = checkDetectUsage(invocation);
  const Parameters& parameters = invocation.parameters;
  const auto output = invocation.find("-o,--output");
  if (output) requireSuffix(*output, labelSuffixes());
  invocation.openDeviceEarly();
  const LoadedImage loaded =
      readInput(invocation, invocation.text("IMAGE"), invocation.progress.stage(0, 0.2));
  const Geometry& grid = loaded.image.geometry();
  const std::optional<VolumeSlice> slice = searchedSlice(parameters, grid);
  const Image image = slice ? slice->of(loaded.image) : loaded.image;
  Paths inputs = loaded.source.files;
  const Image example = balls || !slice ? Image() : readExample(invocation, loaded, *slice, inputs);
  if (output) checkOutput(*output, inputs);

  Device& device = invocation.device();
  const Stopwatch clock;
  const Progress progress = invocation.progress.stage(0.2, 0.7);
  const Detection detection = balls ? findBalls(device, image, parameters, progress)
                                    : findTemplate(device, image, example, parameters, progress);
  if (detection.edgeVoxels == 0)
    invocation.warn({"Nothing matches, because the image has no edges: it is flat, or holds no data."});
  if (detection.matches.empty() && detection.edgeVoxels > 0 && !balls &&
      parameters.choice(detect_setting::kObjects) == "auto") {
    invocation.warn(
        {"Nothing matches. A dark template finds only dark objects, and a bright one only bright ones: "
         "try --objects both, or widen --scale-min and --scale-max."});
  }
  Report report{{"matches", describeMatches(detection, slice, grid.is2d())},
                {"count", detection.matches.size()},
                {"device", device.info().name},
                {"solve_seconds", clock.seconds() - device.buildSeconds()}};
  if (output) {
    const LabelSet grown =
        growMatches(device, image, detection, parameters, invocation.progress.stage(0.7, 0.9));
    LabelSet labels(grid);
    for (const Label& label : grown.labels())
      labels.put({label.style, slice ? slice->toVolume(label.voxels, grid) : label.voxels});
    invocation.warn(writeLabels(*output, labels, &loaded.source, invocation.progress.stage(0.9, 1)));
    report["output"] = *output;
    report["labels"] = labels.labels().size();
  }
  report["total_seconds"] = invocation.sinceStart.seconds();
  return report;
}

}  // namespace

Command detectCommand() {
  using namespace detect_setting;
  return withInputOptions(
      {.name = "detect",
       .summary = "Find look-alikes of one example, or circles and spheres, and make labels of them.",
       .arguments = {{"IMAGE", "", "A file or a DICOM folder.", true},
                     {"--template", "IMAGE", "A 2D image of one object, with background round it."},
                     {"--example", "MASK", "A mask of one object in the image."},
                     {"--box", "I,J[,K]:I,J[,K]", "Two corners round one object in the image."},
                     {"-o,--output", "OUT",
                      "Grow a label from each match, and save them. Label 1 is the best match."}},
       .parameters = {&kCircles, &kSpheres, &kSlice, &kSliceAxis, &kScore, &kScaleMin, &kScaleMax,
                      &kRadiusMin, &kRadiusMax, &kElongation, &kObjects, &kTolerance, &kSigma, &kEdgeLevel,
                      &kTravel, &kVoting},
       .footer = "Examples:\n"
                 "  isofront-cli detect scene.png --template part.png --json\n"
                 "  isofront-cli detect nuclei.tif --circles -o nuclei_labels.tif",
       .run = runDetect});
}

}  // namespace isofront::cli
