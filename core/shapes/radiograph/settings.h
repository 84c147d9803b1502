#pragma once

#include "core/base/parameters.h"

/// The radiograph's parameters. docs/shapes.md explains them.
namespace isofront::radiograph_setting {

inline constexpr Parameter kVoltage{
    .name = "kv",
    .label = "Tube voltage (kV)",
    .minimum = 30,
    .maximum = 500,
    .standard = 80,
    .help = "The tube's peak voltage in kV. A lower one shows bone more strongly."};
inline constexpr Parameter kFiltration{.name = "filtration",
                                       .label = "Filtration",
                                       .unit = Unit::Length,
                                       .minimum = 0,
                                       .maximum = 100,
                                       .standard = 2.5,
                                       .help = "The millimetres of aluminium that harden the beam."};
inline constexpr Parameter kBins{
    .name = "bins",
    .label = "Energy bins",
    .kind = ParameterKind::Integer,
    .minimum = 1,
    .maximum = 256,
    .standard = 24,
    .help = "How many energies stand for the spectrum. One gives its mean energy."};
inline constexpr Parameter kEnergy{.name = "energy",
                                   .label = "Energy",
                                   .minimum = 10,
                                   .maximum = 799,
                                   .help = "One photon energy in keV, in place of the tube's spectrum."};
inline constexpr Parameter kAzimuth{
    .name = "azimuth",
    .label = "Azimuth",
    .minimum = -360,
    .maximum = 360,
    .standard = 0,
    .help = "Where the source stands, in degrees: 0 in front, 90 at the patient's left, 180 behind."};
inline constexpr Parameter kElevation{.name = "elevation",
                                      .label = "Elevation",
                                      .minimum = -90,
                                      .maximum = 90,
                                      .standard = 0,
                                      .help = "How many degrees the source is moved towards the head."};
inline constexpr Parameter kDistance{
    .name = "distance",
    .label = "Source distance",
    .unit = Unit::Length,
    .minimum = 1,
    .maximum = 1e5,
    .help = "From the source to the CT's centre. By default 1000 mm, or the CT's diagonal if that is more."};
inline constexpr Parameter kField{
    .name = "field",
    .label = "Field of view",
    .unit = Unit::Length,
    .minimum = 1e-3,
    .maximum = 1e5,
    .help = "The picture's width, measured at the CT's centre. By default all of the CT fits."};
inline constexpr Parameter kPixels{.name = "pixels",
                                   .label = "Pixels",
                                   .kind = ParameterKind::Integer,
                                   .minimum = 1,
                                   .maximum = 8192,
                                   .standard = 512,
                                   .help = "The picture's width and height in pixels."};

}  // namespace isofront::radiograph_setting
