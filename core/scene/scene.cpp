#include "core/scene/scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"

namespace isofront {
namespace {

constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();

class ImageScene : public Scene {
 public:
  ImageScene(Image image, SceneInfo info) : Scene(std::move(info)), image_(std::move(image)) {}

  void read(const Region& window, float* target, std::int64_t stride) const override {
    image_.visit([&](auto pixels) {
      for (std::int64_t j = window.begin[1]; j < window.end[1]; ++j, target += stride) {
        const auto row = pixels.subspan(grid().offset({window.begin[0], j, 0}), window.size()[0]);
        // Adding 0 v turns infinities into NaN.
        std::ranges::transform(row, target, [](auto pixel) {
          const auto value = static_cast<float>(pixel);
          return value + value * 0;
        });
      }
    });
  }

 private:
  Image image_;
};

class CroppedScene : public Scene {
 public:
  CroppedScene(ScenePointer whole, const Index& corner, SceneInfo info)
      : Scene(std::move(info)), whole_(std::move(whole)), corner_(corner) {}

  void read(const Region& window, float* target, std::int64_t stride) const override {
    Region moved = window;
    for (const int axis : {0, 1}) {
      moved.begin[axis] += corner_[axis];
      moved.end[axis] += corner_[axis];
    }
    whole_->read(moved, target, stride);
  }

 private:
  ScenePointer whole_;
  Index corner_;
};

}  // namespace

Image Scene::values(const Region& window) const {
  Image image(grid().cropped(window), PixelType::Float32);
  const Region inside = window.intersection(grid().region());
  const std::span<float> pixels = image.voxels<float>();
  if (inside != window) std::ranges::fill(pixels, kNoValue);
  if (inside.voxelCount() > 0) {
    const Index first{inside.begin[0] - window.begin[0], inside.begin[1] - window.begin[1], 0};
    read(inside, &pixels[image.geometry().offset(first)], window.size()[0]);
  }
  return image;
}

Image Scene::power(const Region& window) const {
  Image image = values(window);
  convertUnits(image.voxels<float>(), info_.units, SarUnits::Power);
  return image;
}

Geometry sceneGrid(std::int64_t width, std::int64_t height) {
  return {.size = {width, height, 1}, .spacingKnown = false, .orientationKnown = false};
}

ScenePointer sceneOf(const Image& image, SceneInfo info) {
  const Size& size = image.geometry().size;
  if (info.name.empty()) info.name = "the image";
  if (size[2] != 1)
    throw UsageError(fmt::format("A radar scene has one slice, and '{}' has {}.", info.name, size[2]));
  info.grid = sceneGrid(size[0], size[1]);
  info.wholeNumbers =
      info.wholeNumbers || (image.type() != PixelType::Float32 && image.type() != PixelType::Float64);
  return std::make_shared<ImageScene>(image, std::move(info));
}

ScenePointer sceneOf(const Image& image, SarUnits units) {
  return sceneOf(image, SceneInfo{.units = units});
}

ScenePointer croppedScene(ScenePointer scene, const Region& window) {
  if (window == scene->grid().region()) return scene;
  if (window.intersection(scene->grid().region()) != window)
    throw std::logic_error("A crop leaves the scene.");
  SceneInfo info = scene->info();
  info.grid = sceneGrid(window.size()[0], window.size()[1]);
  info.georeference = info.georeference.cropped(window);
  return std::make_shared<CroppedScene>(std::move(scene), window.begin, std::move(info));
}

}  // namespace isofront
