// Hysteresis as connected components of the weak voxels alone. Node 0 stands for all strong ones, and is the
// root of every set that touches one. So the longest chain is settled in three launches.

kernel void findWeakRuns(BitRows rows, global const uchar* classes, global uint* weak, global uint* strong,
                         global uint* parents) {
  if (get_global_id(0) == 0) parents[0] = 0;
  EACH_WORD(word, rows) {
    const uint8 bytes = loadBytes(classes, rows, word);
    strong[word.index] = gatherBits(bytes);
    const uint own = weak[word.index] = gatherBits(bytes >> 1);
    EACH_NODE(node, rows, word.index, own) parents[node] = node;
  }
}

// The voxels of a word that have a set neighbour.
INLINE uint dilated(BitRows rows, global const uint* mask, Word word) {
  const uint y = word.row % rows.height, z = word.row / rows.height;
  uint bits = 0;
  for (int dz = -(z > 0); dz <= (z + 1 < rows.depth); ++dz) {
#pragma unroll
    for (int dy = -1; dy <= 1; ++dy) {
      const int step = y + dy < rows.height ? dy : 0;
      const Neighbours row =
          neighboursAt(rows, mask, word.index + (dz * rows.height + step) * rows.rowWords, word.column);
      bits |= row.middle | bitsBefore(row.left, row.middle) | bitsAfter(row.middle, row.right);
    }
  }
  return bits;
}

kernel void joinWeakRuns(BitRows rows, global const uint* weak, global const uint* strong, Parents parents) {
  EACH_WORD(word, rows) {
    const uint own = weak[word.index];
    if (!own) continue;
    for (uint starts = runStarts(own & dilated(rows, strong, word)); starts; starts &= starts - 1) {
      unite(parents, nodeAt(rows, word.index, own, lowestBit(starts)), 0);
    }
    uniteWithEarlier(rows, weak, word, true, parents);
  }
}

kernel void decideWeakRuns(BitRows rows, global const uint* weak, global const uint* strong, Parents parents,
                           global uchar* classes) {
  EACH_WORD(word, rows) {
    const uint own = weak[word.index];
    if (!own) continue;
    uint kept = strong[word.index], node = firstNode(rows, word.index);
    for (uint left = own; left; left ^= firstRun(left))
      kept |= findRoot(parents, node++) == 0 ? firstRun(left) : 0;
    storeBits(classes, rows, word, kept, own);
  }
}
