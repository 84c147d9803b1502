// The squared distance from each voxel to the nearest set bit of its row; infinite in an empty row.

#define NONE 0x3fffffff

// For each word, the nearest set voxel in the words before it and in those after it. The item that has a
// row's first word does the whole row.
kernel void findNeighbours(BitRows rows, global const uint* bits, global int* neighbours) {
  EACH_WORD(word, rows) {
    if (word.column != 0) continue;
    global const uint* row = bits + word.index;
    global int* found = neighbours + 2L * word.index;
    int before = -NONE, after = NONE;
    for (int up = 0, down = rows.rowWords - 1; down >= 0; ++up, --down) {
      found[2 * up] = before;
      found[2 * down + 1] = after;
      if (row[up]) before = up * 32 + highestBit(row[up]);
      if (row[down]) after = down * 32 + lowestBit(row[down]);
    }
  }
}

kernel void measureRows(BitRows rows, global const uint* restrict bits,
                        global const int2* restrict neighbours, float spacing,
                        global float* restrict squares) {
  EACH_WORD_OF_VOXELS(word, rows) {
    const uint own = bits[word.index];
    const int2 outer = neighbours[word.index];
    const bool empty = !own && outer.x == -NONE && outer.y == NONE;
    const int first = word.column * 32;
    global float* target = squares + firstVoxel(rows, word);
    EACH_VOXEL(bit, word, rows) {
      const uint behind = own << (31 - bit), ahead = own >> bit;
      const int steps = min(behind ? (int)clz(behind) : first + bit - outer.x,
                            ahead ? lowestBit(ahead) : outer.y - first - bit);
      target[bit] = empty ? INFINITY : (steps * spacing) * (steps * spacing);
    }
  }
}
