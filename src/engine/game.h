/* What the built-ins of games share. A subject such as sound keeps its own state in a GamePart, and
 * its built-ins in a Topic that library.c lists. */
#pragma once

#include "base/reader.h"
#include "engine/engine.h"
#include "lang/vm/native.h"
#include "render/render.h"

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

Scene *game_scene(const Game *game);

/* Reads an image file into the scene. 0 on failure. */
ImageId game_load_image(Game *game, const char *path, Problem *problem);

/* What LOADIMG has loaded. */
typedef struct {
  ImageId id;
  int cell_width, cell_height; /* 0 unless it is a sheet */
  const Name *path;
} Image;

/* NULL, with a suggestion, if there is none of that name. */
const Image *game_find_image(Game *game, const char *name, Problem *problem);

/* In world pixels. */
typedef struct {
  double left, top, right, bottom;
} Bounds;

/* The upright box round the hit shape of the sprite whose number is that argument. Reports an error
 * if there is no such sprite. */
bool game_sprite_bounds(NativeCall *call, size_t argument, Bounds *bounds);

/* Moves a sprite that game_sprite_bounds has found. */
void game_move_sprite(NativeCall *call, size_t argument, double dx, double dy);
