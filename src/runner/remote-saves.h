/* A game's saves, which the window reads and writes for it. */
#pragma once

#include "engine/saves/store.h"
#include "runner/link.h"

typedef struct {
  SaveStore store;
  Link *link;
  char *place;
  GVariant *first; /* "ay": as the run first found them; NULL until it has looked */
  bool has_changed;
} RemoteSaves;

/* These give the store for EngineOptions, or NULL if the window has none. */
SaveStore *remote_saves_open(RemoteSaves *saves, Link *link, bool is_writable);

/* Saves that only ever read as `bytes`, which may be NULL. */
SaveStore *remote_saves_open_fixed(RemoteSaves *saves, GVariant *bytes);

void remote_saves_clear(RemoteSaves *saves);
