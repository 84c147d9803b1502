#include <fmt/format.h>

#include <cmath>

#include "app/cli/input.h"
#include "app/cli/scene_report.h"
#include "core/base/text.h"

namespace isofront::cli {
namespace {

/// Over the voxels that are finite.
struct ValueSummary {
  double least = INFINITY;
  double most = -INFINITY;
  double sum = 0;
  std::int64_t count = 0;
  std::int64_t infinite = 0;

  template <class T>
  void add(std::span<const T> voxels) {
    using Limits = std::numeric_limits<T>;
    // Whole numbers are summed as such, which is exact and lets the loop be vectorised.
    std::conditional_t<std::is_integral_v<T> && sizeof(T) < 4, std::int64_t, double> total = 0;
    T low = Limits::has_infinity ? Limits::infinity() : Limits::max();
    T high = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
    std::int64_t missing = 0;
    for (const T value : voxels) {
      if (std::is_floating_point_v<T> && !std::isfinite(value)) {
        ++missing;
        infinite += std::isinf(value);
        continue;
      }
      low = std::min(low, value);
      high = std::max(high, value);
      total += value;
    }
    least = std::min<double>(least, low);
    most = std::max<double>(most, high);
    sum += static_cast<double>(total);
    count += std::ssize(voxels) - missing;
  }
};

Point probePosition(const std::string& text) {
  const std::vector<std::string> parts = split(text, ',');
  if (parts.size() != 2 && parts.size() != 3) {
    throw UsageError(fmt::format("--probe needs X,Y,Z in LPS millimetres, not '{}'.", text));
  }
  Point point;
  for (std::size_t axis = 0; axis < parts.size(); ++axis) point[axis] = parseNumber(parts[axis], "--probe");
  return point;
}

/// The first volume's value, or the list of its `channels`.
Report probeValue(const LoadedImage& loaded, std::int64_t channels, const Point& point, Warnings& warnings) {
  const Geometry& grid = loaded.image.geometry();
  const Index index = nearestVoxel(grid.toIndex(point));
  if (!grid.contains(index)) {
    warnings.push_back(fmt::format("The probe at {} lies outside the image.", fmt::join(point.values, ", ")));
    return nullptr;
  }
  std::vector<double> values(channels);
  for (std::int64_t channel = 0; channel < channels; ++channel)
    values[channel] = loaded.parts[channel].at(index);
  return channels == 1 ? Report(values.front()) : Report(values);
}

Report describeSeries(const std::vector<DicomSeries>& found) {
  Report rows = Report::array();
  for (const DicomSeries& series : found) {
    Report row = {
        {"uid", series.uid},           {"number", series.number}, {"description", series.description},
        {"modality", series.modality}, {"size", series.size},     {"volumes", series.volumes},
        {"files", series.files}};
    if (!series.refusal.empty()) row["refused"] = series.refusal;
    rows.push_back(row);
  }
  return {{"series", rows}};
}

Report describeImage(const LoadedImage& loaded) {
  const Geometry& grid = loaded.image.geometry();
  const ImageSource& source = loaded.source;
  Report report = {{"format", source.format},
                   {"size", grid.size},
                   {"spacing", grid.spacing},
                   {"origin", grid.origin.values},
                   {"direction", grid.direction},
                   {"length_unit", grid.lengthUnit()},
                   {"spacing_known", grid.spacingKnown},
                   {"orientation_known", grid.orientationKnown},
                   {"resampled", source.resampled},
                   {"type", pixelTypeName(loaded.image.type())},
                   {"volumes", source.volumes},
                   {"channels", source.channels}};
  if (source.dicom) {
    report.update(
        {{"uid", source.dicom->seriesUid}, {"modality", source.modality}, {"inverted", source.inverted}});
    if (source.modality == "PT") report["suv_available"] = source.suvAvailable;
  }
  if (source.scene) report.update(describeScene(*source.scene));
  if (!source.unit.empty()) report["unit"] = source.unit;

  ValueSummary values;
  for (const Image& part : loaded.parts) part.visit([&](auto voxels) { values.add(voxels); });
  report.update({{"min", values.least},
                 {"max", values.most},
                 {"mean", values.sum / static_cast<double>(values.count)}});
  if (const std::int64_t missing =
          grid.voxelCount() * std::ssize(loaded.parts) - values.count - values.infinite)
    report["nan_voxels"] = missing;
  if (values.infinite > 0) report["infinite_voxels"] = values.infinite;
  return report;
}

Report runInfo(Invocation& invocation) {
  std::vector<Point> points;
  for (const std::string& text : invocation.all("--probe")) points.push_back(probePosition(text));
  ReadOptions options = inputOptions(invocation);
  options.allChannels = options.allVolumes = true;
  options.sceneValues = SceneValues::Stored;
  options.progress = invocation.progress;
  if (invocation.find("--stack")) throw UsageError("info describes one file. Leave out --stack.");
  try {
    const LoadedImage loaded = readImage(invocation.text("IMAGE"), options);
    invocation.warn(loaded.warnings);
    Report report = describeImage(loaded);
    report["probes"] = Report::array();
    for (const Point& point : points) {
      report["probes"].push_back(probeValue(
          loaded, options.band.empty() ? std::min(loaded.source.channels, std::ssize(loaded.parts)) : 1,
          point, invocation.warnings));
    }
    return report;
  } catch (const SeriesChoiceNeeded& choice) {
    if (!points.empty()) invocation.warn({"Nothing was probed. Choose a series with --series."});
    return describeSeries(choice.series);
  }
}

}  // namespace

Command infoCommand() {
  return withInputOptions(
      {.name = "info",
       .summary = "Describe an image, or list the series of a DICOM folder.",
       .arguments = {{"IMAGE", "", "A file or a DICOM folder.", true},
                     {"--probe", "X,Y,Z", "Give the nearest voxel's value at this LPS position.", false,
                      true}},
       .footer = "min, max and mean cover all volumes and channels, unless --volume or --band picks one.\n"
                 "Example: isofront-cli info scan.nii.gz --probe=-12.5,40,7",
       .run = runInfo});
}

}  // namespace isofront::cli
