// Thinning on the slices of one parity. These do not touch, so a work-group takes a slice
// through its four subfields without waiting for any other. Every test decides all bits of a word at once.
//
// Each slice is four planes of bits, one for each parity of i and j, so that a
// word holds 32 voxels that do not touch. A row has at least one spare bit, a plane has margins, and an empty
// slice lies at each end. So every neighbour is at a fixed offset, and none needs a test of bounds.

typedef struct {
  int rowWords;
  int margin;      // Empty words before and after a plane's rows.
  int words;       // Of a plane's rows, rounded up to whole vectors.
  int planeWords;  // With the margins.
} Subfields;

INLINE long planeStart(Subfields layout, int slice, int plane) {
  return ((long)(slice + 1) * 4 + plane) * layout.planeWords + layout.margin;
}

typedef VECTOR(uint) Bits;

#define UNROLLED _Pragma("unroll")
#define MIDDLE 13  // Of the 27 cells, numbered i + 3 j + 9 k.

#if GPU_SHAPE
#define WAIT_FOR_GROUP barrier(CLK_GLOBAL_MEM_FENCE)
#else
#define WAIT_FOR_GROUP
#endif

// The simple voxels that are not end points.
//
// A voxel's cube meets the background in open faces, edges and corners. It is simple where these form one
// patch without holes: they are connected, and faces − edges + corners = 1.
INLINE Bits deletable(const Bits* cells) {
  Bits exposed[27], ones = 0, twos = 0, fours = 0, some = 0, several = 0;
  UNROLLED for (int rank = 1; rank <= 3; ++rank) {
    UNROLLED for (int cell = 0; cell < 27; ++cell) {
      const int i = cell % 3 - 1, j = cell / 3 % 3 - 1, k = cell / 9 - 1;
      if (i * i + j * j + k * k != rank) continue;
      Bits open = ~cells[cell];
      if (rank > 1 && i) open &= exposed[cell - i];
      if (rank > 1 && j) open &= exposed[cell - 3 * j];
      if (rank > 1 && k) open &= exposed[cell - 9 * k];
      exposed[cell] = open;
      const Bits term = rank == 2 ? ~open : open, carry = ones & term;  // The sum plus 12, modulo 8.
      ones ^= term;
      fours ^= twos & carry;
      twos ^= carry;
      several |= some & cells[cell];
      some |= cells[cell];
    }
  }

  // Faces leave one by one, and hand their links on. One that leaves without a link was the last of a patch.
  const int faces[6] = {-1, 1, -3, 3, -9, 9};
  Bits links[6][6], patch = 0, patches = 0;
  UNROLLED for (int a = 0; a < 6; ++a) {
    UNROLLED for (int b = 0; b < 6; ++b) links[a][b] =
        a / 2 == b / 2 ? (Bits)0 : exposed[MIDDLE + faces[a] + faces[b]];
  }
  UNROLLED for (int a = 0; a < 6; ++a) {
    Bits last = exposed[MIDDLE + faces[a]];
    UNROLLED for (int b = 0; b < 6; ++b) {
      if (b <= a) continue;
      last &= ~links[a][b];
      UNROLLED for (int c = 0; c < 6; ++c) {
        if (c > b) links[b][c] |= links[a][b] & links[a][c];
      }
    }
    patches |= patch & last;
    patch |= last;
  }
  return several & ~patches & ones & ~twos & fours;
}

// Whether any of the nine cells on a side is set. Sides 0 and 1 lie along i, 2 and 3 along j, and 4 and 5
// along k. A voxel with nothing behind it stays, so that a plate shrinks from its rim instead of fraying.
INLINE Bits anyOnSide(const Bits* cells, int side) {
  Bits some = 0;
  UNROLLED for (int each = 0; each < 6; ++each) {
    if (each != side) continue;
    UNROLLED for (int cell = 0; cell < 27; ++cell) {
      if ((each < 2 ? cell % 3 : each < 4 ? cell / 3 % 3 : cell / 9) == each % 2 * 2) some |= cells[cell];
    }
  }
  return some;
}

