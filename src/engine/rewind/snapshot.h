/* A game between two frames, to go back to. It is good only for the engine that it was taken of. */
#pragma once

#include "engine/part.h"

/* A zeroed one is empty. Equal games give equal bytes. */
typedef struct {
  uint64_t frames; /* that had ended */
  Buffer vm, world;
  SceneSnapshot *scene;
} Snapshot;

/* All but the VM. */
void snapshot_take_world(Snapshot *snapshot, Engine *engine);
void snapshot_restore_world(const Snapshot *snapshot, Engine *engine);

/* False if the VM cannot be saved. Free the snapshot all the same. */
bool snapshot_take(Snapshot *snapshot, Engine *engine);

/* Into the engine's VM, fitted to its present program and data files. If that fails, nothing
 * changes. */
bool snapshot_restore(const Snapshot *snapshot, Engine *engine, Problem *problem);

/* Likewise, but what was read from data files stays as it was then. If it fails, the caller must
 * put the world back. */
bool snapshot_force(const Snapshot *snapshot, Engine *engine, Problem *problem);

/* The bytes that it holds beyond those that it shares with `earlier`, which may be NULL. */
size_t snapshot_size(const Snapshot *snapshot, const Snapshot *earlier);

void snapshot_free(Snapshot *snapshot);
