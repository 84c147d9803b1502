#include "core/io/medical/dicom/stack.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace isofront::medical {
namespace {

using Slices = std::vector<DicomSlice>;

constexpr double kSamePosition = 1e-3;  ///< In millimetres.

bool sameOrientation(const DicomSlice& a, const DicomSlice& b) {
  return a.placed == b.placed && (a.axes[0] - b.axes[0]).length() < 1e-3 &&
         (a.axes[1] - b.axes[1]).length() < 1e-3;
}

bool sameShape(const DicomSlice& a, const DicomSlice& b) {
  const auto close = [&](int axis) {
    return std::abs(a.spacing[axis] - b.spacing[axis]) <= 1e-3 * a.spacing[axis];
  };
  return a.columns == b.columns && a.rows == b.rows && channelsOf(*a.file) == channelsOf(*b.file) &&
         close(0) && close(1);
}

Slices slicesOfAll(const std::vector<const DicomFile*>& files) {
  Slices slices;
  std::set<std::string> instances;
  for (const DicomFile* file : files) {
    // Careless anonymisers give all files one UID, so a copy must also agree in number and place.
    const std::string instance = file->text(Tag::kSopInstance) + "/" + file->text(Tag::kInstanceNumber) +
                                 "/" + file->text(Tag::kPosition);
    if (file->has(Tag::kSopInstance) && !instances.insert(instance).second) continue;
    if (!file->damage.empty()) {
      throw Unreadable(fmt::format("its file '{}' cannot be read: {}. Copy it again, or move it away",
                                   file->path.filename().string(), file->damage));
    }
    const Slices more = slicesOf(*file);
    slices.append_range(more);
  }
  return slices;
}

/// Leaves out the few localisers or reports that some scanners put into a series.
Slices mainGroup(const Slices& slices, bool likeFirst, Warnings& warnings) {
  std::vector<Slices> groups;
  for (const DicomSlice& slice : slices) {
    const auto fits = [&](const Slices& group) {
      return sameOrientation(group[0], slice) && sameShape(group[0], slice);
    };
    const auto group = std::ranges::find_if(groups, fits);
    (group == groups.end() ? groups.emplace_back() : *group).push_back(slice);
  }
  if (groups.size() == 1) return slices;
  const Slices& main = likeFirst ? groups.front() : *std::ranges::max_element(groups, {}, &Slices::size);
  if (!likeFirst && 5 * main.size() < 4 * slices.size()) {
    throw Unreadable(fmt::format(
        "the series has slices in {} different {}, so it is not a volume. Open one of its files instead",
        groups.size(), sameOrientation(groups[0][0], groups[1][0]) ? "sizes" : "orientations"));
  }
  warnings.push_back(
      fmt::format("{} of the series' {} images were left out, as they have another orientation or size.",
                  slices.size() - main.size(), slices.size()));
  return main;
}

/// Orders by position along the normal, never by a stated spacing, whose sign is not to be trusted.
void stackByPosition(Slices slices, DicomStack& stack) {
  const Vector normal = slices[0].axes[0].cross(slices[0].axes[1]).unit();
  const auto height = [&](const DicomSlice& slice) { return normal.dot(slice.position); };
  std::ranges::stable_sort(slices, {}, height);
  std::vector<Slices> places;
  for (const DicomSlice& slice : slices) {
    if (places.empty() || height(slice) - height(places.back()[0]) > kSamePosition) places.emplace_back();
    places.back().push_back(slice);
    if ((slice.position - places.back()[0].position).length() >
        0.5 * std::max(slice.spacing[0], kSamePosition)) {
      throw Unreadable(
          "the series has slices side by side in one plane, so it is not a volume. Move one stack to a "
          "folder of its own");
    }
  }
  stack.volumes.resize(std::ranges::min_element(places, {}, &Slices::size)->size());
  for (Slices& place : places) {
    std::ranges::stable_sort(place, {}, &DicomSlice::order);
    for (std::size_t n = 0; n < stack.volumes.size(); ++n) stack.volumes[n].push_back(place[n]);
    stack.placement.slices.push_back(place[0].position);
  }
  if (const std::size_t surplus = slices.size() - places.size() * stack.volumes.size()) {
    stack.warnings.push_back(fmt::format(
        "{} slices were left out: they repeat some positions, but make no whole volume.", surplus));
  }
  StoredPlacement& placement = stack.placement;
  placement.orientationKnown = true;
  placement.origin = placement.slices.front();
  placement.steps = {slices[0].axes[0], slices[0].axes[1], normal};
  placement.setSpacing(slices[0].spacing);
  if (places.size() > 1) {
    placement.steps[2] =
        (placement.slices.back() - placement.origin) * (1 / static_cast<double>(places.size() - 1));
  }
}

/// Without positions, a file's frames are its slices. Radiographs and clips are each a volume of their own.
void stackByNumber(Slices slices, DicomStack& stack) {
  std::ranges::stable_sort(slices, {}, [](const DicomSlice& slice) { return slice.order[2]; });
  static const std::set<std::string> kProjections = {"CR", "DX", "MG", "XA", "RF",
                                                     "US", "NM", "PX", "IO", "XC"};
  const bool byFile = kProjections.contains(slices[0].file->text(Tag::kModality)) ||
                      std::ranges::any_of(slices, &DicomSlice::index);
  for (const DicomSlice& slice : slices) {
    if (stack.volumes.empty() || (byFile && slice.file != stack.volumes.back()[0].file))
      stack.volumes.emplace_back();
    stack.volumes.back().push_back(slice);
  }
  if (std::ranges::any_of(stack.volumes,
                          [&](const Slices& volume) { return volume.size() != stack.volumes[0].size(); })) {
    throw Unreadable(
        "the series has clips of different lengths, so it is not a volume. Open one of its files instead");
  }
  stack.placement.setSpacing(slices[0].spacing);
  if (stack.volumes[0].size() > 1 && stack.placement.spacingKnown && slices[0].spacing[2] == 0) {
    stack.warnings.emplace_back("The distance between the frames is unknown, and is taken as 1 mm.");
  }
}

}  // namespace

DicomStack stackSlices(const std::vector<const DicomFile*>& files, bool likeFirst) {
  DicomStack stack;
  const Slices slices = mainGroup(slicesOfAll(files), likeFirst, stack.warnings);
  (slices[0].placed ? stackByPosition : stackByNumber)(slices, stack);
  stack.placement.size = {slices[0].columns, slices[0].rows, std::ssize(stack.volumes[0])};
  return stack;
}

}  // namespace isofront::medical