// Of the two neighbours along i, one is the same bit of the other plane. This is the other one.
INLINE Bits fartherNeighbour(global const uint* other, int odd) {
  const Bits own = loadv(other), beyond = loadv(other + (odd ? 1 : -1));
  // The rotations keep the compiler from making a funnel shift, which Oclgrind cannot run.
  return odd ? rotate(bitselect(own, beyond, (Bits)1), (Bits)31)
             : rotate(bitselect(own, beyond, (Bits)0x80000000u), (Bits)1);
}

// `before` keeps each slice as it was when the direction began. `changed` holds the last pass that altered
// each slice, the two empty ones included. A slice rests unless it or a neighbour has changed since this
// direction last ran, in pass direction.w. The slices that lead find their neighbours as they were.
INLINE void peelSlice(Subfields layout, global uint* bits, global uint* before, global int* changed,
                      int slice, int4 direction, int pass, bool leads) {
  const int since = direction.w, first = get_local_id(0) * LANES;
  const int latest = max(max(changed[slice], changed[slice + 1]), changed[slice + 2]);
  const int words = latest >= since ? layout.words : 0;
  const long sliceWords = 4L * layout.planeWords;
  for (int word = first; word < words; word += GROUP * LANES) {
    UNROLLED for (int plane = 0; plane < 4; ++plane) {
      const long at = planeStart(layout, slice, plane) + word;
      storev(loadv(bits + at), before + at);
    }
  }

  global const uint* marking = direction.z && leads ? bits : before;
  bool altered = false;
  for (int plane = 0; plane < 4; ++plane) {
    WAIT_FOR_GROUP;
    const int oddI = plane & 1, oddJ = plane >> 1;
    const int acrossI = (oddI ? -1 : 1) * layout.planeWords, acrossJ = (oddJ ? -2 : 2) * layout.planeWords;
    const int rows[3] = {acrossJ, 0, acrossJ + (oddJ ? layout.rowWords : -layout.rowWords)};
    const long ahead = direction.x   ? acrossI
                       : direction.y ? ((direction.y > 0) == oddJ ? rows[2] : rows[0])
                                     : direction.z * sliceWords;
    const bool farther = direction.x && (direction.x > 0) == oddI;
    const int behind = direction.x   ? !farther
                       : direction.y ? 2 + ((direction.y > 0) != oddJ)
                                     : 4 + (direction.z < 0);
    for (int word = first; word < words; word += GROUP * LANES) {
      const long at = planeStart(layout, slice, plane) + word;
      const Bits own = loadv(bits + at);
      const Bits border =
          own & ~(farther ? fartherNeighbour(marking + at + ahead, oddI) : loadv(marking + at + ahead));
      if (!anyv(border != 0)) continue;
      Bits cells[27];  // Perhaps mirrored along i and j, which changes no test.
      UNROLLED for (int row = 0; row < 9; ++row) {
        global const uint* middle = bits + at + rows[row % 3] + (row / 3 - 1) * sliceWords;
        cells[3 * row] = loadv(middle + acrossI);
        cells[3 * row + 1] = loadv(middle);
        cells[3 * row + 2] = fartherNeighbour(middle + acrossI, oddI);
      }
      const Bits deleted = border & anyOnSide(cells, behind) & deletable(cells);
      if (!anyv(deleted != 0)) continue;
      storev(own & ~deleted, bits + at);
      altered = true;
    }
  }
  if (altered) atomic_max(changed + slice + 1, pass);
}

// The two parities lead in turn. So one launch ends the pass that the other parity began, and begins the
// next.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void thinSlices(Subfields layout, global uint* bits,
                                                                          global uint* before,
                                                                          global int* changed, int4 ending,
                                                                          int4 beginning, int pass) {
  for (int leads = 0; leads < 2; ++leads) {
    WAIT_FOR_GROUP;
    peelSlice(layout, bits, before, changed, 2 * get_group_id(0) + pass % 2, leads ? beginning : ending,
              pass - 1 + leads, leads);
  }
}
