/* What the built-ins of games share. A subject such as sound keeps its own state in a GamePart, and
 * its built-ins in a Topic that library.c lists. */
#pragma once

#include "base/reader.h"
#include "engine/engine.h"

typedef struct Engine Game;

/* A subject's state starts as `size` zeroed bytes, when game_part first asks for it. Any of the
 * functions may be NULL. */
typedef struct {
  size_t size;
  void (*release)(void *state); /* frees what the state holds, not the state */
  void (*end_frame)(Game *game, void *state);

  /* For rewinding. The bytes never leave the process. `restore` gets the state as it is by then.
   * Without these two, rewinding leaves the state alone. */
  void (*save)(const void *state, Buffer *out);
  void (*restore)(Game *game, void *state, Reader *in);

  /* The file at that exact path has changed. Gives whether the state had loaded it. */
  bool (*reload_file)(Game *game, void *state, const char *path);
} GamePart;

/* The game that a built-in was called in. */
Game *game_of(const NativeCall *call);

void *game_part(Game *game, const GamePart *part);

const EngineOptions *game_options(const Game *game);

/* FRAME. */
uint64_t game_frame(const Game *game);

/* Whether these frames have been played before, or are only being tried: then nothing may be heard
 * or written. */
bool game_is_replaying(const Game *game);

/* Writes a line to the console, about trouble that does not stop the game. */
PRINTF_LIKE(2, 3) void game_warn(Game *game, const char *format, ...);
