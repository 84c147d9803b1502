#pragma once

#include "core/io/scenes/scene_files.h"

namespace isofront {

/// A band together with the other polarisation of its date, if its file has one and leaves no doubt which it
/// is. `units` are those that the user stated. The other band is whole, even if `band` is a part.
DateBands withOtherPolarisation(const ScenePointer& band, std::optional<SarUnits> units);

/// Opens another date in the polarisations that it shares with `date`, and drops the others from `date`.
/// `options.band` picks among bands of one polarisation. Throws Error if one date is only cross-polarised and
/// the other only co-polarised, and as openScene() does.
DateBands openSharedPolarisations(const std::filesystem::path& path, DateBands& date,
                                  const BandChoice& options, Warnings& warnings);

}  // namespace isofront
