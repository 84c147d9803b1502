#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/input.h"
#include "app/cli/radar_filtering.h"
#include "core/io/medical/write.h"

namespace isofront::cli {
namespace {

bool declares(const ParameterList& parameters, const Parameter* parameter) {
  return std::ranges::contains(parameters, parameter);
}

ParameterList parametersOfAllFilters() {
  ParameterList all;
  for (const Filter& filter : allFilters()) {
    for (const Parameter* parameter : filter.parameters) {
      if (!declares(all, parameter)) all.push_back(parameter);
    }
  }
  return all;
}

/// A flag goes to every step that takes it and has no value of its own.
FilterChain requestedChain(const Invocation& invocation) {
  FilterChain chain;
  for (const std::string& text : invocation.all("NAME")) chain.push_back(parseFilterStep(text));
  for (const Parameter* parameter : parametersOfAllFilters()) {
    if (!invocation.parameters.isSet(*parameter) || parameter == &kSarUnits) continue;
    bool taken = false;
    for (FilterStep& step : chain) {
      if (!declares(findFilter(step.name).parameters, parameter) || step.parameters.isSet(*parameter))
        continue;
      std::visit([&](const auto& value) { step.parameters.set(*parameter, value); },
                 invocation.parameters.values().find(parameter->name)->second);
      taken = true;
    }
    if (!taken) {
      throw UsageError(fmt::format("--{} has no effect on {}. See --help for each filter's parameters.",
                                   parameter->name, fmt::join(invocation.all("NAME"), " ")));
    }
  }
  return chain;
}

Report describeSteps(const FilterChain& chain) {
  Report steps = Report::array();
  for (const FilterStep& step : chain) {
    Report row{{"filter", step.name}};
    for (const Parameter* parameter : findFilter(step.name).parameters) {
      const std::string name(parameter->name);
      if (parameter->kind == ParameterKind::Choice) {
        row[name] = step.parameters.choice(*parameter);
      } else if (const auto value = step.parameters.find(*parameter)) {
        row[name] = *value;
      }
    }
    steps.push_back(row);
  }
  return steps;
}

Report runFilter(Invocation& invocation) {
  FilterChain chain = requestedChain(invocation);
  const std::string& input = invocation.text("IMAGE");
  const std::string& output = invocation.text("-o,--output");
  checkImageOutput(output, {input});
  invocation.openDeviceEarly();
  if (const ScenePointer scene = sceneToFilterInStrips(invocation, chain)) {
    const double seconds = filterInStrips(invocation, *scene, chain);
    return {{"output", output},
            {"device", invocation.device().info().name},
            {"steps", describeSteps(chain)},
            {"solve_seconds", seconds},
            {"total_seconds", invocation.sinceStart.seconds()}};
  }
  const LoadedImage loaded = readInput(invocation, input, invocation.progress.stage(0, 0.2));
  checkImageOutput(output, loaded.source.files, loaded.image.geometry());
  chain = chainForSource(chain, loaded.source);

  Device& device = invocation.device();
  const DeviceImage image = upload(device, loaded.image);
  const Stopwatch clock;
  DeviceImage filtered = applyChain(device, image, chain, invocation.progress.stage(0.2, 0.7), &chain);
  device.finish();
  Report report{{"output", output},
                {"device", device.info().name},
                {"steps", describeSteps(chain)},
                {"solve_seconds", clock.seconds() - device.buildSeconds()}};

  const Image result = download(std::move(filtered));
  const WriteOptions options{.source = &loaded.source,
                             .progress = invocation.progress.stage(0.7, 1),
                             .sourceValues = keepsUnits(chain) && result.type() != PixelType::UInt8};
  if (result.type() == PixelType::UInt8) {
    const Mask mask = Mask::whereNonZero(result);
    report["voxels"] = mask.insideCount();
    invocation.warn(writeMask(output, mask, options));
  } else {
    invocation.warn(writeImage(output, result, options));
  }
  report["total_seconds"] = invocation.sinceStart.seconds();
  return report;
}

std::string filterHelp() {
  std::string text = "Filters:\n";
  for (const Filter& filter : allFilters()) {
    std::vector<std::string_view> names;
    for (const Parameter* parameter : filter.parameters) names.push_back(parameter->name);
    text += fmt::format("  {:<13}{}\n{:15}--{}\n", filter.name, filter.help, "", fmt::join(names, " --"));
  }
  return text +
         "\nExamples:\n"
         "  isofront-cli filter scan.nii.gz gaussian --sigma 1.5 -o smooth.nii.gz\n"
         "  isofront-cli filter slice.png median canny:sigma=2,low=3,high=8 -o edges.png";
}

}  // namespace

Command filterCommand() {
  return withInputOptions(
      {.name = "filter",
       .summary = "Denoise an image or find its edges, with one filter or a chain.",
       .arguments = {{"IMAGE", "", "A file or a DICOM folder.", true},
                     {"NAME", "", "The filters, in order. NAME:KEY=VALUE,... gives one its own values.", true,
                      true, filterNames()},
                     {"-o,--output", "OUT",
                      "The file to write: float32, or a mask for canny and zero crossings.", true}},
       .parameters = parametersOfAllFilters(),
       .footer = filterHelp(),
       .run = runFilter});
}

}  // namespace isofront::cli
