/* An engine's life, and its frames. */
#include <math.h>
#include <string.h>

#include "engine/state.h"
#include "engine/world/behaviors.h"

enum { STEP_BUDGET = 20000 };

static void
print(void *host, const char *text, size_t size)
{
  const Engine *engine = host;
  if (engine->options.print && !engine->is_replaying)
    engine->options.print(engine->options.context, text, size);
}

static void
enter_frame_loop(void *host)
{
  Engine *engine = host;
  input_forget_read(&engine->world.input);
}

VmOptions
engine_vm_options(Engine *engine)
{
  return (VmOptions){.host = engine,
                     .seed = engine->options.seed,
                     .print = print,
                     .enter_frame_loop = enter_frame_loop};
}

Engine *
engine_new(Program *program, const EngineOptions *options)
{
  Engine *engine = NEW(Engine);
  engine->options = *options;
  if (!options->folder)
    engine->options.folder = "";
  engine->world.width = 320;
  engine->world.height = 240;
  engine->notes_places = options->live;
  engine->drawn_zoom = 1;
  engine->scene = scene_new();
  scene_set_blind(engine->scene, options->blind);
  assets_init(&engine->assets);
  layers_init(engine->layers);

  engine->feed = (Feed){.replay = options->replay, .log = options->recording};
  if (options->recording) {
    options->recording->has_seed = true;
    options->recording->seed = options->seed;
  }

  VmOptions settings = engine_vm_options(engine);
  engine->vm = vm_new(program, &settings);
  engine_follow_program(engine);
  return engine;
}

void
engine_free(Engine *engine)
{
  EACH_ITEM (Part, part, &engine->parts) {
    if (part->kind->release)
      part->kind->release(part->state);
    free(part->state);
    buffer_free(&part->pristine);
  }
  ARRAY_FREE(&engine->parts);
  ghosts_clear(&engine->ghosts);
  engine_forget_error(engine);
  engine_drop_solo(engine);
  vm_free(engine->vm);
  feed_free(&engine->feed);
  grid_free(&engine->grid);
  sprites_free(&engine->sprites);
  layers_free(engine->layers);
  shaders_free(&engine->shaders);
  scene_free(engine->scene);
  assets_free(&engine->assets);
  program_unref(engine->program);
  free(engine);
}

void
engine_follow_program(Engine *engine)
{
  Program *before = engine->program;
  engine->program = program_ref(vm_program(engine->vm));
  shaders_follow_program(engine);
  engine->revision++;
  if (before)
    program_unref(before);
}

void
engine_forget_error(Engine *engine)
{
  if (engine->error.program)
    program_unref(engine->error.program);
  free((char *)engine->error.message);
  free((char *)engine->error.report);
  engine->error = (EngineError){0};
}

void
engine_fail(Engine *engine, Program *program, Span span, const char *message, const char *report)
{
  engine_forget_error(engine);
  engine->error = (EngineError){program_ref(program), span, memory_copy_text(message),
                                memory_copy_text(report)};
}

void
engine_take_vm_error(Engine *engine)
{
  const Diagnostic *diagnostic = &vm_error(engine->vm)->diagnostic;
  Buffer report = {0};
  vm_print_error(engine->vm, engine->options.folder, &report);
  engine_fail(engine, vm_program(engine->vm), diagnostic->span, diagnostic->message,
              buffer_text(&report));
  buffer_free(&report);
}

void
engine_set_mixer(Engine *engine, struct Mixer *mixer)
{
  engine->options.mixer = mixer;
}

void
engine_input(Engine *engine, InputEvent event)
{
  feed_add(&engine->feed, event);
}

static void
begin_frame(Engine *engine)
{
  World *world = &engine->world;
  if (engine->frame_hook.before_frame)
    engine->frame_hook.before_frame(engine->frame_hook.context);
  world->frame = world->frames_ended;
  world->is_paused = false;
  if (world->frame < engine->old_input_until)
    feed_old_frame(&engine->feed, &world->input, world->frame);
  else
    feed_new_frame(&engine->feed, &world->input, world->frame);
  behaviors_advance(engine);
}

static void
end_frame(Engine *engine)
{
  for (size_t i = 0; i < engine->parts.count; i++) {
    Part part = engine->parts.items[i];
    if (part.kind->end_frame)
      part.kind->end_frame(engine, part.state);
  }
  engine->world.frames_ended++;
}

EngineState
engine_step(Engine *engine)
{
  EngineState state = engine_state(engine);
  if (state == ENGINE_ENDED || state == ENGINE_FAILED)
    return state;
  if (state == ENGINE_BETWEEN_FRAMES)
    begin_frame(engine);

  engine->revision++;
  engine->steps++;
  VmStatus status = vm_run(engine->vm, STEP_BUDGET);
  engine->state = status == VM_PAUSED    ? ENGINE_BUSY
                  : status == VM_STOPPED ? ENGINE_AT_BREAK
                                         : ENGINE_BETWEEN_FRAMES;
  engine->world.is_over = status == VM_FINISHED;
  if (status == VM_FAILED)
    engine_take_vm_error(engine);
  else if (engine->state == ENGINE_BETWEEN_FRAMES)
    end_frame(engine);
  return engine_state(engine);
}

EngineState
engine_run_frame(Engine *engine)
{
  EngineState state;
  do
    state = engine_step(engine);
  while (state == ENGINE_BUSY);
  return state;
}

EngineState
engine_state(const Engine *engine)
{
  if (engine->error.program)
    return ENGINE_FAILED;
  return engine->world.is_over ? ENGINE_ENDED : engine->state;
}

uint64_t
engine_frames(const Engine *engine)
{
  return engine->world.frames_ended;
}

const EngineError *
engine_error(const Engine *engine)
{
  return engine->error.program ? &engine->error : NULL;
}

bool
engine_waits_for_input(const Engine *engine)
{
  return engine->world.is_paused && engine->world.frames_ended >= engine->old_input_until &&
         !feed_has_more(&engine->feed, engine->world.frames_ended);
}

Engine *
engine_of(const NativeCall *call)
{
  return call->host;
}

void *
engine_part(Engine *engine, const GamePart *part)
{
  EACH_ITEM (Part, known, &engine->parts)
    if (known->kind == part)
      return known->state;

  Part made = {.kind = part, .state = memory_zeroed(1, part->size)};
  if (part->save)
    part->save(made.state, &made.pristine);
  ARRAY_PUSH(&engine->parts, made);
  return made.state;
}

const EngineOptions *
engine_options(const Engine *engine)
{
  return &engine->options;
}

uint64_t
engine_frame_number(const Engine *engine)
{
  return engine->world.frame;
}

bool
engine_is_replaying(const Engine *engine)
{
  return engine->is_replaying;
}

void
engine_warn(Engine *engine, const char *format, ...)
{
  Buffer line = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&line, format, arguments);
  va_end(arguments);
  buffer_add_char(&line, '\n');
  print(engine, line.data, line.size);
  buffer_free(&line);
}

Scene *
engine_scene(const Engine *engine)
{
  return engine->scene;
}

Color
color_of(Value value)
{
  return (Color){value.parts[0], value.parts[1], value.parts[2],
                 value.kind == KINDS_QUAD ? value.parts[3] : 1};
}

int
whole_within(double number, int least, int most)
{
  return number >= most ? most : number > least ? (int)floor(number) : least;
}

bool
refuse_name(const Suggestion *near, const char *plain, const char *suggesting, Problem *problem)
{
  if (near->best)
    return problem_set(problem, suggesting, near->written, near->best);
  return problem_set(problem, plain, near->written);
}
