#pragma once

#include "core/filters/catalogue.h"
#include "core/scene/units.h"

namespace isofront {

namespace filter_setting {

inline constexpr Parameter kLooks{.name = "looks",
                                  .label = "Looks",
                                  .minimum = 0.1,
                                  .maximum = 1000,
                                  .help =
                                      "The equivalent number of looks: the fewer, the stronger the speckle. "
                                      "By default estimated from the image."};
inline constexpr Parameter kSpeckleWindow{.name = "window",
                                          .label = "Window",
                                          .kind = ParameterKind::Choice,
                                          .unit = Unit::Voxels,
                                          .choices = "7|3|5|9|11",
                                          .help = "A speckle filter's window, in pixels along each side."};
inline constexpr Parameter kDamping{
    .name = "damping",
    .label = "Damping",
    .minimum = 0,
    .maximum = 20,
    .standard = 1,
    .help = "How fast Frost's weights fall with distance. Higher values keep more detail and more speckle."};
inline constexpr Parameter kFloor{
    .name = "floor",
    .label = "Floor",
    .unit = Unit::Intensity,
    .minimum = -300,
    .maximum = 300,
    .help = "The lowest level in dB, which zeros take. By default 3 dB below the least other value."};

}  // namespace filter_setting

// The rows of the catalogue. They work in power, slice by slice, and return the units that they were given.
Filter leeFilter();
Filter refinedLeeFilter();
Filter frostFilter();
Filter gammaMapFilter();
/// This one returns dB.
Filter decibelsFilter();

/// As convertUnits() on the host, with `lowest` in place of kDarkestDecibels. The result is float32.
DeviceImage convertUnits(Device& device, const DeviceImage& image, SarUnits from, SarUnits to,
                         float lowest = kDarkestDecibels);

/// The chain for a radar image in these units and perhaps of known looks. Steps keep values that they have.
FilterChain chainForRadar(FilterChain chain, SarUnits units, std::optional<double> looks);

/// Whether the chain's result is in the units of its input.
bool keepsUnits(const FilterChain& chain);

}  // namespace isofront
