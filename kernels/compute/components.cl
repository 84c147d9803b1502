// Connected components. The kernels run in this order, with a scan of the roots' counts after the third.

#define NUMBERED 0x80000000u  // Marks a root whose entry holds its label instead.

kernel void findRuns(BitRows rows, global const uchar* mask, global uint* bits, global uint* parents) {
  EACH_WORD(word, rows) {
    const uint own = bits[word.index] = nonZeroBits(loadBytes(mask, rows, word));
    EACH_NODE(node, rows, word.index, own) parents[node] = node;
  }
}

kernel void joinRuns(BitRows rows, global const uint* bits, int corners, Parents parents) {
  EACH_WORD(word, rows) {
    if (bits[word.index]) uniteWithEarlier(rows, bits, word, corners, parents);
  }
}

// Also points every run straight at its root.
kernel void countRoots(BitRows rows, global const uint* bits, Parents parents, global uint* counts) {
  EACH_WORD(word, rows) {
    uint count = 0;
    EACH_NODE(node, rows, word.index, bits[word.index]) {
      const uint root = findRoot(parents, node);
      if (root != node) atomic_min(parents + node, root);
      count += root == node;
    }
    counts[word.index] = count;
  }
}

kernel void numberRoots(BitRows rows, global const uint* bits, global const uint* rootsBefore,
                        global uint* parents) {
  EACH_WORD(word, rows) {
    uint label = rootsBefore[word.index];
    EACH_NODE(node, rows, word.index, bits[word.index]) {
      if (parents[node] == node) parents[node] = NUMBERED | ++label;
    }
  }
}

INLINE uint labelOf(global const uint* parents, uint node) {
  const uint parent = parents[node];
  return (parent & NUMBERED ? parent : parents[parent]) & ~NUMBERED;
}

kernel void paintLabels(BitRows rows, global const uint* restrict bits, global const uint* restrict parents,
                        global uint* restrict labels) {
  EACH_WORD_OF_VOXELS(word, rows) {
    const uint own = bits[word.index];
    global uint* target = labels + firstVoxel(rows, word);
#if GPU_SHAPE
    EACH_VOXEL(bit, word, rows)
    target[bit] = own >> bit & 1 ? labelOf(parents, nodeAt(rows, word.index, own, bit)) : 0;
#else
    EACH_VOXEL(bit, word, rows) target[bit] = 0;
    uint node = firstNode(rows, word.index);
    for (uint left = own; left; left ^= firstRun(left)) {
      const uint label = labelOf(parents, node++);
      for (int bit = lowestBit(left); bit <= highestBit(firstRun(left)); ++bit) target[bit] = label;
    }
#endif
  }
}
