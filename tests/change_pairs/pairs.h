#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/change/change.h"

namespace isofront::test {

/// An amplitude without speckle, anywhere in the plane.
using Terrain = std::function<double(PlanePoint)>;

/// Fields of even brightness, about `size` pixels across, whose amplitudes spread by `contrast` in the
/// logarithm.
Terrain fieldsTerrain(std::uint32_t seed, double size = 20, double contrast = 0.4);
/// An image, interpolated, with 0 beyond it.
Terrain imageTerrain(const Image& image);

/// Float amplitudes with independent speckle. Each pixel shows the ground at `toGround` of its position.
Image speckled(const Terrain& ground, const Size& size, double looks, std::uint32_t seed,
               const Affine& toGround = {});

/// An image whose pixels have been moved, interpolated, with 0 where none comes to lie.
Image movedImage(const Image& image, const Affine& move);

/// Turns by `degrees` and scales about the middle of an image, and then shifts.
Affine similarity(const Size& size, PlanePoint shift, double degrees, double scale);

/// The greatest distance between where two maps put a pixel that lies in both images.
double worstMiss(const Affine& found, const Affine& truth, const Size& before, const Size& after);

/// Amplitudes, and where they truly changed.
struct LabelledPair {
  std::string name;
  Image before;
  Image after;
  Mask truth;

  [[nodiscard]] ScenePair scenes() const;
  [[nodiscard]] LabelledPair cropped(const Region& region) const;
};

/// A square that covers `share` of the ground changes by `decibels`.
LabelledPair syntheticPair(const Terrain& ground, const Size& size, double looks, double share,
                           double decibels, std::uint32_t seed);

/// Ottawa, Bern, San Francisco and two of farmland, from the public data.
std::vector<LabelledPair> classicPairs();

/// The crops of 64 × 64 pixels, `stride` apart, in which nothing changed.
std::vector<LabelledPair> unchangedCrops(const LabelledPair& pair, std::int64_t stride);

/// Both halves of change detection.
ClassMap detectChange(Device& device, const ScenePair& pair, const Parameters& parameters = {});

/// The pixels of any class.
Mask changedPixels(const ClassMap& map);

/// Cohen's kappa.
double kappa(const Mask& first, const Mask& second);

/// PLog-FLICM straight from its equations, on one thread.
Mask plainFlicm(const Image& before, const Image& after);

}  // namespace isofront::test
