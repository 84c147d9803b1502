// Lists the set bits of one long row. Between the two kernels, the counts are scanned.

kernel void countBits(BitRows rows, global const uint* bits, global uint* counts) {
  EACH_WORD(word, rows) counts[word.index] = popcount(bits[word.index]);
}

kernel void listBits(BitRows rows, global const uint* bits, global const uint* offsets,
                     global uint* indices) {
  EACH_WORD(word, rows) {
    global uint* next = indices + offsets[word.index];
    for (uint left = bits[word.index]; left; left &= left - 1) *next++ = word.index * 32 + lowestBit(left);
  }
}
