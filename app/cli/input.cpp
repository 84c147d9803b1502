#include "app/cli/input.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/scenes/scene_files.h"

namespace isofront::cli {
namespace {

constexpr Parameter kVolume{.name = "volume",
                            .label = "Volume",
                            .kind = ParameterKind::Integer,
                            .minimum = 0,
                            .maximum = 1e9,
                            .help = "The volume of a 4D image, counted from 0."};
constexpr Parameter kSuv{.name = "suv",
                         .label = "SUV",
                         .kind = ParameterKind::Flag,
                         .minimum = 0,
                         .maximum = 1,
                         .standard = 0,
                         .help = "Read a DICOM PET series as body-weight SUV."};

}  // namespace

Command withInputOptions(Command command) {
  command.arguments.push_back(
      {"--series", "UID", "The series of a DICOM folder that holds several; info lists them."});
  command.arguments.push_back(
      {"--band", "N|VV|VH",
       "The channel: its number from 1, its colour, or a radar band's polarisation or name; all makes a "
       "volume of a scene's bands. Default: a colour picture's brightness, else the first."});
  command.arguments.push_back({.name = "--stack",
                               .placeholder = "IMAGE",
                               .help = "A further date of a radar scene, as the next slice of a volume.",
                               .repeated = true});
  if (!std::ranges::contains(command.parameters, &kSarUnits)) command.parameters.push_back(&kSarUnits);
  command.parameters.insert(command.parameters.end(), {&kVolume, &kSuv});
  return command;
}

ReadOptions inputOptions(const Invocation& invocation) {
  ReadOptions options{.series = invocation.find("--series").value_or(""),
                      .suv = invocation.parameters.flag(kSuv)};
  if (const auto volume = invocation.parameters.find(kVolume))
    options.volume = static_cast<std::int64_t>(*volume);
  options.band = invocation.find("--band").value_or("");
  options.units = unitsNamed(invocation.parameters.choice(kSarUnits));
  return options;
}

LoadedImage readInput(Invocation& invocation, const std::string& path, const Progress& progress) {
  ReadOptions options = inputOptions(invocation);
  options.progress = progress;
  return readInputWith(invocation, path, options);
}

LoadedImage readInputWith(Invocation& invocation, const std::string& path, const ReadOptions& options) {
  try {
    LoadedImage loaded = readImage(path, options);
    if (const auto& dates = invocation.all("--stack"); !dates.empty())
      stackDates(loaded, {dates.begin(), dates.end()}, options);
    invocation.warn(loaded.warnings);
    return loaded;
  } catch (const SeriesChoiceNeeded& choice) {
    throw UsageError(
        fmt::format("{} 'isofront-cli info' lists them; pass one's UID as --series.", choice.what()));
  }
}

}  // namespace isofront::cli
