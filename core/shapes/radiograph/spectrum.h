#pragma once

#include <vector>

#include "core/shapes/radiograph/settings.h"

namespace isofront {

enum class Material { Air, Water, Bone, Aluminium };

/// μ/ρ in cm²/g, from xraylib, for 10 to 799 keV.
double massAttenuation(Material material, double keV);

struct EnergyBin {
  double keV = 0;
  double weight = 0;  ///< Its share of the beam's energy.
};

/// Kramers' law behind aluminium, from the parameters kv, filtration and bins; or the one `energy`.
std::vector<EnergyBin> spectrumOf(const Parameters& parameters);

}  // namespace isofront
