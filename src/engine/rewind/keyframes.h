/* The snapshots that a history keeps, each with the code that ran from there on. Any other frame is
 * reached by playing on from the one before it. */
#pragma once

#include "engine/rewind/snapshot.h"

typedef struct {
  Snapshot snapshot;
  Program *program;
  ARRAY(Constant) tunables;
  size_t size; /* beyond what it shares with the one before */
} Keyframe;

typedef struct {
  ARRAY(Keyframe) list; /* the oldest first */
  size_t size;
  uint64_t steps, edits; /* the engine's, when the newest was taken */
} Keyframes;

/* Takes one if enough has happened since the last, and drops the oldest to stay within `budget`. */
void keyframes_keep_up(Keyframes *keyframes, Engine *engine, size_t budget);

/* Drops those from that frame on. */
void keyframes_cut(Keyframes *keyframes, uint64_t frames);

/* The last at or before that frame, or NULL. */
const Keyframe *keyframes_find(const Keyframes *keyframes, uint64_t frames);

void keyframes_free(Keyframes *keyframes);
