// Exclusive prefix sums. A group of GROUP items (1 on a CPU) takes a block, and each item RUN consecutive
// values. The blocks' totals are scanned in the same way, and then added back.

kernel void scanBlocks(global uint* values, long count, global uint* totals) {
  const int item = get_local_id(0);
  const long begin = (long)get_global_id(0) * RUN, end = min(begin + RUN, count);
  uint sum = 0;
#if GROUP > 1
  local uint sums[GROUP];
  uint own = 0;
  for (long i = begin; i < end; ++i) own += values[i];
  for (int stride = 1; stride < GROUP; stride *= 2) {
    sums[item] = sum + own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= stride) sum += sums[item - stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
  for (long i = begin; i < end; ++i) {
    const uint value = values[i];
    values[i] = sum;
    sum += value;
  }
  if (item == GROUP - 1) totals[get_group_id(0)] = sum;
}

kernel void addBlockOffsets(global uint* values, long count, global const uint* offsets) {
  const long begin = (long)get_group_id(0) * GROUP * RUN, end = min(begin + GROUP * RUN, count);
  const uint offset = offsets[get_group_id(0)];
  for (long i = begin + get_local_id(0); i < end; i += GROUP) values[i] += offset;
}
