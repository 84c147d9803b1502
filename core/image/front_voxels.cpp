#include "core/image/front_voxels.h"

namespace isofront {

SparseMask voxelsOf(const FrontSnapshot& front) {
  SparseMask::Builder builder(front.geometry());
  std::vector<std::int8_t> values;
  for (std::size_t block = 0; block < front.blocks().size(); ++block) {
    if (!front.blocks()[block] || front.blocks()[block]->insideCount == 0) continue;
    Region rows = front.blockRegion(block);
    const std::int64_t length = rows.size()[0];
    values.resize(rows.voxelCount());
    front.copy(rows, values);
    rows.end[0] = rows.begin[0] + 1;
    const std::int8_t* row = values.data();
    forEachVoxel(rows, [&](const Index& first) {
      for (std::int64_t from = 0, to = 0; from < length; from = ++to) {
        while (to < length && row[to] < 0) ++to;
        if (to > from) builder.addRun({first[0] + from, first[1], first[2]}, to - from);
      }
      row += length;
    });
  }
  return builder.finish();
}

}  // namespace isofront
