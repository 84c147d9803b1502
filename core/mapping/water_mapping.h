#pragma once

#include "core/mapping/mapping.h"
#include "core/sar/water.h"

namespace isofront {

/// Maps water as the command line does: in the cross-polarised band, whichever band is shown. `before` is
/// empty, or an earlier date. `thresholdFound` gets the threshold that was used.
void runWaterMapping(Mapping& mapping, const Parameters& parameters, const std::filesystem::path& before,
                     std::function<void(double)> thresholdFound);

}  // namespace isofront
