/* The program's shaders as an engine uses them. Sprites and layers know shaders and parameters only
 * by name, so all of this can be made anew when the program is edited. */
#pragma once

#include "engine/extras.h"
#include "engine/live.h"
#include "lang/shader/shader.h"

enum { LIMIT_SHADER_PARAMETERS = LIMIT_SHADER_VALUES + LIMIT_SHADER_LISTS + LIMIT_SHADER_IMAGES };

/* The image that stands for the frame before. */
#define LAST_FRAME_NAME "last frame"

/* The values that one sprite or layer gives one shader. */
typedef struct {
  const Name *images[LIMIT_SHADER_IMAGES];
  ShadingInput inputs[LIMIT_SHADER_IMAGES];
  uint64_t driven[(LIMIT_SHADER_PARAMETERS + 63) / 64]; /* see shader_values_drive */
  ShaderNumbers numbers; /* it comes last, since only the slots in use are copied */
} ShaderValues;

/* Whether the program has set the shader's parameter of that place. */
static inline bool
shader_values_drive(const ShaderValues *values, size_t parameter)
{
  return values->driven[parameter / 64] >> parameter % 64 & 1;
}

typedef struct {
  const Shader *shader;
  const Name *name;
  const Name *parameter_names[LIMIT_SHADER_PARAMETERS];
  ShaderValues defaults;
  ShaderNumbers counted; /* the last values whose loop passes were within the limit */
  bool is_counted;
  ImageId image_files[LIMIT_SHADER_IMAGES]; /* the defaults that come with a GLSL file, or 0 */
  Material *material;                       /* NULL until it is needed */
  bool has_marked_canvas;

  bool is_shown; /* these two are as of the last survey */
  ShaderValues shown;
} ShaderSlot;

typedef struct {
  ARRAY(ShaderSlot) slots;
  Settings defaults, overrides; /* from --set, and from the inspector */
  ListSettings default_lists, list_overrides;
  uint64_t owners;          /* how many uses there have been; the only thing that rewinds */
  bool may_read_last_frame; /* so every frame is drawn, and kept for the next */
  bool has_kept_passes;     /* so every frame is drawn */
  uint64_t surveyed;        /* the engine's revision at the last survey */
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
bool shaders_check_canvases(const Engine *engine, const Program *program, Problem *why);
void shaders_forget_canvases(Engine *engine);

/* A slot for a shader of any program. */
ShaderSlot shaders_make_slot(Engine *engine, const Shader *shader);

/* NULL if the program has no such shader. */
ShaderSlot *shaders_find(const Engine *engine, const Name *name);

/* Likewise by its text, with a suggestion. */
ShaderSlot *shaders_find_text(const Engine *engine, const char *name, Problem *problem);

/* For a shader that is put on now. */
ShaderUse shaders_begin_use(Engine *engine, const ShaderSlot *slot);

/* What shaders see of this frame. */
Moment shaders_moment(const Engine *engine);

/* Stops the game with an error in a shader's text. */
void shaders_fail(Engine *engine, const Diagnostics *errors);

/* Gives one of the slot's parameters a program's value, on that sprite or layer. */
bool shaders_set_parameter(Engine *engine, const ShaderSlot *slot, const ShaderParameter *parameter,
                           Value value, Extras *extras, Problem *problem);

/* Refuses values that are each fine, but together too much for a shader of the chain. */
bool shaders_check_values(Engine *engine, const Extras *extras, Problem *problem);

/* Likewise for values that are about to be drawn with, by making the engine fail. */
bool shaders_enforce_loop_limit(Engine *engine, ShaderSlot *slot, const ShaderNumbers *numbers);

/* Gives the slot's defaults what --set has said. */
void shaders_apply_defaults(const Engine *engine, ShaderSlot *slot);

/* Says that the shader has no such parameter, with a suggestion. Gives false. */
bool shaders_refuse_parameter(const ShaderSlot *slot, const char *name, Problem *problem);

/* `extras` may be NULL. */
void shaders_fill_values(const Engine *engine, const ShaderSlot *slot, const Extras *extras,
                         ShaderValues *values);

/* The result points into `values`. It has no material if the shader is gone or cannot run. */
Shading shaders_shading(Engine *engine, ShaderUse use, const Extras *extras, ShaderValues *values);

/* After a picture could not be made: makes the engine fail if a shader is to blame. */
void shaders_report_refusal(Engine *engine, const Problem *problem);

/* The value that a top-level USE has now. */
Constant shaders_tunable(const Engine *engine, const Parameter *tunable);
