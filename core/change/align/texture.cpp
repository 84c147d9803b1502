#include "core/change/align/texture.h"

#include <cmath>

#include "core/change/field.h"

namespace isofront::change {
namespace {

void blurImage(Job& job, const Buffer& source, std::int32_t from, const Buffer& target, std::int32_t to,
               IntPair size, double sigma, float perTypical) {
  const Kernel blur = textureKernel(job, "blurAlong");
  const Launch launch = job.overRows(size.x, size.y);
  const auto radius = static_cast<std::int32_t>(std::lround(2.8 * sigma));
  const auto fall = static_cast<float>(std::exp(-0.5 / (sigma * sigma)));
  const Buffer between = job.device.allocate(size.area() * sizeof(float));
  blur(launch, source, from, size, IntPair{1, 0}, radius, fall, std::int32_t{perTypical > 0}, 0.0F, between,
       0);
  blur(launch, between, 0, size, IntPair{0, 1}, radius, fall, 0, perTypical, target, to);
}

}  // namespace

Kernel textureKernel(Job& job, const std::string& name) {
  return job.device.kernel(fieldProgram(job, {"change/texture.cl"}), name);
}

void makeTexture(Job& job, const Gathered& source, IntPair size, const Buffer& target) {
  blurImage(job, source.power, 0, target, 0, size, kTextureSigma,
            static_cast<float>(1 / std::sqrt(source.typical)));
}

void blurWithin(Job& job, const Buffer& images, std::int32_t from, std::int32_t to, IntPair size,
                double sigma) {
  blurImage(job, images, from, images, to, size, sigma, 0);
}

}  // namespace isofront::change
