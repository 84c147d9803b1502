// Work on an image of component labels, where 0 is outside.

// A stretch of one label costs one atomic addition.
kernel void countLabels(BitRows rows, global const uint* labels, global uint* sizes) {
  uint current = 0, count = 0;
  EACH_WORD(word, rows) {
    global const uint* own = labels + firstVoxel(rows, word);
    for (int bit = 0; bit < voxelsIn(rows, word); ++bit) {
      if (own[bit] == 0) continue;
      if (own[bit] != current) {
        if (count) atomic_add(sizes + current - 1, count);
        current = own[bit];
        count = 0;
      }
      ++count;
    }
  }
  if (count) atomic_add(sizes + current - 1, count);
}
