// Housekeeping between launches: counting, freeing slots, and deciding whether the front has settled.
//
// `survey` visits the slots and `conclude` follows with one work-item. At the end of a round, a fixed number
// of steps, they also act on the run. Elsewhere they only count, so looking at a run never changes its
// result.

// Settled means that in a span of time less than this much volume changed sides, per unit of time.
#define SETTLED_SHARE 4e-6f   // Of the volume inside,
#define SETTLED_VOXELS 2e-3f  // plus this many voxels.
#define PATIENT_SPAN 500.0f

// A span is an eighth of the time so far, so that a front that only quivers settles in the end, and no
// shorter than the time in which a front crosses the band four times.
INLINE bool endsSpan(global const Run* run, global const Control* now, const Grid* grid) {
  return now->time - run->spanStart >= max((long)(8 * grid->band * TICKS_PER_UNIT), now->time / 8);
}

// A GPU needs this to keep Contents in registers. On a CPU it would add a second to the first run.
#if GPU_SHAPE
#define UNROLL_WORDS _Pragma("unroll")
#else
#define UNROLL_WORDS _Pragma("unroll 1")
#endif

typedef struct {
  int soft, uniform;
  uint inside[TILE_VOXELS / 32], valid[TILE_VOXELS / 32];
} Contents;

// The soft volume counts a voxel near the front in part, so it tells of motion before the mask does.
INLINE void readContents(const Grid* grid, int3 origin, global const float* phi, Contents* contents) {
  intv soft = 0;
  floatv lowest = grid->band, highest = -grid->band;
  UNROLL_WORDS for (int word = 0; word < TILE_VOXELS / 32; ++word) {
    intv inside = 0, valid = 0;
#pragma unroll
    for (int bit = 0; bit < 32; bit += LANES) {
      const intv counts = inImage(grid, origin + unflatten(32 * word + bit, TILE_X, TILE_Y));
      const floatv value = *(global const floatv*)(phi + 32 * word + bit);
      const intv bits = counts ? (intv)1 << (bit + LANE_INDEX) : 0;
      valid |= bits;
      inside |= value < 0 ? bits : 0;
      lowest = least(lowest, counts ? value : lowest);
      highest = most(highest, counts ? value : highest);
      soft += counts ? convertv(int, least(most(0.5f - value / grid->band, 0.0f), 1.0f) * SOFT_VOXEL) : 0;
    }
    contents->inside[word] = sumOfLanes(inside);
    contents->valid[word] = sumOfLanes(valid);
  }
  contents->soft = sumOfLanes(soft);
  contents->uniform = !anyv(lowest < grid->band)     ? FAR_OUTSIDE
                      : !anyv(highest > -grid->band) ? FAR_INSIDE
                                                     : -1;
}

// Brings a slot's record up to date, and returns how many voxels it has gained.
INLINE int recount(const Field* field, const Guide* guide, int launch, int slot, Tally* tally) {
  global Slot* record = &field->slots[slot];
  const int3 origin = tilePosition(&field->grid, record->tile) * TILE_SIZE;
  Contents contents;
  readContents(&field->grid, origin, phiOf(field, launch, slot), &contents);
  const int takenFrom = record->takenFrom;
  int gained = 0, softBefore = 0;
  uint flips = 0;
  UNROLL_WORDS for (int word = 0; word < TILE_VOXELS / 32; ++word) {
    const uint before = takenFrom < 0             ? record->inside[word]
                        : takenFrom == FAR_INSIDE ? contents.valid[word]
                                                  : 0;
    gained += (int)popcount(contents.inside[word]) - (int)popcount(before);
    softBefore += popcount(before) * SOFT_VOXEL;
    if (TALLIES) tallyFlips(guide, origin, word, before, contents.inside[word], tally);
    flips |= before ^ contents.inside[word];
    record->inside[word] = contents.inside[word];
  }
  if (TALLIES && flips != 0) touchCells(guide, origin);
  if (takenFrom >= 0) record->softAtSpanStart = softBefore;
  record->takenFrom = -1;
  record->soft = contents.soft;
  record->uniform = contents.uniform;
  return gained;
}

INLINE void wakeTile(const Field* field, global Control* now, int tile) {
  if (wakeRows(field, tile, now->launch, ALL_ROWS))
    putOnList(field, tile, now->launch, atomic_inc(&now->awake));
}

