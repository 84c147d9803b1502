// From a field to a map of classes, on bits: a plane for darker pixels, then one for brighter, each of
// `words` words laid out like the field. A candidate lies beyond the threshold. It is accepted if candidates
// join it to a proof of change: a pixel far beyond it, or a square of pixels that lie less far.
//
// The field's border holds no mark, so a word that has one has all its neighbours.

INLINE uint bitsOf(short16 condition) {
  const ushort16 bits = as_ushort16(condition) & (ushort16)(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048,
                                                            4096, 8192, 16384, 32768);
  const uint8 pairs = as_uint8(bits);
  const uint4 fours = pairs.lo | pairs.hi;
  const uint all = fours.x | fours.y | fours.z | fours.w;
  return (all | all >> 16) & 0xffff;
}

// Marks the pixels below `levels.x` as darker, and those above `levels.y` as brighter.
kernel void markBeyond(global const short16* ratio, int words, short2 levels, global uint* marks) {
  const int word = get_global_id(0);
  if (word >= words) return;
  uint2 bits = 0;
  for (int part = 0; part < 2; ++part) {
    const short16 level = ratio[2 * word + part];
    bits |= (uint2)(bitsOf((level != (short)NO_DATA) & (level < levels.x)), bitsOf(level > levels.y))
            << (16 * part);
  }
  marks[word] = bits.x;
  marks[words + word] = bits.y;
}

// Adds the centres of squares of marks that reach `reach` pixels, at most BORDER - 1, to each side.
kernel void proveSquares(global const uint* marks, int count, int rowWords, int reach, global uint* proofs) {
  const int word = get_global_id(0);
  if (word >= count || marks[word] == 0) return;
  uint left = ~0u, own = ~0u, right = ~0u;
  for (int row = -reach; row <= reach; ++row) {
    global const uint* bits = marks + word + row * rowWords;
    left &= bits[-1];
    own &= bits[0];
    right &= bits[1];
  }
  uint centres = own;
  for (int by = 1; by <= reach; ++by)
    centres &= (own << by | left >> (32 - by)) & (own >> by | right << (32 - by));
  proofs[word] |= centres;
}

// Accepts the candidates that touch an accepted pixel.
kernel void spread(global const uint* candidates, int count, int rowWords, global const uint* accepted,
                   global uint* next) {
  const int word = get_global_id(0);
  if (word >= count) return;
  uint reached = candidates[word];
  if (reached != 0) {
    global const uint *level = accepted + word, *above = level - rowWords, *below = level + rowWords;
    const uint own = above[0] | level[0] | below[0];
    reached &= own | own << 1 | own >> 1 | (above[-1] | level[-1] | below[-1]) >> 31 |
               (above[1] | level[1] | below[1]) << 31;
  }
  next[word] = reached;
}

kernel void paintClasses(Field field, global const short* ratio, global const uint* accepted, int words,
                         global uchar* classes) {
  const int y = get_global_id(1);
  global uchar* row = classes + (long)y * field.width;
  FOR_EACH_COLUMN(x, field.width) {
    const int i = (y + BORDER) * field.pitch + x;
    const intv darker = (intv)(accepted[i / 32] >> i % 32) >> LANE_INDEX & 1;
    const intv brighter = (intv)(accepted[words + i / 32] >> i % 32) >> LANE_INDEX & 1;
    const intv value = levelsAt(ratio + i) == NO_DATA ? 255 : darker + 2 * brighter;
    storeClipped(uchar, convertv(uchar, value), row, x, field.width);
  }
}
