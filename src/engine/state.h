/* The inside of an engine, for its own files. Other subjects go through part.h. */
#pragma once

#include "base/i18n.h"
#include "engine/collide/grid.h"
#include "engine/input/feed.h"
#include "engine/part.h"
#include "engine/rewind/ghosts.h"
#include "engine/shaders.h"
#include "engine/world/assets.h"
#include "engine/world/layers.h"
#include "engine/world/screen-effects.h"
#include "engine/world/sprites.h"

struct Graphics {
  MediaCache *media;
  Gpu *gpu;                      /* NULL until something is drawn */
  ARRAY(uint64_t) proven_shapes; /* of the shaders that the driver has drawn with */
};

/* What a snapshot copies byte for byte. */
typedef struct {
  uint64_t frame, frames_ended;
  int width, height;
  int pen_layer;
  bool is_paused; /* in PAUSE */
  bool is_over;   /* the program has ended */
  bool fullscreen, hides_pointer;
  ScreenEffects effects;
  Input input;
} World;

typedef struct {
  const GamePart *kind;
  void *state;
  Buffer pristine; /* its first state, for going back to before it was made */
} Part;

/* How a history keeps up with its engine. */
typedef struct {
  void (*before_frame)(void *context);

  void *context;
} FrameHook;

struct Engine {
  EngineOptions options;
  Program *program;
  Vm *vm;
  EngineState state;
  EngineError error;     /* it owns what it points to */
  uint64_t revision;     /* changes whenever the picture may have */
  uint64_t steps, edits; /* how often engine_step and engine_note_edit have been called */

  World world;
  Layer layers[LAYER_COUNT + 1]; /* the last is the screen */
  Sprites sprites;
  Assets assets;
  ARRAY(Part) parts;
  Scene *scene;

  Grid grid;
  Shaders shaders;
  Feed feed;
  uint64_t old_input_until; /* frames before this one take their input from the log */
  bool is_replaying;
  bool notes_places; /* sprites remember the statement that last set them */
  int drawn_zoom;
  bool has_warned_of_excess;
  FrameHook frame_hook;
  Ghosts ghosts;
  Scene *solo; /* NULL unless a shader is shown alone */
  const Name *solo_shader;
  ARRAY(ImageId) solo_images; /* for each of the scene's images, its id in `solo` or 0 */
};

/* What most rows of the games' built-ins start with. */
#define GAME_FLAGS (BUILTIN_IN_PROGRAM | BUILTIN_NEEDS_WINDOW)
#define GAME_COMMAND .form = BUILTIN_COMMAND, .flags = GAME_FLAGS
#define GAME_QUESTION .form = BUILTIN_FUNCTION, .flags = GAME_FLAGS | BUILTIN_PURE

/* For a VM of this engine. */
VmOptions engine_vm_options(Engine *engine);

/* Takes up the present program of the VM, which may be another VM than before. */
void engine_follow_program(Engine *engine);

void engine_fail(Engine *engine, Program *program, Span span, const char *message,
                 const char *report);
void engine_take_vm_error(Engine *engine);
void engine_forget_error(Engine *engine);

void engine_drop_solo(Engine *engine);

/* The color that a triple or a quad stands for. */
Color color_of(Value value);

/* Rounds down. What is not a number gives `least`. */
int whole_within(double number, int least, int most);

/* Reports that nothing is named `near->written`, with one of two messages that take the name, and
 * the second the suggestion too. Gives false. */
bool refuse_name(const Suggestion *near, const char *plain, const char *suggesting,
                 Problem *problem);