// Work-items take runs of SURVEY_RUN slots.
kernel void survey(SURVEY_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  global Control* now = currentControl(run);
  const int launch = now->launch, end = slotEnd(run, now->takenBefore + now->taken);
  const bool roundEnds = endsRound(run, now, roundEnd), spanEnds = roundEnds && endsSpan(run, now, &grid);
  long gained = 0, moved = 0;
  int peak = 0;
  Tally tally = {-1};
  for (int first = FIRST_SLOT + get_global_id(0) * SURVEY_RUN; first < end;
       first += get_global_size(0) * SURVEY_RUN) {
    for (int slot = first; slot < min(first + SURVEY_RUN, end); ++slot) {
      global Slot* record = &slots[slot];
      const int tile = record->tile;
      if (tile >= 0) {
        const int stamp = stampsOf(&field)[tile];
        if (stamp >= run->surveyedAt - imprinted) gained += recount(&field, &guide, launch, slot, &tally);
        const bool frees = (roundEnds || imprinted) && record->uniform >= 0 && stamp != launch;
        if (spanEnds || frees) {
          moved += abs(record->soft - record->softAtSpanStart);
          record->softAtSpanStart = record->soft;
        }
        if (frees) {
          directoryOf(&field, 0)[tile] = directoryOf(&field, 1)[tile] = record->uniform;
          record->tile = -1;
        } else {
          peak = max(peak, record->peak);
          // A tile that has slept since the round's first step has nothing that creeps.
          if (roundEnds && model.creeps && stamp > run->concludedAt) wakeTile(&field, now, tile);
        }
      }
      if ((roundEnds || imprinted) && record->tile < 0) slots[atomic_inc(&run->foundFree)].freeEntry = slot;
    }
  }
  if (TALLIES) flushTally(&guide, &tally, true);
  addToSum(&run->voxels, gained);
  addToSum(&run->moved, moved);
#if GPU_SHAPE
  // Atomics on one address queue up, and nearly every work-item has a peak.
  local int groupPeak;
  if (get_local_id(0) == 0) groupPeak = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_max(&groupPeak, peak);
  barrier(CLK_LOCAL_MEM_FENCE);
  peak = get_local_id(0) == 0 ? groupPeak : 0;
#endif
  if (roundEnds && peak > 0) atomic_max(&run->foundPeak, peak);
}

INLINE void judgeSpan(global Run* run, global const Control* now, const Model* model) {
  const float span = (now->time - run->spanStart) * (1.0f / TICKS_PER_UNIT);
  const float allowed = span * (SETTLED_SHARE * valueOf(run->voxels) + SETTLED_VOXELS) * SOFT_VOXEL;
  // What is allowed grows with the square of a long time, so that every run ends.
  const float patience = fmax(1.0f, span / PATIENT_SPAN);
  if (model->timeLimit < 0 && valueOf(run->moved) < allowed * patience * patience) run->state = SETTLED;
  run->spanStart = now->time;
  run->moved = (Sum){0, 0};
}

kernel void conclude(SURVEY_ARGUMENTS) {
  const Field field = FIELD;
  global Control* now = currentControl(run);
  const bool roundEnds = endsRound(run, now, roundEnd);
  run->surveyedAt = now->launch;
  if (roundEnds || imprinted) {
    run->slotEnd = slotEnd(run, now->takenBefore + now->taken);
    run->freeCount = run->foundFree;
    run->foundFree = now->takenBefore = now->taken = 0;
  }
  if (roundEnds) {
    run->concludedAt = now->launch;
    now->peak = run->foundPeak;
    run->foundPeak = 0;
    if (endsSpan(run, now, &field.grid)) judgeSpan(run, now, &model);
    if (now->awake == 0 || valueOf(run->voxels) == 0) {
      if (model.timeLimit < 0) run->state = SETTLED;
      now->time = max(now->time, model.timeLimit);
    }
  }
  if (now->time == model.timeLimit && run->state == RUNNING) run->state = TIME_REACHED;
}

// Where a constraint cuts a start along the face of a tile, the front lies beside a tile without a slot.
INLINE void wakeInsideNeighbours(const Field* field, global Control* now, int tile) {
  const int3 position = tilePosition(&field->grid, tile), last = vectorOf(field->grid.tiles) - 1;
  for (int face = 0; face < 6; ++face) {
    const int side = face & 1 ? 1 : -1, axis = face >> 1;
    const int3 step = (int3)(axis == 0 ? side : 0, axis == 1 ? side : 0, axis == 2 ? side : 0);
    const int neighbour = tileAt(&field->grid, clamp(position + step, (int3)0, last));
    if (directoryOf(field, now->launch)[neighbour] == FAR_INSIDE) wakeTile(field, now, neighbour);
  }
}

// Puts tiles that have a slot on the list: all after an imprint, else those whose statistics have changed.
kernel void wakeFront(SURVEY_ARGUMENTS) {
  const Field field = FIELD;
  const Guide guide = GUIDE;
  global Control* now = currentControl(run);
  if (!imprinted && !endsRound(run, now, roundEnd)) return;
  const int end = slotEnd(run, now->takenBefore + now->taken);
  for (int first = FIRST_SLOT + get_global_id(0) * SURVEY_RUN; first < end;
       first += get_global_size(0) * SURVEY_RUN) {
    for (int slot = first; slot < min(first + SURVEY_RUN, end); ++slot) {
      const int tile = slots[slot].tile;
      if (tile < 0 ||
          !(imprinted || refitted(&guide, tilePosition(&field.grid, tile) * TILE_SIZE, now->launch)))
        continue;
      slots[slot].stale = 1;
      wakeTile(&field, now, tile);
      if (imprinted) wakeInsideNeighbours(&field, now, tile);
    }
  }
}
