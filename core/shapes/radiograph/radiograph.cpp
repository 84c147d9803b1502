#include "core/shapes/radiograph/radiograph.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/quantile.h"
#include "core/shapes/launch.h"
#include "core/shapes/radiograph/spectrum.h"

namespace isofront {
namespace {

using shapes::Float4;

// Up to the first knee lies air. Soft tissue, as water of density 1 + HU / 1000, replaces it up to the
// second, and cortical bone replaces that up to the third. Beyond it, bone grows denser in proportion to 1000
// + HU.
constexpr std::int16_t kAirNumber = -1000;
constexpr Float4 kKnees{kAirNumber, 100, 1400, 0};
constexpr double kAirDensity = 0.001205, kBoneDensity = 1.85;

/// See kernels/shapes/radiograph.cl.
struct Beam {
  Float4 source, corner, across, down, spacing;
  shapes::Int4 size, pixels;
};

Beam beamOf(const Projection& projection, const Geometry& grid) {
  const auto index = [&](const Vector& point) { return Vector::of(grid.toIndex({point.values()}).values); };
  const Vector source = index(projection.source), corner = projection.through(0, 0);
  return {(source + Vector{0.5, 0.5, 0.5}).packed(),
          (index(corner) - source).packed(),
          (index(corner + projection.right) - index(corner)).packed(),
          (index(corner + projection.down) - index(corner)).packed(),
          (Vector::of(grid.spacing) * 0.1).packed(),
          shapes::packed(grid.size),
          {projection.pixels[0], projection.pixels[1], 0, 0}};
}

/// μ in 1/cm: how its slope over the CT number changes at each knee, and its value in air.
Float4 attenuationAt(double keV) {
  const double air = massAttenuation(Material::Air, keV) * kAirDensity;
  const double soft = massAttenuation(Material::Water, keV) * (1 + kKnees[1] / 1000.0);
  const double bone = massAttenuation(Material::Bone, keV) * kBoneDensity;
  const Vector slopes{(soft - air) / (kKnees[1] - kKnees[0]), (bone - soft) / (kKnees[2] - kKnees[1]),
                      bone / (1000 + kKnees[2])};
  return (slopes - Vector{0, slopes.x, slopes.y}).packed(air);
}

Image ctNumbers(const Image& ct, const SparseMask& removed) {
  if (ct.geometry().voxelCount() > INT32_MAX / 2)
    throw UsageError("A radiograph takes a CT of up to a billion voxels. Crop this one.");
  if (ct.type() == PixelType::Int16 && removed.insideCount() == 0) return ct;
  Image numbers(ct.geometry(), PixelType::Int16);
  ct.visit([&](auto voxels) {
    std::ranges::transform(voxels, numbers.voxels<std::int16_t>().begin(), [](auto value) {
      const auto above = static_cast<float>(value) - (kAirNumber - 0.5F);  // So that cutting off rounds.
      return static_cast<std::int16_t>(static_cast<int>(std::min(above > 0 ? above : 0, 33767.0F)) +
                                       kAirNumber);
    });
  });
  removed.stamp(ct.geometry().region(), numbers.voxels<std::int16_t>(), kAirNumber);
  return numbers;
}

int rowsForItem(const Device& device) {
  return device.shape() == KernelShape::Gpu ? 1 : 8;
}

Kernel rayKernel(Device& device, const std::string& name) {
  return device.kernel({{"shapes/radiograph.cl"}, {{"ROWS", std::to_string(rowsForItem(device))}}}, name);
}

Launch raysOf(const Device& device, const Beam& beam) {
  const std::size_t lanes = device.lanes(), rows = rowsForItem(device), edge = lanes == 1 ? 8 : 1;
  return {{(beam.pixels[0] + lanes - 1) / lanes, (beam.pixels[1] - beam.pixels[2] + rows - 1) / rows, 1},
          {edge, edge, 1}};
}

Geometry pictureGrid(const Projection& projection) {
  return {.size = {projection.pixels[0], projection.pixels[1], 1},
          .spacing = {projection.right.length(), projection.down.length(), 1},
          .orientationKnown = false};
}

}  // namespace

void requireCt(const Image& image, std::string_view modality) {
  constexpr double kBelowFat = -300;
  if (!modality.empty() && modality != "CT")
    throw Error(fmt::format("The image is not a CT: its modality is {}. A radiograph needs a CT.", modality));
  if (image.geometry().is2d())
    throw Error("The image is not a CT volume: it has one slice. A radiograph needs a CT in 3D.");
  const auto holdsAir = [](auto voxels) {
    return std::ranges::any_of(voxels, [](auto value) { return static_cast<double>(value) < kBelowFat; });
  };
  if (modality.empty() && !image.visit(holdsAir)) {
    throw Error(
        fmt::format("The image is not a CT in Hounsfield units: air would be near -1000, but no value is "
                    "below {:g}. A radiograph needs a CT.",
                    kBelowFat));
  }
  // Interpolation leaves some negative values beside the bright parts of an MRI.
  constexpr double kAboveBone = 2000;
  const auto outweighsAir = [](auto voxels) {
    std::int64_t lead = 0;
    for (std::size_t at = 0; at < voxels.size(); at += voxels.size() >> 20 | 1) {
      const auto value = static_cast<double>(voxels[at]);
      lead += (value > kAboveBone) - (value < kBelowFat);
    }
    return lead > 0;
  };
  if (modality.empty() && image.visit(outweighsAir)) {
    throw Error(
        fmt::format("The image is not a CT in Hounsfield units: more of it is denser than bone (above {:g}) "
                    "than is air. A radiograph needs a CT.",
                    kAboveBone));
  }
}

Radiographer::Radiographer(Device& device, const Image& ct, const SparseMask& removed)
    : device_(device), ct_(upload(device, ctNumbers(ct, removed))) {}

DeviceImage Radiographer::expose(const Projection& projection, const Parameters& parameters,
                                 const Progress& progress) const {
  std::vector<Float4> bins;
  std::vector<float> weights;
  for (const EnergyBin& bin : spectrumOf(parameters)) {
    bins.push_back(attenuationAt(bin.keV));
    weights.push_back(static_cast<float>(bin.weight));
  }
  const Buffer binBuffer = device_.upload(bins), weightBuffer = device_.upload(weights);
  DeviceImage picture = allocateImage(device_, pictureGrid(projection), PixelType::Float32);
  // A large picture is taken in bands, so that no launch runs long.
  constexpr int kRaysInBand = 1 << 20;
  const int height = projection.pixels[1], band = std::max(kRaysInBand / projection.pixels[0] / 64, 1) * 64;
  Beam beam = beamOf(projection, ct_.geometry);
  for (int row = 0; row < height; row += band) {
    if (row > 0) device_.finish();
    progress.report(1.0 * row / height);
    beam.pixels = {beam.pixels[0], std::min(row + band, height), row, 0};
    rayKernel(device_, "radiograph")(raysOf(device_, beam), beam, ct_.buffer, kKnees, binBuffer, weightBuffer,
                                     static_cast<int>(bins.size()), picture.buffer);
  }
  return picture;
}

void Radiographer::setOutlined(const std::vector<Label>& labels) {
  outlined_.clear();
  for (const Label& label : labels) {
    if (label.voxels.insideCount() == 0) continue;
    outlined_.emplace_back(label.style.value,
                           upload(device_, label.voxels.toMask(label.voxels.bounds()).image()));
  }
}

DeviceImage Radiographer::outlines(const Projection& projection) const {
  DeviceImage picture = allocateImage(device_, pictureGrid(projection), PixelType::Int32);
  picture.buffer.fill(0);
  const std::int64_t pixels = picture.geometry.voxelCount();
  const Buffer shadow = device_.allocate(pixels);
  for (const auto& [value, mask] : outlined_) {
    const Beam beam = beamOf(projection, mask.geometry);
    rayKernel(device_, "castShadow")(raysOf(device_, beam), beam, mask.buffer, shadow);
    rayKernel(device_, "outlineShadow")(shapes::itemEach(device_, pixels, 256), beam.pixels, shadow, value,
                                        picture.buffer);
  }
  return picture;
}

Image developRadiograph(const Image& transmission) {
  constexpr float kDarkest = 1e-30F;
  const auto values = transmission.voxels<float>();
  const float dense = quantile<float>({values.begin(), values.end()}, 0.001);
  const float white = std::min(std::log(std::max(dense, kDarkest)), -0.05F);
  Image film(transmission.geometry(), PixelType::UInt8);
  std::ranges::transform(values, film.voxels<std::uint8_t>().begin(), [&](float value) {
    const float depth = std::clamp(std::log(std::max(value, kDarkest)) / white, 0.0F, 1.0F);
    return static_cast<std::uint8_t>(255.5F * depth * depth);
  });
  return film;
}

}  // namespace isofront
