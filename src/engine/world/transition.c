#include "engine/world/transition.h"

#include "engine/world/assign.h"

enum { USUAL_FRAMES = 30 };

typedef struct {
  double frames;
  Layer holder; /* only its extras count, so that it takes parameters as the screen does */
} Transition;

static Transition *
transition_of(const Engine *engine)
{
  return engine_part(engine, PART_TRANSITION);
}

static double
frames_gone(const Engine *engine, const Extras *extras)
{
  return (double)(engine_frame_number(engine) - extras->chain[0].began);
}

const Extras *
transition_extras(const Engine *engine)
{
  const Transition *transition = transition_of(engine);
  const Extras *extras = transition->holder.extras;
  return extras && frames_gone(engine, extras) < transition->frames ? extras : NULL;
}

void
transition_compose(Engine *engine, Composition *composition, ShaderValues *values)
{
  const Extras *extras = transition_extras(engine);
  Shading shading =
      extras ? shaders_shading(engine, extras->chain[0], extras, values) : (Shading){0};
  if (!shading.material)
    return;
  composition->kept_frame = shading.owner;
  composition->screen.shadings[composition->screen.count++] = shading;

  const Shader *shader = shaders_find(engine, extras->chain[0].shader)->shader;
  const ShaderParameter *before = shader_find_parameter(shader, "before");
  const ShaderParameter *progress = shader_find_parameter(shader, "progress");
  double share = frames_gone(engine, extras) / transition_of(engine)->frames;
  if (before && before->parameter->use == USE_IMAGE)
    values->inputs[before->index] = (ShadingInput){INPUT_KEPT_FRAME};
  if (progress)
    shader_set_parameter(progress, &share, 1, &values->numbers, NULL);
}

static bool
start_transition(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Transition *transition = transition_of(engine);
  Problem problem;
  const ShaderSlot *slot = shaders_find_text(engine, native_text(call, 0), &problem);
  if (!slot)
    return native_fail_argument(call, 0, "%s", problem.message);

  ShaderUse use = shaders_begin_use(engine, slot);
  extras_free(transition->holder.extras);
  *transition = (Transition){native_number_or(call, 1, USUAL_FRAMES)};
  extras_set_chain(extras_need(&transition->holder.extras), &use, 1);
  return target_take(call, (Target){.layer = &transition->holder});
}

static bool
find_transition(Node *node, void *is_found)
{
  *(bool *)is_found |= node->kind == NODE_CALL && node->symbol && node->symbol->builtin &&
                       node->symbol->builtin->call == start_transition;
  return !*(bool *)is_found;
}

/* By the time of a TRANSITION, the frame before it must have been kept. */
static void
follow_program(Engine *engine, void *state)
{
  const Program *program = engine_program(engine);
  if (program->shaders.count)
    node_walk(program->statements, find_transition, &shaders_of(engine)->may_read_last_frame);
}

static void
release(void *state)
{
  extras_free(((Transition *)state)->holder.extras);
}

static void
save(const void *state, Buffer *out)
{
  const Transition *transition = state;
  buffer_add(out, &transition->frames, sizeof transition->frames);
  extras_save(transition->holder.extras, out);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Transition *transition = state;
  release(transition);
  restore_bytes(&transition->frames, sizeof transition->frames, in);
  transition->holder.extras = extras_restore(in);
}

static bool
is_moving(const Engine *engine, const void *state)
{
  return transition_extras(engine);
}

const GamePart transition_part = {
    .size = sizeof(Transition),
    .release = release,
    .save = save,
    .restore = restore,
    .follow_program = follow_program,
    .is_moving = is_moving,
};

static const Property *const transition_properties[] = {&properties[PROPERTY_SHADER_PARAMS], NULL};

static const Builtin builtins[] = {
    {"TRANSITION", GAME_COMMAND,
     .arguments = {{"shader", KINDS_STRING, ROLE_SHADER},
                   {"frames", KINDS_NUMBER, .optional = true}},
     .properties = transition_properties, .call = start_transition,
     .help = N_(
         "Keeps the frame last shown, and runs a shader over the screen for 30 frames unless it is given, while the program goes on. The shader’s image “before” is the kept frame, and its number “progress” goes from 0 toward 1."),
     .example = "SHADER \"fade\"\n    USE IMAGE before\n    USE NUMBER progress\n"
                "    WHEN DRAWING\n        SET COLOR = MIX(TEXTURE(before, UV), IMAGE, progress)\n"
                "    END WHEN\nEND SHADER\n\n"
                "CLS #C03020\nWAIT 30\nTRANSITION \"fade\", 60\nCLS #2040C0\nWAIT 60\n"},
};

const Topic transition_topic = {N_("Changes of scene"), builtins, COUNT_OF(builtins)};
