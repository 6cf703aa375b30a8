/* The program's shaders as an engine uses them. Sprites and layers know shaders and parameters only
 * by name, so all of this can be made anew when the program is edited. */
#pragma once

#include "engine/extras.h"
#include "engine/live.h"
#include "lang/shader/shader.h"

/* The values that one sprite or layer gives one shader. */
typedef struct {
  ShaderNumbers numbers;
  const Name *images[LIMIT_SHADER_IMAGES];
  ShadingInput inputs[LIMIT_SHADER_IMAGES];
  uint64_t driven; /* a bit for each parameter that the program has set */
} Pass;

typedef struct {
  const Shader *shader;
  const Name *name;
  const Name *parameter_names[LIMIT_SHADER_NUMBERS + LIMIT_SHADER_IMAGES];
  Pass defaults;
  Material *material; /* NULL until it is needed */
  uint64_t shape;
  bool is_proven, is_on_trial; /* whether the driver has drawn with it, or is about to */
  bool has_marked_canvas;

  bool is_shown; /* these two are as of the last survey */
  Pass shown;
} ShaderSlot;

typedef struct {
  ARRAY(ShaderSlot) slots;
  Settings defaults, overrides; /* from --set, and from the inspector */
  bool may_read_last_frame;
  uint64_t surveyed; /* the engine's revision at the last survey */
  ShaderGuard guard;
  const ShaderSlot *opened; /* the one whose inside is shown, or NULL */
  ShaderOptions inside;
} Shaders;

extern const Topic shader_files_topic;
extern const GamePart shaders_part;

static inline Shaders *
shaders_of(const Engine *engine)
{
  return engine_part(engine, PART_SHADERS);
}

/* Makes the slots for the engine's program, and gives the VM its tunables. */
void shaders_follow_program(Engine *engine);

/* Whether what shaders have drawn on canvases is what those of the edited `program` would draw. */
bool shaders_keep_canvases_true(const Engine *engine, const Program *program, Problem *why);
void shaders_forget_canvases(Engine *engine);

/* A slot for a shader of any program. */
ShaderSlot shaders_make_slot(Engine *engine, const Shader *shader);

/* NULL if the program has no such shader. */
ShaderSlot *shaders_find(const Engine *engine, const Name *name);

/* Likewise by its text, with a suggestion. */
ShaderSlot *shaders_find_text(const Engine *engine, const char *name, Problem *problem);

/* Makes a Setting for one of the slot's parameters out of a program's value. */
bool shaders_make_setting(Engine *engine, const ShaderSlot *slot, const ShaderParameter *parameter,
                          Value value, Setting *setting, Problem *problem);
bool shaders_refuse_parameter(const ShaderSlot *slot, const char *name, Problem *problem);

/* `extras` may be NULL. */
void shaders_fill_pass(const Engine *engine, const ShaderSlot *slot, const Extras *extras,
                       Pass *pass);

/* The result points into `pass`. It has no material if the shader is held back. */
Shading shaders_shading(Engine *engine, ShaderSlot *slot, const Extras *extras, Pass *pass);

/* After a picture has been made: tells the guard, or makes the engine fail if `is_refused`. */
void shaders_conclude(Engine *engine, bool is_refused, const Problem *problem);

/* The value that a top-level USE has now. */
Constant shaders_tunable(const Engine *engine, const Parameter *tunable);
