/* Where a host keeps one game's saves: a run of bytes that is replaced as a whole. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum { LIMIT_SAVE_BYTES = 4 << 20 /* all that one game stores; browsers allow little more */ };

typedef struct SaveStore SaveStore;

/* A host's struct starts with this one. A problem gives only the cause: "Permission denied". */
struct SaveStore {
  const char *place; /* for messages */
  /* Adds the bytes to `contents`, or nothing if there are no saves yet. */
  bool (*read)(SaveStore *store, Buffer *contents, Problem *problem);
  /* Replaces them wholly or not at all. NULL in a store that is only read, as a preview's is. */
  bool (*write)(SaveStore *store, const Buffer *contents, Problem *problem);
  /* Moves damaged saves to `place` + ".damaged". NULL if `write` is. */
  bool (*set_aside)(SaveStore *store, Problem *problem);
  /* Whether anybody may have written since it was last asked. That is once a frame, so it must be
   * quick. NULL in a store that nobody else writes. */
  bool (*has_changed)(SaveStore *store);
};

/* Gives an empty store a copy of what `former` holds. That stays, since games that were exported
 * with one title and no id all kept their saves there. */
void save_store_inherit(SaveStore *store, SaveStore *former);
