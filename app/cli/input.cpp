#include "app/cli/input.h"

#include <fmt/format.h>

#include <charconv>

#include "core/base/text.h"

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

/// From 0.
std::int64_t channelNamed(const std::string& band) {
  const std::vector<std::string> colours = {"red", "green", "blue"};
  const auto colour = std::ranges::find(colours, lowerCase(band));
  if (colour != colours.end()) return colour - colours.begin();
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(band.data(), band.data() + band.size(), number);
  if (error != std::errc() || end != band.data() + band.size() || number < 1) {
    throw UsageError(fmt::format("--band needs a number from 1, or red, green or blue, not '{}'.", band));
  }
  return number - 1;
}

}  // namespace

Command withInputOptions(Command command) {
  command.arguments.push_back(
      {"--series", "UID", "The series of a DICOM folder that holds several; info lists them."});
  command.arguments.push_back(
      {"--band", "N|red|green|blue",
       "The channel, counted from 1. Default: a colour picture's brightness, else the first."});
  command.parameters.insert(command.parameters.end(), {&kVolume, &kSuv});
  return command;
}

ReadOptions inputOptions(const Invocation& invocation) {
  ReadOptions options{.series = invocation.find("--series").value_or(""),
                      .suv = invocation.parameters.flag(kSuv)};
  if (const auto volume = invocation.parameters.find(kVolume))
    options.volume = static_cast<std::int64_t>(*volume);
  if (const auto band = invocation.find("--band")) options.channel = channelNamed(*band);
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
    invocation.warn(loaded.warnings);
    return loaded;
  } catch (const SeriesChoiceNeeded& choice) {
    throw UsageError(
        fmt::format("{} 'isofront-cli info' lists them; pass one's UID as --series.", choice.what()));
  }
}

}  // namespace isofront::cli
