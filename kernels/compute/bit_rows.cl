// Masks with one bit a voxel. Each row begins a new word, voxel i is bit i % 32, and spare bits are 0.
// An item takes SPAN consecutive words. In kernels that write every voxel, a GPU has an item for each bit.

typedef struct {
  uint width, height, depth;
  uint rowWords, words;
  uint slots;  // The most runs of set bits in a word.
} BitRows;

typedef struct {
  uint index;
  uint column, row;  // Rows are counted through all slices.
} Word;

INLINE Word wordAt(BitRows rows, uint index) {
  return (Word){index, index % rows.rowWords, index / rows.rowWords};
}

INLINE Word nextWord(BitRows rows, Word word) {
  const bool wraps = word.column + 1 == rows.rowWords;
  return (Word){word.index + 1, wraps ? 0 : word.column + 1, word.row + wraps};
}

#define WORDS_OF_ITEM(word, rows, item)                                                             \
  for (Word word = wordAt(rows, (item) * SPAN); word.index < min((item) * SPAN + SPAN, rows.words); \
       word = nextWord(rows, word))
#define EACH_WORD(word, rows) WORDS_OF_ITEM(word, rows, (uint)get_global_id(0))

INLINE long firstVoxel(BitRows rows, Word word) {
  return (long)word.row * rows.width + word.column * 32;
}

INLINE int voxelsIn(BitRows rows, Word word) {
  return min(rows.width - word.column * 32, 32u);
}

#if GPU_SHAPE
#define EACH_WORD_OF_VOXELS(word, rows) WORDS_OF_ITEM(word, rows, (uint)(get_global_id(0) / 32))
#define EACH_VOXEL(bit, word, rows) \
  for (int bit = get_global_id(0) % 32; bit < voxelsIn(rows, word); bit = 32)
#else
#define EACH_WORD_OF_VOXELS EACH_WORD
#define EACH_VOXEL(bit, word, rows) for (int bit = 0; bit < voxelsIn(rows, word); ++bit)
#endif

// The position of the lowest and highest set bit. There must be one.
INLINE int highestBit(uint bits) {
  return 31 - clz(bits);
}
INLINE int lowestBit(uint bits) {
  return highestBit(bits & -bits);
}

// A word's 32 bytes, 0 past the row's end.
INLINE uint8 loadBytes(global const uchar* bytes, BitRows rows, Word word) {
  const long first = firstVoxel(rows, word);
  global const uchar* start = bytes + first;
  const int count = voxelsIn(rows, word);
#if GPU_SHAPE
  if (count == 32 && first % 16 == 0)
    return (uint8)(((global const uint4*)start)[0], ((global const uint4*)start)[1]);
#else
  if (count == 32) return (uint8)(as_uint4(vload16(0, start)), as_uint4(vload16(1, start)));
#endif
  uint quads[8] = {0};
#pragma unroll
  for (int i = 0; i < 32; ++i) quads[i / 4] |= i < count ? (uint)start[i] << i % 4 * 8 : 0;
  return vload8(0, quads);
}

#define NIBBLE_SHIFTS (uint8)(0, 4, 8, 12, 16, 20, 24, 28)

// The lowest bit of each byte. The product moves four of them side by side.
INLINE uint gatherBits(uint8 bytes) {
  const uint8 nibbles = (bytes & 0x01010101u) * 0x10204080u >> 28 << NIBBLE_SHIFTS;
  const uint4 halves = nibbles.lo | nibbles.hi;
  return halves.x | halves.y | halves.z | halves.w;
}

// Writes a word's bits as bytes of 0 and 1. Only those in `changed` need it.
INLINE void storeBits(global uchar* bytes, BitRows rows, Word word, uint bits, uint changed) {
  const long first = firstVoxel(rows, word);
  if (voxelsIn(rows, word) == 32 && first % 16 == 0) {
    const uint8 spread = ((uint8)bits >> NIBBLE_SHIFTS & 15) * 0x00204081u & 0x01010101u;
    ((global uint4*)(bytes + first))[0] = spread.lo;
    ((global uint4*)(bytes + first))[1] = spread.hi;
    return;
  }
  for (; changed; changed &= changed - 1) bytes[first + lowestBit(changed)] = bits >> lowestBit(changed) & 1;
}

INLINE uint nonZeroBits(uint8 bytes) {
  return gatherBits((((bytes & 0x7f7f7f7fu) + 0x7f7f7f7fu) | bytes) >> 7);
}
