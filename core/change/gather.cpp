#include "core/change/gather.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isofront::change {
namespace {

constexpr std::int64_t kBandPixels = 1 << 22;

/// Fills a window that is NaN so far with means of step² pixels, where at least half of those have data.
void readReduced(const Scene& scene, const Index& corner, IntPair size, std::int64_t step, float* target,
                 const Progress& progress) {
  const std::int64_t width = size.x * step;
  const std::int64_t bandRows = std::max<std::int64_t>(1, kBandPixels / (width * step));
  std::vector<float> sums(width);
  std::vector<float> counts(width);
  for (std::int64_t top = 0; top < size.y; top += bandRows) {
    const std::int64_t bottom = std::min<std::int64_t>(top + bandRows, size.y);
    const Image band = scene.power(
        {{corner[0], corner[1] + top * step, 0}, {corner[0] + width, corner[1] + bottom * step, 1}});
    const float* power = band.voxels<float>().data();
    for (std::int64_t j = top; j < bottom; ++j, target += size.x) {
      std::ranges::fill(sums, 0);
      std::ranges::fill(counts, 0);
      for (std::int64_t line = 0; line < step; ++line, power += width) {
        for (std::int64_t i = 0; i < width; ++i) {
          const bool data = !std::isnan(power[i]);
          sums[i] += data ? power[i] : 0;
          counts[i] += data ? 1 : 0;
        }
      }
      for (std::int64_t i = 0; i < size.x; ++i) {
        const float count = std::reduce(&counts[i * step], &counts[i * step] + step);
        if (2 * count >= static_cast<float>(step * step))
          target[i] = std::reduce(&sums[i * step], &sums[i * step] + step) / count;
      }
    }
    progress.report(static_cast<double>(bottom) / size.y);
  }
}

Image readWindows(const Scene& scene, const Windows& windows, const Progress& progress) {
  const IntPair size = windows.size;
  const auto regionAt = [&](const Index& corner) {
    return Region{corner, {corner[0] + size.x, corner[1] + size.y, 1}};
  };
  if (windows.step == 1 && windows.corners.size() == 1) return scene.power(regionAt(windows.corners[0]));

  Image stack(sceneGrid(size.x, windows.stacked().y), PixelType::Float32);
  std::ranges::fill(stack.voxels<float>(), NAN);
  float* target = stack.voxels<float>().data();
  for (const Index& corner : windows.corners) {
    if (windows.step > 1) {
      readReduced(scene, corner, size, windows.step, target, progress);
    } else if (const Region inside = regionAt(corner).intersection(scene.grid().region());
               inside.voxelCount() > 0) {
      scene.read(inside, target + (inside.begin[1] - corner[1]) * size.x + inside.begin[0] - corner[0],
                 size.x);
    }
    target += size.area();
  }
  if (windows.step == 1) convertUnits(stack.voxels<float>(), scene.info().units, SarUnits::Power);
  return stack;
}

double typicalPower(std::span<const float> powers) {
  std::vector<float> some;
  for (std::size_t n = 0; n < powers.size(); n += powers.size() / 4096 * 2 + 1) {
    if (powers[n] > 0) some.push_back(powers[n]);
  }
  if (some.empty()) return 1;
  const auto middle = some.begin() + std::ssize(some) / 2;
  std::ranges::nth_element(some, middle);
  return *middle;
}

Gathered gatherInPlace(Job& job, const Scene& scene, const Windows& windows, const Progress& progress) {
  return job.transfer([&] {
    const Image stack = readWindows(scene, windows, progress);
    return Gathered{job.device.share(stack, 0, stack.bytes().size()), typicalPower(stack.voxels<float>())};
  });
}

}  // namespace

Windows Windows::placedIn(const Affine& toScene) const {
  if (toScene == Affine{}) return *this;
  Windows placed{.step = step};
  for (const Index& corner : corners) {
    const Region bounds = toScene.after(Affine::ofWindow(corner, step)).bounds({{}, {size.x, size.y, 1}});
    placed.corners.push_back({bounds.begin[0] - step, bounds.begin[1] - step, 0});
    placed.size.x = std::max(placed.size.x, static_cast<std::int32_t>(bounds.size()[0] / step + 4));
    placed.size.y = std::max(placed.size.y, static_cast<std::int32_t>(bounds.size()[1] / step + 4));
  }
  return placed;
}

Gathered gather(Job& job, const Scene& scene, const Affine& toScene, const Windows& windows,
                const Progress& progress) {
  if (toScene == Affine{}) return gatherInPlace(job, scene, windows, progress);

  const Windows sources = windows.placedIn(toScene);
  std::vector<std::array<float, 6>> places;
  for (std::size_t n = 0; n < windows.corners.size(); ++n) {
    const Affine place = toScene.after(Affine::ofWindow(windows.corners[n], windows.step));
    places.push_back(Affine::ofWindow(sources.corners[n], windows.step).inverse().after(place).forKernel());
  }
  const Gathered source = gatherInPlace(job, scene, sources, progress);
  const IntPair all = windows.stacked();
  Gathered result{job.device.allocate(all.area() * sizeof(float)), source.typical};
  job.device.kernel({{"change/plane.cl", "change/warp.cl"}}, "warpWindows")(
      job.overRows(all.x, all.y), source.power, sources.size, job.device.upload(places), windows.size,
      result.power);
  return result;
}

}  // namespace isofront::change
