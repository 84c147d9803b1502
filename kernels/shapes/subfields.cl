// Between a mask of bytes and the planes of thinning.cl. A word of 32 voxels is half a word in each of two
// planes.

// `planes` holds the four fields of Subfields.
INLINE long evenHalf(BitRows rows, Word word, int4 planes) {
  const uint j = word.row % rows.height, k = word.row / rows.height;
  return 2 * (((long)(k + 1) * 4 + j % 2 * 2) * planes.w + planes.y + j / 2 * planes.x) + word.column;
}

INLINE ushort evenBits(uint bits) {
  bits &= 0x55555555u;
  bits = (bits | bits >> 1) & 0x33333333u;
  bits = (bits | bits >> 2) & 0x0f0f0f0fu;
  bits = (bits | bits >> 4) & 0x00ff00ffu;
  return bits | bits >> 8;
}

INLINE uint spreadBits(uint bits) {
  bits = (bits | bits << 8) & 0x00ff00ffu;
  bits = (bits | bits << 4) & 0x0f0f0f0fu;
  bits = (bits | bits << 2) & 0x33333333u;
  return (bits | bits << 1) & 0x55555555u;
}

kernel void splitSubfields(BitRows rows, global const uchar* bytes, int4 planes, global ushort* halves) {
  EACH_WORD(word, rows) {
    const uint bits = nonZeroBits(loadBytes(bytes, rows, word));
    if (!bits) continue;
    const long at = evenHalf(rows, word, planes);
    halves[at] = evenBits(bits);
    halves[at + 2L * planes.w] = evenBits(bits >> 1);
  }
}

// The bytes start as 0.
kernel void joinSubfields(BitRows rows, global const ushort* halves, int4 planes, global uchar* bytes) {
  EACH_WORD(word, rows) {
    const long at = evenHalf(rows, word, planes);
    const uint bits = spreadBits(halves[at]) | spreadBits(halves[at + 2L * planes.w]) << 1;
    if (bits) storeBits(bytes, rows, word, bits, bits);
  }
}
