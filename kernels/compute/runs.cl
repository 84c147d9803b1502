// Union-find over the runs of set bits within each word, without locks.
//
// Run n of word w is node 1 + w · slots + n, so nodes are in memory order. A parent is never larger than its
// child and only ever decreases. A set's root is therefore its first run, whatever the order of the unions.

typedef volatile global uint* Parents;

INLINE uint runStarts(uint bits) {
  return bits & ~(bits << 1);
}

// The lowest run.
INLINE uint firstRun(uint bits) {
  return bits & ~(bits + (bits & -bits));
}

INLINE uint firstNode(BitRows rows, uint index) {
  return 1 + index * rows.slots;
}

// The node of the run that holds a set bit.
INLINE uint nodeAt(BitRows rows, uint index, uint bits, int bit) {
  return firstNode(rows, index) + popcount(runStarts(bits) << (31 - bit)) - 1;
}

#define EACH_NODE(node, rows, index, bits) \
  for (uint node = firstNode(rows, index), end_ = node + popcount(runStarts(bits)); node < end_; ++node)

INLINE uint parentOf(Parents parents, uint node) {
#if VOLATILE_IS_ATOMIC
  return parents[node];
#else
  return atomic_or(parents + node, 0);
#endif
}

// Halves the path on the way.
INLINE uint findRoot(Parents parents, uint node) {
  for (uint parent = parentOf(parents, node); parent != node; parent = parentOf(parents, node)) {
    const uint grandparent = parentOf(parents, parent);
    if (grandparent == parent) return parent;
    atomic_min(parents + node, grandparent);
    node = grandparent;
  }
  return node;
}

// `a` must be the later node. Most often it is still on its own, and the first step is all that it takes. If
// not, that step may have cut it from its parent, so that is what remains to be united.
INLINE void unite(Parents parents, uint a, uint b) {
  const uint before = atomic_min(parents + a, b);
  if (before == a || before == b) return;
  a = before;
  for (;;) {
    a = findRoot(parents, a);
    b = findRoot(parents, b);
    if (a == b) return;
    const uint later = max(a, b);
    b = min(a, b);
    a = atomic_cmpxchg(parents + later, later, b);
    if (a == later) return;
  }
}

// A word and those beside it in its row.
typedef struct {
  uint left, middle, right;
} Neighbours;

INLINE Neighbours neighboursAt(BitRows rows, global const uint* mask, uint index, uint column) {
  return (Neighbours){column > 0 ? mask[index - 1] : 0, mask[index],
                      column + 1 < rows.rowWords ? mask[index + 1] : 0};
}

// For each voxel of a word, the bit of the voxel before or after it. Oclgrind cannot run the funnel shift
// that two plain shifts would become.
INLINE uint bitsBefore(uint left, uint middle) {
  return middle << 1 | (rotate(left, 1u) & 1);
}
INLINE uint bitsAfter(uint middle, uint right) {
  return middle >> 1 | (rotate(right, 31u) & 0x80000000u);
}

// Unites each run of a word with those that it touches in the rows before it and in the word to its left.
INLINE void uniteWithEarlier(BitRows rows, global const uint* mask, Word word, bool corners,
                             Parents parents) {
  const uint bits = mask[word.index], y = word.row % rows.height;
  const uint left = word.column > 0 ? mask[word.index - 1] : 0;
  // Contact 0 is the word to the left, and 1 to 4 the rows at (dy, dz) = (-1, 0), (0, -1), (-1, -1), (1, -1).
#pragma unroll 1
  for (int contact = 0; contact < (word.row < rows.height ? 2 : corners ? 5 : 3); ++contact) {
    const int dy = contact == 4 ? 1 : -(contact & 1), dz = -(contact > 1);
    if (y + dy >= rows.height) continue;
    const uint index = word.index + (dz * rows.height + dy) * rows.rowWords;
    const Neighbours row =
        contact == 0 ? (Neighbours){left, 0, 0} : neighboursAt(rows, mask, index, word.column);
    const uint before = bitsBefore(row.left, row.middle), after = bitsAfter(row.middle, row.right);
    // An overlap counts once, where it begins, and a diagonal only where no face joins the same two runs.
    const uint diagonal = corners || contact == 0 ? bits & ~row.middle : 0;
    uint faces = bits & row.middle & ~(before & bitsBefore(left, bits));
    uint behind = diagonal & before & ~(bits << 1), ahead = diagonal & after & ~(bits >> 1);
    while (faces | behind | ahead) {
      const int bit = lowestBit(faces ? faces : behind ? behind : ahead);
      const int otherBit = bit + (faces ? 0 : behind ? -1 : 1), side = otherBit >> 5;
      if (faces)
        faces &= faces - 1;
      else if (behind)
        behind &= behind - 1;
      else
        ahead &= ahead - 1;
      const uint other = side < 0 ? row.left : side > 0 ? row.right : row.middle;
      unite(parents, nodeAt(rows, word.index, bits, bit), nodeAt(rows, index + side, other, otherBit & 31));
    }
  }
}
