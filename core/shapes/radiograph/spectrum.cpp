#include "core/shapes/radiograph/spectrum.h"

#include <algorithm>
#include <cmath>

namespace isofront {
namespace {

#include "attenuation_table.inc"

constexpr double kLowestEnergy = kAttenuationTable[0][0];

}  // namespace

double massAttenuation(Material material, double keV) {
  // Between rows, a power law.
  const double place = std::log(keV / kLowestEnergy) / std::log(kAttenuationTable[1][0] / kLowestEnergy);
  const int row = std::clamp(static_cast<int>(place), 0, static_cast<int>(std::size(kAttenuationTable)) - 2);
  const int column = 1 + static_cast<int>(material);
  const double below = kAttenuationTable[row][column];
  return below * std::pow(kAttenuationTable[row + 1][column] / below, place - row);
}

std::vector<EnergyBin> spectrumOf(const Parameters& parameters) {
  using namespace radiograph_setting;
  if (const auto energy = parameters.find(kEnergy)) return {{*energy, 1}};
  constexpr double kAluminiumDensity = 2.699;
  const double peak = parameters.number(kVoltage),
               filter = parameters.number(kFiltration) / 10 * kAluminiumDensity;
  std::vector<EnergyBin> bins(static_cast<std::size_t>(parameters.number(kBins)));
  const std::size_t samplesInBin = 256 / bins.size() + 1, samples = samplesInBin * bins.size();
  double total = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const double keV =
        std::lerp(kLowestEnergy, peak, (static_cast<double>(sample) + 0.5) / static_cast<double>(samples));
    const double weight = (peak - keV) * std::exp(-massAttenuation(Material::Aluminium, keV) * filter);
    bins[sample / samplesInBin].keV += weight * keV;
    bins[sample / samplesInBin].weight += weight;
    total += weight;
  }
  std::erase_if(bins, [&](const EnergyBin& bin) { return bin.weight < 1e-30 * total; });
  for (EnergyBin& bin : bins) bin = {bin.keV / bin.weight, bin.weight / total};
  return bins;
}

}  // namespace isofront
