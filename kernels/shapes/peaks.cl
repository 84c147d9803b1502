// The peaks of an accumulator. A cell's strength is the sum of the 27 cells round it, so that votes which
// fall on both sides of a cell's wall count together. size.w is 1 where the third axis is an angle, and
// wraps.

#define EACH_NEIGHBOUR(other, offset, cell, size)                                                \
  for (int3 offset = (int3)(-1, -1, -(size.z > 1)), other; offset.z <= (size.z > 1); ++offset.z) \
    for (offset.y = -1; offset.y <= 1; ++offset.y)                                               \
      for (offset.x = -1; offset.x <= 1; ++offset.x)                                             \
        if (other = wrapped(cell + offset, size),                                                \
            (uint)other.x < size.x && (uint)other.y < size.y && (uint)other.z < size.z)

INLINE int3 wrapped(int3 cell, int4 size) {
  if (size.w) cell.z += cell.z < 0 ? size.z : cell.z >= size.z ? -size.z : 0;
  return cell;
}

INLINE long cellNumber(int3 cell, int4 size) {
  return ((long)cell.z * size.y + cell.y) * size.x + cell.x;
}

// A GPU's item takes a cell, and a CPU's a row.
#if GPU_SHAPE
#define EACH_CELL(cell, size)                                                                     \
  for (int3 cell = (int3)(get_global_id(0), get_global_id(1), get_global_id(2)); cell.x < size.x; \
       cell.x = size.x)
#else
#define EACH_CELL(cell, size) \
  for (int3 cell = (int3)(0, get_global_id(1), get_global_id(2)); cell.x < size.x; ++cell.x)
#endif

// Cells with fewer than `fewest` votes of their own get no strength.
kernel void sumNeighbours(int4 size, global const uint* votes, uint fewest, global uint* strengths) {
  EACH_CELL(cell, size) {
    uint sum = 0;
    if (votes[cellNumber(cell, size)] >= fewest) {
      EACH_NEIGHBOUR(other, offset, cell, size) sum += votes[cellNumber(other, size)];
    }
    strengths[cellNumber(cell, size)] = sum;
  }
}

// A peak is the centroid of its votes, in cells, and its strength. `count` goes on past the capacity.
kernel void listPeaks(int4 size, global const uint* votes, global const uint* strengths, uint weakest,
                      uint capacity, global uint* count, global float4* peaks) {
  EACH_CELL(cell, size) {
    const long own = cellNumber(cell, size);
    const uint strength = strengths[own];
    if (strength < weakest) continue;
    bool highest = true;
    float3 moment = 0;
    EACH_NEIGHBOUR(other, offset, cell, size) {
      const long number = cellNumber(other, size);
      highest &= strengths[number] < strength + (number >= own);
      moment += convert_float3(offset) * (float)votes[number];
    }
    if (!highest) continue;
    const uint place = atomic_inc(count);
    if (place < capacity)
      peaks[place] = (float4)(convert_float3(cell) + 0.5f + moment / (float)strength, strength);
  }
}
