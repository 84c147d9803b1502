#include "core/image/label_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "core/image/runs.h"

namespace isofront {
namespace {

/// 0 for what is no label.
std::int32_t toLabelValue(double stored) {
  if (std::isnan(stored)) return 0;
  // A map that was stored with a scale factor comes back a rounding error away from its values.
  constexpr double kRoundingError = 1e-3;
  const double whole = std::round(stored);
  if (!(std::abs(stored - whole) <= kRoundingError) || whole > std::numeric_limits<std::int32_t>::max()) {
    throw Error(fmt::format("It holds the value {:g}, but labels are whole numbers below 2³¹.", stored));
  }
  return static_cast<std::int32_t>(std::max(whole, 0.0));
}

/// Writes a label into the voxels of a map that are still free, and counts those that were not.
template <class T>
std::int64_t claimFreeVoxels(const Label& label, std::span<T> map) {
  const Geometry& grid = label.voxels.geometry();
  const auto value = static_cast<T>(label.style.value);
  std::int64_t taken = 0;
  label.voxels.forEachRun(grid.region(), [&](const Index& first, std::int64_t length) {
    for (T& voxel : map.subspan(grid.offset(first), length)) {
      taken += voxel != 0;
      voxel = voxel != 0 ? voxel : value;
    }
  });
  return taken;
}

}  // namespace

LabelStyle LabelStyle::standard(std::int32_t value) {
  // Hues a golden angle apart never repeat, and neighbours are far apart. Label 1 is red.
  const double hue = 6 * std::fmod((value - 1) * 0.381966, 1.0);
  const auto channel = [&](double shift) {
    const double sector = std::fmod(shift + hue, 6.0);
    return static_cast<std::uint8_t>(240 - 180 * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
  };
  return {
      .value = value, .name = fmt::format("Label {}", value), .colour = {channel(5), channel(3), channel(1)}};
}

PixelType labelPixelType(std::int32_t highestValue) {
  if (highestValue <= std::numeric_limits<std::uint8_t>::max()) return PixelType::UInt8;
  return highestValue <= std::numeric_limits<std::uint16_t>::max() ? PixelType::UInt16 : PixelType::Int32;
}

LabelSet LabelSet::fromLabelMap(const Image& map) {
  const Geometry& grid = map.geometry();
  std::map<std::int32_t, SparseMask::Builder> builders;
  const auto addRun = [&](const Index& first, std::int64_t length, double stored) {
    const std::int32_t value = toLabelValue(stored);
    if (value == 0) return;
    builders.try_emplace(value, grid).first->second.addRun(first, length);
    if (builders.size() > kMostLabels) throw Error(fmt::format("It holds more than {} labels.", kMostLabels));
  };
  map.visit([&](auto values) { forEachValueRun(grid.region(), values.data(), addRun); });
  LabelSet set(grid);
  for (auto& entry : builders)
    set.labels_.push_back({LabelStyle::standard(entry.first), entry.second.finish()});
  return set;
}

std::ptrdiff_t LabelSet::position(std::int32_t value) const {
  const auto before = [&](const Label& label) { return label.style.value < value; };
  return std::ranges::partition_point(labels_, before) - labels_.begin();
}

const Label* LabelSet::find(std::int32_t value) const {
  const std::ptrdiff_t at = position(value);
  return at < std::ssize(labels_) && labels_[at].style.value == value ? &labels_[at] : nullptr;
}

const Label& LabelSet::at(std::int32_t value) const {
  const Label* label = find(value);
  if (label == nullptr) throw UsageError(fmt::format("There is no label {}.", value));
  return *label;
}

std::int32_t LabelSet::valueAt(const Index& index) const {
  const auto found = std::find_if(labels_.rbegin(), labels_.rend(),
                                  [&](const Label& label) { return label.voxels.inside(index); });
  return found == labels_.rend() ? 0 : found->style.value;
}

std::int32_t LabelSet::unusedValue() const {
  std::int32_t value = 1;
  for (const Label& label : labels_) value += label.style.value == value ? 1 : 0;
  return value;
}

SparseMask LabelSet::allVoxels() const {
  SparseMask all(geometry_);
  for (const Label& label : labels_) all = all.united(label.voxels);
  return all;
}

void LabelSet::put(Label label) {
  const std::int32_t value = label.style.value;
  if (value < 1) throw UsageError(fmt::format("A label's value must be positive, not {}.", value));
  label.voxels = label.voxels.withGeometry(geometry_);
  if (find(value) != nullptr) {
    labels_[position(value)] = std::move(label);
    return;
  }
  if (labels_.size() == kMostLabels) throw Error(fmt::format("There can be at most {} labels.", kMostLabels));
  labels_.insert(labels_.begin() + position(value), std::move(label));
}

void LabelSet::setStyle(const LabelStyle& style) {
  const Label* label = find(style.value);
  put({style, label != nullptr ? label->voxels : SparseMask(geometry_)});
}

void LabelSet::remove(std::int32_t value) {
  if (find(value) != nullptr) labels_.erase(labels_.begin() + position(value));
}

void LabelSet::paint(std::int32_t value, const SparseMask& stroke, const PaintRule& rule) {
  if (at(value).style.locked) return;
  SparseMask painted = stroke;
  if (rule.kind != PaintRule::Kind::Overlap) {
    const bool overOne = rule.kind == PaintRule::Kind::OverOne;
    if (overOne && rule.over != 0) painted = painted.intersected(at(rule.over).voxels);
    for (const Label& other : labels_) {
      if (other.style.locked || (overOne && rule.over == 0)) painted = painted.subtracted(other.voxels);
    }
    for (Label& other : labels_) {
      const bool yields = other.style.value != value && (!overOne || other.style.value == rule.over);
      if (yields) other.voxels = other.voxels.subtracted(painted);
    }
  }
  SparseMask& voxels = labels_[position(value)].voxels;
  voxels = voxels.united(painted);
}

void LabelSet::erase(std::int32_t value, const SparseMask& stroke) {
  for (Label& label : labels_) {
    if (label.style.locked || (value != 0 && label.style.value != value)) continue;
    label.voxels = label.voxels.subtracted(stroke);
  }
}

Image LabelSet::toLabelMap(Warnings& warnings) const {
  std::vector<const Label*> bySize;
  std::int32_t highest = 0;
  for (const Label& label : labels_) {
    bySize.push_back(&label);
    if (label.voxels.insideCount() > 0) highest = label.style.value;
  }
  std::ranges::stable_sort(bySize, [](const Label* a, const Label* b) {
    return a->voxels.insideCount() < b->voxels.insideCount();
  });
  Image map(geometry_, labelPixelType(highest));
  std::vector<std::string> losses;
  for (const Label* label : bySize) {
    const std::int64_t lost = visitPixelType(
        map.type(), [&](auto zero) { return claimFreeVoxels(*label, map.voxels<decltype(zero)>()); });
    if (lost == 0) continue;
    losses.push_back(
        fmt::format("'{}' lost {} of {} voxels", label->style.name, lost, label->voxels.insideCount()));
  }
  if (!losses.empty()) {
    warnings.push_back(
        fmt::format("Overlapping labels were flattened, the smaller label keeping each shared voxel: {}. "
                    "A .seg.nrrd file keeps overlap.",
                    fmt::join(losses, ", ")));
  }
  return map;
}

}  // namespace isofront
