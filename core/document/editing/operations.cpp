#include "core/document/editing/operations.h"

#include <fmt/format.h>

#include "core/document/editing/painting.h"
#include "core/document/slice_plane.h"
#include "core/edit/morphology.h"
#include "core/edit/slices.h"

namespace isofront {
namespace {

constexpr Parameter kSmoothScale{
    .name = "smooth-scale",
    .label = "Scale",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 100,
    .help = "The sigma of the blur. Bumps and parts thinner than this go. By default the finest voxel."};
constexpr Parameter kMarginWay{.name = "margin-way",
                               .label = "Direction",
                               .kind = ParameterKind::Choice,
                               .choices = "grow|shrink",
                               .help = "Whether the surface moves outwards or inwards."};
constexpr Parameter kMarginLength{
    .name = "margin-length",
    .label = "Distance",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 1000,
    .help = "How far the surface moves, in whole voxels along each axis. By default the coarsest voxel."};
constexpr Parameter kHoleScope{.name = "hole-scope",
                               .label = "Enclosed in",
                               .kind = ParameterKind::Choice,
                               .choices = "3D|axial|sagittal|coronal",
                               .help = "Slice by slice, tubes that run through the label are filled too."};
constexpr Parameter kDrawnSlices{.name = "drawn-slices",
                                 .label = "Drawn slices",
                                 .kind = ParameterKind::Choice,
                                 .choices = "automatic|axial|sagittal|coronal",
                                 .help = "The view in which the label was drawn."};
constexpr Parameter kIslandAction{
    .name = "island-action",
    .label = "Action",
    .kind = ParameterKind::Choice,
    .choices = "keep-largest|remove-small|keep-at-crosshair|drop-at-crosshair|split-into-labels",
    .help = "What happens to the parts that do not touch each other."};
constexpr Parameter kLeastIsland{.name = "least-island",
                                 .label = "Small is under",
                                 .kind = ParameterKind::Integer,
                                 .unit = Unit::Voxels,
                                 .minimum = 1,
                                 .maximum = 1e9,
                                 .standard = 100,
                                 .help = "Small islands are removed, or in a split stay with the largest."};
constexpr Parameter kCombination{.name = "combination",
                                 .label = "Result",
                                 .kind = ParameterKind::Choice,
                                 .choices = "union|difference|intersection",
                                 .help = "Add the other label, take it away, or keep only what both hold."};

using DeviceReshape = std::function<SparseMask(Device&, const SparseMask&, const Progress&)>;

void reshapeOnDevice(Session& session, const std::string& step, const DeviceReshape& reshape) {
  reshapeLabel(session, step,
               [&compute = session.compute, reshape](const SparseMask& voxels, const Progress& progress) {
                 SparseMask result;
                 compute.runAndWait([&](Device& device) { result = reshape(device, voxels, progress); });
                 return result;
               });
}

/// The axis that counts the slices of the chosen view, or nothing for the first choice.
std::optional<int> chosenAxis(const Session& session, const Parameters& values, const Parameter& parameter) {
  const std::vector<std::string> choices = parameter.choiceList();
  const std::ptrdiff_t view = std::ranges::find(choices, values.choice(parameter)) - choices.begin() - 1;
  const Geometry& geometry = session.document.geometry();
  if (view < 0 || geometry.is2d()) return {};
  return slicePlanes(geometry).at(view).normal;
}

double lengthOf(const Session& session, const Parameters& values, const Parameter& parameter) {
  return operationDefaults(session.document.geometry()).overrideWith(values).number(parameter);
}

void startSmoothing(Session& session, const Parameters& values, std::int32_t /*other*/) {
  const double sigma = lengthOf(session, values, kSmoothScale);
  reshapeOnDevice(session, "Smooth", [sigma](Device& device, const SparseMask& voxels, const Progress&) {
    return smoothed(device, voxels, sigma);
  });
}

void startMargin(Session& session, const Parameters& values, std::int32_t /*other*/) {
  const bool grow = values.choice(kMarginWay) == "grow";
  const double margin = lengthOf(session, values, kMarginLength) * (grow ? 1 : -1);
  reshapeOnDevice(session, grow ? "Grow" : "Shrink",
                  [margin](Device& device, const SparseMask& voxels, const Progress&) {
                    return withMargin(device, voxels, margin);
                  });
}

void startFillingHoles(Session& session, const Parameters& values, std::int32_t /*other*/) {
  reshapeOnDevice(session, "Fill Holes",
                  [axis = chosenAxis(session, values, kHoleScope)](Device& device, const SparseMask& voxels,
                                                                   const Progress&) {
                    return axis ? withoutHolesInSlices(device, voxels, *axis) : withoutHoles(device, voxels);
                  });
}

void startFillingBetween(Session& session, const Parameters& values, std::int32_t /*other*/) {
  if (session.document.geometry().is2d()) throw UsageError("A 2D image has no slices to fill between.");
  reshapeOnDevice(session, "Fill Between Slices",
                  [axis = chosenAxis(session, values, kDrawnSlices)](Device& device, const SparseMask& voxels,
                                                                     const Progress& progress) {
                    return filledBetweenSlices(device, voxels, axis ? *axis : drawnAxis(voxels), progress);
                  });
}

void takeIslands(Session& session, const Label& source, const std::vector<SparseMask>& islands) {
  LabelSet labels = session.document.labels();
  const Label* now = labels.find(source.style.value);
  if (!now || *now != source) throw Error("The label changed while it was being split. Split it again.");
  if (islands.size() < 2)
    return session.report(fmt::format("'{}' has nothing to split off.", source.style.name));
  for (const SparseMask& island : std::span(islands).subspan(1)) {
    labels.erase(source.style.value, island);
    labels.put({LabelStyle::standard(labels.unusedValue()), island});
  }
  session.document.editLabels("Split Islands", labels);
}

void startSplitting(Session& session, std::int64_t leastVoxels) {
  static constexpr std::size_t kMostIslands = 1000;
  const auto work = [&session, leastVoxels,
                     label = changeableLabel(session.document)](const Progress& progress) {
    std::vector<SparseMask> islands;
    session.compute.runAndWait([&](Device& device) {
      islands = largestIslands(device, label.voxels, leastVoxels, kMostIslands + 1);
    });
    if (islands.size() > kMostIslands)
      throw Error(
          fmt::format("That would make more than {} labels. Count more islands as small.", kMostIslands));
    progress.report(1);
    return [&session, label, islands] { takeIslands(session, label, islands); };
  };
  session.jobs.start("Split Islands", work);
}

void startIslands(Session& session, const Parameters& values, std::int32_t /*other*/) {
  const std::string action = values.choice(kIslandAction);
  const auto least = static_cast<std::int64_t>(values.number(kLeastIsland));
  const Index voxel = session.view.crosshair();
  if (action == "split-into-labels") return startSplitting(session, least);
  if (action.ends_with("crosshair") && !session.document.currentLabel().voxels.inside(voxel))
    throw UsageError("Put the crosshair on an island of the current label first.");
  reshapeOnDevice(session, "Islands", [=](Device& device, const SparseMask& voxels, const Progress&) {
    if (action == "keep-largest") return largestIslands(device, voxels, 1, 1).at(0);
    if (action == "remove-small") return withoutSmallIslands(device, voxels, least);
    const SparseMask island = islandAt(device, voxels, voxel);
    return action == "keep-at-crosshair" ? island : voxels.subtracted(island);
  });
}

void startCombining(Session& session, const Parameters& values, std::int32_t other) {
  const Label& label = changeableLabel(session.document);
  const Label* second = session.document.labels().find(other);
  if (!second || second == &label) throw UsageError("Combining needs a second label.");
  const std::string result = values.choice(kCombination);
  const SparseMask none;
  const SparseMask voxels = second->voxels;
  const std::int32_t value = label.style.value;
  const bool changed = result == "union"        ? changeLabel(session, "Union", value, voxels, none)
                       : result == "difference" ? changeLabel(session, "Difference", value, none, voxels)
                                                : changeLabel(session, "Intersection", value, none,
                                                              label.voxels.subtracted(voxels));
  if (!changed) session.report(fmt::format("The {} is the label as it was.", result));
}

template <const Parameter&... kListed>
ParameterList always(const Parameters& /*values*/) {
  return {&kListed...};
}

ParameterList islandParameters(const Parameters& values) {
  const std::string action = values.choice(kIslandAction);
  if (action == "remove-small" || action == "split-into-labels") return {&kIslandAction, &kLeastIsland};
  return {&kIslandAction};
}

}  // namespace

const std::vector<LabelOperation>& labelOperations() {
  static const std::vector<LabelOperation> operations{
      {"smooth", "Smooth", "Rounds off steps and bumps.", always<kSmoothScale>, startSmoothing},
      {"margin", "Margin", "Grows or shrinks the label by a distance.", always<kMarginWay, kMarginLength>,
       startMargin},
      {"islands", "Islands", "Keeps, removes or splits off separate parts.", islandParameters, startIslands},
      {"holes", "Fill holes", "Adds what the label encloses.", always<kHoleScope>, startFillingHoles},
      {"between", "Fill slices", "Fills the slices between those you drew.", always<kDrawnSlices>,
       startFillingBetween},
      {"combine", "Combine", "Adds or takes away another label.", always<kCombination>, startCombining,
       true}};
  return operations;
}

Parameters operationDefaults(const Geometry& geometry) {
  const double coarsest =
      std::max({geometry.spacing[0], geometry.spacing[1], geometry.is2d() ? 0 : geometry.spacing[2]});
  return Parameters()
      .set(kSmoothScale, std::min(geometry.finestSpacing(), kSmoothScale.maximum))
      .set(kMarginLength, std::min(coarsest, kMarginLength.maximum));
}

}  // namespace isofront
