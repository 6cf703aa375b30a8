/* The parts of a game, and what the engine does for each of them. A part keeps its own state, and
 * may use only the parts before it in PartId. library.c lists them. */
#pragma once

#include "base/array.h"
#include "base/i18n.h"
#include "base/reader.h"
#include "base/suggest.h"
#include "engine/engine.h"
#include "lang/vm/native.h"
#include "render/render.h"

/* Parts are made, stepped and restored in this order, and released in the opposite one. */
typedef enum {
  PART_REMAKE,
  PART_ASSETS,
  PART_INPUT,
  PART_BUTTONS,
  PART_USAGE,
  PART_SAVES,
  PART_DATA,
  PART_SOUNDS,
  PART_SHADERS,
  PART_MAPS,
  PART_SCREEN,
  PART_SPRITES,
  PART_GRID,
  PART_CAMERAS,
  PART_BEHAVIORS,
  PART_PARTICLES,
  PART_SCREEN_EFFECTS,
  PART_TRANSITION,
  PART_GHOSTS,
  PART_TOUCH,
  PART_VIEW,
  PART_COUNT,
} PartId;

/* A part's state starts as `size` zeroed bytes. Any of the functions may be NULL. */
typedef struct {
  size_t size;
  void (*init)(Engine *engine, void *state); /* there is no program yet */
  void (*release)(void *state);              /* frees what the state holds, not the state */

  void (*begin_frame)(Engine *engine, void *state);
  void (*end_frame)(Engine *engine, void *state);

  /* The program has gone on to another frame loop: another scene, as the player sees it. */
  void (*change_loop)(void *state);

  /* For rewinding. The bytes never leave the process. `restore` gets the state as it is by then.
   * Without these two, rewinding leaves the state alone. */
  void (*save)(const void *state, Buffer *out);
  void (*restore)(Engine *engine, void *state, Reader *in);

  /* engine_program is the first, or another than before. */
  void (*follow_program)(Engine *engine, void *state);

  /* The file at that exact path has changed. Gives whether the state had loaded it. */
  bool (*reload_file)(Engine *engine, void *state, const char *path);

  /* Whether it changes the picture with time alone. */
  bool (*is_moving)(const Engine *engine, const void *state);
} GamePart;

/* An Engine starts with this, so that reaching a part costs no call. */
typedef struct {
  void *of[PART_COUNT];
} PartStates;

static inline void *
engine_part(const Engine *engine, PartId part)
{
  return ((const PartStates *)engine)->of[part];
}

/* The engine that a built-in was called in. */
static inline Engine *
engine_of(const NativeCall *call)
{
  return call->host;
}

const EngineOptions *engine_options(const Engine *engine);
Scene *engine_scene(const Engine *engine);

/* FRAME. */
uint64_t engine_frame_number(const Engine *engine);

/* Whether these frames have been played before, or are only being tried: then nothing may be heard
 * or written. */
bool engine_is_replaying(const Engine *engine);

/* Writes a line to the console, about trouble that does not stop the game. */
PRINTF_LIKE(2, 3) void engine_warn(Engine *engine, const char *format, ...);

/* Stops the game, for trouble that no statement is to blame for. */
void engine_fail(Engine *engine, Program *program, Span span, const char *message,
                 const char *report);

/* What most rows of the games' built-ins start with. */
#define GAME_FLAGS (BUILTIN_IN_PROGRAM | BUILTIN_NEEDS_WINDOW)
#define GAME_COMMAND .form = BUILTIN_COMMAND, .flags = GAME_FLAGS
#define GAME_QUESTION .form = BUILTIN_FUNCTION, .flags = GAME_FLAGS | BUILTIN_PURE

/* The color that a triple or a quad stands for. */
Color color_of(Value value);

static inline Point
point_of(Value pair)
{
  return (Point){pair.pair[0], pair.pair[1]};
}

/* For what takes one value or a list of them. */
static inline size_t
listed_count(Value given)
{
  return given.kind == KINDS_LIST ? list_count(given.list) : 1;
}

static inline Value
listed_item(Value given, size_t index)
{
  return given.kind == KINDS_LIST ? list_get(given.list, index) : given;
}

/* The place among the call's properties of the last with that id, or -1. */
int property_place(const NativeCall *call, int id);
double property_number_or(const NativeCall *call, int id, double otherwise);

/* Rounds down. What is not a number gives `least`. */
int whole_within(double number, int least, int most);

/* From "layer 2"; LAYER_COUNT from "screen"; otherwise -1. */
int layer_named(const char *name);

/* Reports that nothing is named `near->written`, with one of two messages that take the name, and
 * the second the suggestion too. Gives false. */
bool refuse_name(const Suggestion *near, const char *plain, const char *suggesting,
                 Problem *problem);

/* Arrays of plain data in a snapshot. */
#define SAVE_ARRAY(array, out)                    \
  (buffer_add_u32(out, (uint32_t)(array)->count), \
   buffer_add(out, (array)->items, (array)->count * sizeof *(array)->items))
#define RESTORE_ARRAY(array, in)                                                                  \
  ((array)->count = reader_u32(in), (array)->count ? ARRAY_RESERVE(array, (array)->count) : NULL, \
   restore_bytes((array)->items, (array)->count * sizeof *(array)->items, in))

void restore_bytes(void *to, size_t size, Reader *in);
