/* What the built-ins of games share. A subject such as sound keeps its own state in a GamePart, and
 * its built-ins in a Topic that library.c lists. */
#pragma once

#include "base/reader.h"
#include "engine/engine.h"
#include "lang/vm/native.h"
#include "render/render.h"

/* A subject's state starts as `size` zeroed bytes, when engine_part first asks for it. Any of the
 * functions may be NULL. */
typedef struct {
  size_t size;
  void (*release)(void *state); /* frees what the state holds, not the state */
  void (*end_frame)(Engine *engine, void *state);

  /* For rewinding. The bytes never leave the process. `restore` gets the state as it is by then.
   * Without these two, rewinding leaves the state alone. */
  void (*save)(const void *state, Buffer *out);
  void (*restore)(Engine *engine, void *state, Reader *in);

  /* The file at that exact path has changed. Gives whether the state had loaded it. */
  bool (*reload_file)(Engine *engine, void *state, const char *path);
} GamePart;

/* The game that a built-in was called in. */
Engine *engine_of(const NativeCall *call);

void *engine_part(Engine *engine, const GamePart *part);

const EngineOptions *engine_options(const Engine *engine);

/* FRAME. */
uint64_t engine_frame_number(const Engine *engine);

/* Whether these frames have been played before, or are only being tried: then nothing may be heard
 * or written. */
bool engine_is_replaying(const Engine *engine);

/* Writes a line to the console, about trouble that does not stop the game. */
PRINTF_LIKE(2, 3) void engine_warn(Engine *engine, const char *format, ...);

Scene *engine_scene(const Engine *engine);

/* Reads an image file into the scene. 0 on failure. */
ImageId engine_load_image(Engine *engine, const char *path, Problem *problem);

/* What LOADIMG has loaded. */
typedef struct {
  ImageId id;
  int cell_width, cell_height; /* 0 unless it is a sheet */
  const Name *path;
} Image;

/* NULL, with a suggestion, if there is none of that name. */
const Image *engine_find_image(Engine *engine, const char *name, Problem *problem);

/* In world pixels. */
typedef struct {
  double left, top, right, bottom;
} Bounds;

/* The upright box round the hit shape of the sprite whose number is that argument. Reports an error
 * if there is no such sprite. */
bool engine_sprite_bounds(NativeCall *call, size_t argument, Bounds *bounds);

/* Moves a sprite that engine_sprite_bounds has found. */
void engine_move_sprite(NativeCall *call, size_t argument, double dx, double dy);
