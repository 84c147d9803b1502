// Packs a mask of bytes. `flip` is all ones to take the bytes that are 0, and else 0.

kernel void pack(BitRows rows, global const uchar* bytes, uint flip, global uint* bits) {
  EACH_WORD(word, rows) {
    bits[word.index] =
        (nonZeroBits(loadBytes(bytes, rows, word)) ^ flip) & ~0u >> (32 - voxelsIn(rows, word));
  }
}
