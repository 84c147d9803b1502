#pragma once

#include "core/mapping/mapping.h"
#include "core/sar/water.h"

namespace isofront {

/// Maps water as the command line does, in both polarisations of the date that is shown. `before` is empty,
/// or an earlier date. `found` gets the threshold and the blur that were used.
void runWaterMapping(Mapping& mapping, const Parameters& parameters, const std::filesystem::path& before,
                     std::function<void(const Parameters&)> found);

}  // namespace isofront
