#include "core/measure/measures.h"

#include <fmt/format.h>

#include <set>

#include "core/image/placement.h"
#include "core/io/files/parallel.h"

namespace isofront {
namespace {

/// The labels' grid, grown to hold the reference too. Cutting that to a cropped file's grid would flatter the
/// labels.
Geometry commonGrid(const Geometry& grid, const LabelSet& reference, Warnings& warnings) {
  if (!grid.orientationKnown || !reference.geometry().orientationKnown || grid.sameGrid(reference.geometry()))
    return grid;
  const Region cover = coveringRegion(reference.geometry(), reference.allVoxels().bounds(), grid);
  if (cover.voxelCount() == 0) return grid;
  if (cover.intersection(grid.region()).voxelCount() == 0) {
    warnings.emplace_back(
        "The reference lies wholly outside the labels' grid. Check that they belong together.");
  }
  Region all = grid.region();
  for (int axis = 0; axis < (grid.is2d() && reference.geometry().is2d() ? 2 : 3); ++axis) {
    all.begin[axis] = std::min(all.begin[axis], cover.begin[axis]);
    all.end[axis] = std::max(all.end[axis], cover.end[axis]);
  }
  return grid.cropped(all);
}

/// For each label, the value of its counterpart, or 0.
std::vector<std::int32_t> matchLabels(const LabelSet& labels, const LabelSet& reference) {
  if (labels.labels().size() == 1 && reference.labels().size() == 1)
    return {reference.labels()[0].style.value};
  const auto named = [](const LabelStyle& style) {
    return style.name != LabelStyle::standard(style.value).name;
  };
  std::multimap<std::string, std::int32_t> byName;
  for (const Label& label : reference.labels()) {
    if (named(label.style)) byName.emplace(label.style.name, label.style.value);
  }
  std::vector<std::int32_t> matches;
  for (const Label& label : labels.labels()) {
    const auto found = byName.extract(label.style.name);
    matches.push_back(found ? found.mapped() : 0);
  }
  const std::set<std::int32_t> taken(matches.begin(), matches.end());
  for (std::size_t row = 0; row < matches.size(); ++row) {
    const std::int32_t value = labels.labels()[row].style.value;
    if (matches[row] == 0 && reference.find(value) != nullptr && !taken.contains(value)) matches[row] = value;
  }
  return matches;
}

void compare(const LabelSet& labels, const LabelSet& given, Device& device, std::vector<LabelMeasures>& rows,
             Warnings& warnings, const Progress& progress) {
  const Geometry grid = commonGrid(labels.geometry(), given, warnings);
  const LabelSet reference = placeLabels(given, grid, warnings);
  const SparseMask all = reference.allVoxels();
  const std::int64_t beyond = all.insideCount() - placeVoxels(all, labels.geometry()).insideCount();
  if (beyond > 0)
    warnings.push_back(
        fmt::format("{} voxels of the reference lie beyond the labels' grid, and count as missed.", beyond));
  const std::vector<std::int32_t> matches = matchLabels(labels, reference);
  for (std::size_t row = 0; row < matches.size(); ++row) {
    progress.report(static_cast<double>(row) / static_cast<double>(matches.size()));
    const SparseMask other = matches[row] == 0 ? SparseMask(grid) : reference.at(matches[row]).voxels;
    rows[row].agreement = agreementOf(device, placeVoxels(labels.labels()[row].voxels, grid), other);
  }
  const std::set<std::int32_t> matched(matches.begin(), matches.end());
  for (const Label& label : reference.labels()) {
    if (matched.contains(label.style.value) || label.voxels.insideCount() == 0) continue;
    rows.push_back({.style = label.style, .agreement = Agreement{}});
  }
}

}  // namespace

std::vector<LabelMeasures> measureLabels(const LabelSet& labels, const MeasureRequest& request,
                                         Warnings& warnings) {
  const LabelSet onImage =
      request.image.empty() ? LabelSet() : placeLabels(labels, request.image.geometry(), warnings);
  std::vector<LabelMeasures> rows(labels.labels().size());
  const auto measure = [&](std::int64_t number, int /*worker*/, const Progress& /*pulse*/) {
    const Label& label = labels.labels()[number];
    LabelMeasures& row = rows[number];
    row.style = label.style;
    row.voxels = label.voxels.insideCount();
    row.volume = static_cast<double>(row.voxels) * labels.geometry().voxelVolume();
    if (request.boundarySize) row.boundary = request.boundarySize(label.voxels);
    if (!request.image.empty())
      row.intensity = intensityStatistics(request.image, onImage.labels()[number].voxels);
  };
  forEachInParallel(std::ssize(rows), request.progress.stage(0, request.reference ? 0.5 : 1), measure);
  if (request.reference)
    compare(labels, *request.reference, *request.device, rows, warnings, request.progress.stage(0.5, 1));
  return rows;
}

}  // namespace isofront
