#include <fmt/format.h>

#include <algorithm>

#include "app/cli/coordinates.h"
#include "app/cli/input.h"
#include "app/cli/radar_filtering.h"
#include "core/image/companion.h"
#include "core/io/labels/label_files.h"
#include "core/io/medical/scenes/source_ground.h"
#include "core/io/medical/write.h"
#include "core/levelset/solver.h"
#include "core/levelset/warm_up.h"

namespace isofront::cli {
namespace {

const std::string kMaskOutput = "-o,--output";

/// What `segment` reads.
struct SegmentInput {
  LoadedImage loaded;
  Setup setup;
  Paths files;
};

/// A value that would be ignored is more likely a mistake than not.
void refuseStrayParameters(const Invocation& invocation, const std::string& model) {
  const ParameterList used = setting::ofModel(model);
  for (const Parameter* parameter : setting::all()) {
    const bool acts = parameter == &setting::kModel || parameter == &setting::kPreset ||
                      parameter == &kSarUnits || std::ranges::contains(used, parameter);
    if (!acts && invocation.parameters.isSet(*parameter)) {
      throw UsageError(
          fmt::format("--{} does not act on the {} model. Leave it out, or choose another --model.",
                      parameter->name, model));
    }
  }
  if (invocation.find("--map") && model != "map") throw UsageError("--map needs --model map.");
}

Setup parseSetup(const Invocation& invocation, bool needsK) {
  Setup setup;
  for (const std::string& text : invocation.all("--seed"))
    setup.seeds.push_back(parseSeed(text, "--seed", needsK));
  for (const std::string& text : invocation.all("--outside"))
    setup.outside.push_back(parseSeed(text, "--outside", needsK));
  if (const auto box = invocation.find("--box")) setup.box = parseBox(*box, "--box", needsK);
  return setup;
}

SegmentInput readSegmentInput(Invocation& invocation, const std::string& model) {
  ReadOptions options = inputOptions(invocation);
  options.allChannels = model == "region" || model == "local";
  options.progress = invocation.progress.stage(0, 0.2);
  SegmentInput input{readInputWith(invocation, invocation.text("IMAGE"), options)};
  const ImageSource& source = input.loaded.source;
  if (source.colour && input.loaded.parts.size() == 4) input.loaded.parts.pop_back();  // Opacity.
  input.files = source.files;
  input.setup = parseSetup(invocation, !source.grid.is2d());

  for (const auto& [option, mask] :
       {std::pair("--start", &input.setup.start), {"--barrier", &input.setup.barrier}}) {
    if (!invocation.find(option)) continue;
    const LoadedLabels labels =
        noted(invocation, readLabels(invocation.text(option), {.image = &source}), input.files);
    *mask = labels.labels.allVoxels().toMask();
    if (const std::size_t count = labels.labels.labels().size(); count > 1 && mask == &input.setup.start) {
      invocation.warn(
          {fmt::format("The {} labels of '{}' start as one front, and give one mask. Pick one with "
                       "'isofront-cli labels --label'.",
                       count, invocation.text(option))});
    }
  }
  if (const auto path = invocation.find("--map")) {
    const LoadedImage map = noted(
        invocation, readImage(*path, {.sceneValues = SceneValues::Plain, .onto = &source}), input.files);
    input.setup.map = resampledTo(map.image, source.grid, *path);
  }
  return input;
}

void checkSegmentOutputs(const Invocation& invocation, const Paths& inputs,
                         const std::optional<Geometry>& grid) {
  checkImageOutput(invocation.text(kMaskOutput), inputs, grid);
  if (const auto phi = invocation.find("--phi")) {
    checkImageOutput(*phi, inputs, grid);
    if (std::filesystem::weakly_canonical(*phi) ==
        std::filesystem::weakly_canonical(invocation.text(kMaskOutput))) {
      throw UsageError("--phi and --output name the same file.");
    }
  }
}

Report segmentReport(Solver& solver, const Geometry& geometry, const Device& device) {
  const SolverStatus& status = solver.status();
  Report parameters = Report::object();
  for (const auto& entry : solver.parameters().values()) {
    std::visit([&](const auto& value) { parameters[entry.first] = value; }, entry.second);
  }
  return {{"device", device.info().name},
          {"parameters", parameters},
          {"steps", status.steps},
          {"time", status.time},
          {"stopped", status.state == RunState::Settled ? "settled" : "time"},
          {"voxels", status.voxels},
          {"volume", static_cast<double>(status.voxels) * geometry.voxelVolume()},
          {"volume_unit", fmt::format("{}^{}", geometry.lengthUnit(), geometry.is2d() ? 2 : 3)}};
}

Report runSegment(Invocation& invocation) {
  Parameters& parameters = invocation.parameters;
  if (invocation.find("--map") && !parameters.isSet(setting::kModel)) parameters.set(setting::kModel, "map");
  const std::string model = setting::resolved(parameters).choice(setting::kModel);
  if (model != "auto") refuseStrayParameters(invocation, model);
  if (parseSetup(invocation, false).seeds.empty() && !invocation.find("--start")) {
    throw UsageError("There is nothing to start from. Give --seed I,J,K or --start MASK.");
  }
  FilterChain chain;
  for (const std::string& text : invocation.all("--filter")) chain.push_back(parseFilterStep(text));
  checkSegmentOutputs(invocation, {invocation.text("IMAGE")}, std::nullopt);

  invocation.openDeviceEarly();
  SegmentInput input = readSegmentInput(invocation, model);
  const Geometry& geometry = input.loaded.image.geometry();
  chain = chainForSource(chain, input.loaded.source);
  if (const auto units = radarUnits(input.loaded.source); units && keepsUnits(chain))
    parameters.set(kSarUnits, unitsName(*units));
  refuseStrayParameters(invocation, setting::resolved(parameters).choice(setting::kModel));
  checkSegmentOutputs(invocation, input.files, geometry);
  Device& device = invocation.device();
  std::vector<Image>& channels = input.loaded.parts;
  warmUpSolver(device, channels, input.setup, parameters);

  double seconds = 0;
  const auto timed = [&](const auto& work) {
    const Stopwatch clock;
    const double built = device.buildSeconds();
    work();
    seconds += clock.seconds() - (device.buildSeconds() - built);
  };
  for (Image& channel : channels) {
    if (!chain.empty())
      timed([&] { channel = download(applyChain(device, upload(device, channel), chain)); });
  }
  Solver solver(device, channels);
  timed([&] {
    solver.start(input.setup, parameters);
    solver.run(invocation.progress.stage(0.2, 0.9));
  });
  invocation.warn(solver.warnings());

  const WriteOptions options{.source = &input.loaded.source, .progress = invocation.progress.stage(0.9, 1)};
  const std::string& output = invocation.text(kMaskOutput);
  if (const auto phi = invocation.find("--phi")) invocation.warn(writeImage(*phi, solver.phi(), options));
  invocation.warn(solver.parameters().flag(setting::kCompete) ? writeImage(output, solver.labels(), options)
                                                              : writeMask(output, solver.mask(), options));
  Report report = segmentReport(solver, geometry, device);
  if (const auto ground = groundWithAreas(input.loaded.source))
    report["area_km2"] = ground->areaOf(SparseMask(solver.mask()));
  report["solve_seconds"] = seconds;
  report["total_seconds"] = invocation.sinceStart.seconds();
  return report;
}

}  // namespace

Command segmentCommand() {
  return withInputOptions(
      {.name = "segment",
       .summary = "Grow a front from seeds or a mask, and save what it encloses.",
       .arguments = {{"IMAGE", "", "A file or a DICOM folder.", true},
                     {kMaskOutput, "OUT", "The mask to write. Its suffix picks the format.", true},
                     {"--seed", "I,J[,K][:RADIUS]",
                      "A voxel inside the structure, counted from 0. The radius is a length, by default two "
                      "of the finest voxels.",
                      false, true},
                     {"--outside", "I,J[,K][:RADIUS]", "A voxel that is not in the structure.", false, true},
                     {"--start", "MASK", "Start from this mask, which is placed by position."},
                     {"--barrier", "MASK", "Keep the front out of this mask."},
                     {"--box", "I,J[,K]:I,J[,K]", "Keep the front between these two corners."},
                     {"--map", "IMAGE", "What the map model follows, such as a network's probabilities."},
                     {"--filter", "NAME[:KEY=VALUE,...]", "Filter the image first. Repeat it for a chain.",
                      false, true, filterNames()},
                     {"--phi", "OUT",
                      "Also write the level-set function, from which mesh makes a sub-voxel surface."}},
       .parameters = setting::all(),
       .footer = "Example: isofront-cli segment ch2.nii.gz --seed 60,120,101 --lower 98 --upper 130 -o "
                 "white.nii.gz",
       .run = runSegment});
}

}  // namespace isofront::cli
