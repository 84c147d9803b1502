#include "core/levelset/models/guides.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/image/regions.h"

namespace isofront::levelset {
namespace {

constexpr std::size_t kMostSampledSeeds = 64;

/// Pools two summaries.
Summary pooled(const Summary& a, const Summary& b) {
  if (a.count == 0 || b.count == 0) return a.count == 0 ? b : a;
  const double share = static_cast<double>(b.count) / static_cast<double>(a.count + b.count);
  const double gap = b.mean - a.mean;
  const double variance = std::lerp(a.deviation * a.deviation, b.deviation * b.deviation, share) +
                          gap * gap * share * (1 - share);
  return {a.count + b.count, std::min(a.minimum, b.minimum), std::max(a.maximum, b.maximum),
          a.mean + gap * share, std::sqrt(variance)};
}

/// Of the chosen voxels of a region. Only its rows leave the device.
Summary summariseRegion(const Guide& guide, int channel, const Region& wanted,
                        const std::function<bool(const Index&)>& chosen) {
  const Region extent = toRegion(guide.layout.extent);
  const Region region = wanted.intersection(extent);
  const Size size = extent.size();
  Summary summary;
  if (region.voxelCount() == 0) return summary;
  visitPixelType(static_cast<PixelType>(guide.layout.pixelType), [&](auto zero) {
    for (std::int64_t k = region.begin[2]; k < region.end[2]; ++k) {
      const auto place = std::lldiv(k - extent.begin[2] + channel * size[2], guide.layout.planesPerPart);
      const auto rows = guide.parts.at(place.quot)
                            .template read<decltype(zero)>(
                                size[0] * region.size()[1],
                                size[0] * (region.begin[1] - extent.begin[1] + size[1] * place.rem));
      forEachVoxel({{region.begin[0], region.begin[1], k}, {region.end[0], region.end[1], k + 1}},
                   [&](const Index& index) {
                     const double value =
                         rows[index[0] - extent.begin[0] + size[0] * (index[1] - region.begin[1])];
                     if (std::isfinite(value) && chosen(index))
                       summary = pooled(summary, {1, value, value, value, 0});
                   });
    }
  });
  return summary;
}

}  // namespace

const Guide& Guides::of(const std::vector<Image>& channels, const FilterChain& chain, const Region& box) {
  const Geometry& geometry = channels.front().geometry();
  const Region extent = chain.empty()
                            ? geometry.region()
                            : grown(box, chainMargin(geometry, chain)).intersection(geometry.region());
  const auto sameVoxels = [](const Image& a, const Image& b) { return a.bytes().data() == b.bytes().data(); };
  if (chain == chain_ && extent == extent_ && std::ranges::equal(channels, channels_, sameVoxels))
    return guide_;

  if (chain.empty()) {
    guide_ = uploadGuide(device_, channels);
  } else {
    const bool whole = extent == geometry.region();
    const bool uploaded = whole && chain_.empty() && channels.size() == 1 && guide_.parts[1].empty() &&
                          std::ranges::equal(channels, channels_, sameVoxels);
    std::vector<DeviceImage> filtered;
    for (const Image& channel : channels) {
      const DeviceImage source =
          uploaded ? DeviceImage{geometry, static_cast<PixelType>(guide_.layout.pixelType), guide_.parts[0]}
                   : upload(device_, whole ? channel : channel.cropped(extent));
      filtered.push_back(applyChain(device_, source, chain));
    }
    guide_ = toGuide(filtered, extent);
  }
  channels_ = channels;
  chain_ = chain;
  extent_ = extent;
  summaries_ = {};
  return guide_;
}

const Summary& Guides::summary(int channel) {
  std::optional<Summary>& known = summaries_.at(channel);
  if (known) return *known;
  const auto type = static_cast<PixelType>(guide_.layout.pixelType);
  Summary total{.minimum = NAN, .maximum = NAN, .mean = NAN};
  for (int part = 0; part < GUIDE_PARTS; ++part) {
    const Buffer& buffer = guide_.parts.at(part);
    if (buffer.empty() || (guide_.layout.channels > 1 && part != channel)) continue;
    const Geometry row{.size = {static_cast<std::int64_t>(buffer.bytes() / pixelBytes(type)), 1, 1}};
    total = pooled(total, summarise(device_, {row, type, buffer}));
  }
  return known.emplace(total);
}

Region VoxelBall::bounds() const {
  return widened({centre, {centre[0] + 1, centre[1] + 1, centre[2] + 1}}, radius, geometry);
}

bool VoxelBall::holds(const Index& voxel) const {
  const auto along = [&](int axis) {
    return static_cast<double>(voxel[axis] - centre[axis]) * geometry.spacing[axis];
  };
  return along(0) * along(0) + along(1) * along(1) + along(2) * along(2) < radius * radius;
}

Summary summariseStart(const Guide& guide, int channel, const Setup& setup, const Geometry& geometry) {
  if (setup.seeds.empty()) {
    return summariseRegion(guide, channel, boundsOf(setup.start),
                           [&](const Index& index) { return setup.start.inside(index); });
  }
  Summary summary;
  for (std::size_t i = 0; i < setup.seeds.size(); i += 1 + setup.seeds.size() / kMostSampledSeeds) {
    const Index& centre = setup.seeds[i].centre;
    const double radius = std::clamp(radiusOf(setup.seeds[i], geometry), 2.01 * geometry.finestSpacing(),
                                     16 * geometry.finestSpacing());
    const VoxelBall ball{geometry, centre, radius};
    summary = pooled(summary, summariseRegion(guide, channel, ball.bounds(),
                                              [&](const Index& voxel) { return ball.holds(voxel); }));
  }
  return summary;
}

}  // namespace isofront::levelset
