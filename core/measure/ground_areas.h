#pragma once

#include "core/measure/measure_table.h"

namespace isofront {

/// Adds the column area_km2 to what tabulate() made of the labels' measures. `areaOf` gives square
/// kilometres.
inline void addGroundAreas(MeasureTable& table, const std::vector<LabelMeasures>& measures,
                           const LabelSet& labels, const std::function<double(const SparseMask&)>& areaOf) {
  table.columns.push_back({"area_km2"});
  for (std::size_t row = 0; row < measures.size(); ++row) {
    // A row without voxels may be that of a reference's label.
    table.rows[row].emplace_back(
        measures[row].voxels > 0 ? areaOf(labels.at(measures[row].style.value).voxels) : 0.0);
  }
}

}  // namespace isofront
