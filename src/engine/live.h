/* Looking into a running engine and changing it: what the IDE needs beyond engine.h. The engine
 * must have been made with the option `live`. Shaders are named as in the text; a NULL shader
 * stands for the top level, whose parameters are the tunables. */
#pragma once

#include "engine/engine.h"
#include "lang/shader/shader.h"

typedef enum {
  SWAP_DONE,    /* the new program is running */
  SWAP_PARTLY,  /* it is running, but set-up code that has already run was changed */
  SWAP_REFUSED, /* the old one runs on; only a restart can take this edit */
} SwapOutcome;

/* Takes in an edited program that has no errors, keeping the clock, variables, sprites and
 * canvases. Two that agree in `code_hash` are never refused, in any state, and only SWAP_PARTLY if
 * a changed shader has drawn on a canvas. Unless it is SWAP_DONE, `why` says what stands in the
 * way. */
SwapOutcome engine_swap(Engine *engine, Program *program, Problem *why);

/* Call after changing the VM by hand, since no replay would do the same. */
void engine_note_edit(Engine *engine);

/* Reads again whatever was loaded from that exact path. Gives whether anything was. */
bool engine_reload_file(Engine *engine, const char *path);

/* Whether the picture stays as it is until input or an edit comes: the host may stop stepping. */
bool engine_is_still(const Engine *engine);

typedef struct {
  bool is_driven;     /* the program has set it on something that is on screen */
  bool is_overridden; /* by engine_override */
  Constant value;     /* what the picture is made with; for a list, see engine_list_parameter */
} ParameterState;

ParameterState engine_parameter(const Engine *engine, const char *shader, const char *name);

/* The items that the picture is made with. Gives how many. */
size_t engine_list_parameter(const Engine *engine, const char *shader, const char *name,
                             Constant items[LIMIT_SHADER_VALUES]);

/* Makes a parameter that is not an image have these values everywhere, whatever the program sets:
 * one, or a list's items. With none it is handed back. */
void engine_override(Engine *engine, const char *shader, const char *name, const Constant *values,
                     size_t count);

/* Whether the last frame uses the shader. */
bool engine_shows_shader(const Engine *engine, const char *shader);

/* The shader that the engine has made that material of, or NULL. */
struct Material;
const Shader *engine_shader_of(const Engine *engine, const struct Material *material);

/* Reads the top-level USE lines as the running program has them. */
Tunables engine_tunables(Engine *engine);

/* Shows a shader alone, on `sample`, in place of the program's picture. A NULL sample goes back. */
void engine_show_alone(Engine *engine, const char *shader, Picture *sample);

/* Shows what ShaderOptions describes in place of that shader's result, until the next swap. A NULL
 * shader goes back. */
void engine_show_inside(Engine *engine, const char *shader, ShaderOptions inside);

/* A loop that some pixel of the last frame had to give up, or NULL. It needs GL, and draws the
 * frame again if a shader that is shown has a loop whose bounds only its pixel knows. */
const Node *engine_find_stopped_loop(Engine *engine);

/* As engine_screenshot, but it leaves nothing for the next frame's shaders to read. */
Picture *engine_trial_screenshot(Engine *engine, int zoom, Problem *problem);

/* As engine_screenshot, but with a shader of any program in the place of the one of its name. The
 * engine stays as it is, even if the driver refuses that shader. */
Picture *engine_screenshot_with(Engine *engine, const Shader *shader, int zoom, Problem *problem);

/* The frontmost sprite that covers a point of the screen. */
bool engine_sprite_at(const Engine *engine, double x, double y, double *number);

/* The shown sprite with the next higher number, going round. False if none is shown. */
bool engine_next_sprite(const Engine *engine, double after, double *number);

/* The statement that last set the sprite, in engine_program. */
bool engine_sprite_set_at(const Engine *engine, double number, Span *span);

/* Visits each property of the sprite, with its value as PRINT writes it. */
typedef void PropertyVisitor(void *context, const char *name, const char *value);
bool engine_describe_sprite(const Engine *engine, double number, PropertyVisitor *visit,
                            void *context);

typedef struct {
  size_t draw_calls; /* of the last picture */
  size_t sprites;
  size_t memory; /* bytes of program data */
} EngineCounts;

EngineCounts engine_counts(const Engine *engine);
