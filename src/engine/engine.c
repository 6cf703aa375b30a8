/* An engine's life, and its frames. */

#include "engine/core.h"

enum { STEP_BUDGET = 20000 };

static void
change_frame_loop(void *host)
{
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->change_loop)
      game_parts[id]->change_loop(engine_part(host, id));
}

VmOptions
engine_vm_options(Engine *engine)
{
  return (VmOptions){.host = engine,
                     .seed = engine->options.seed,
                     .print = engine_print,
                     .change_frame_loop = change_frame_loop};
}

Engine *
engine_new(Program *program, const EngineOptions *options)
{
  Engine *engine = NEW(Engine);
  engine->options = *options;
  if (!options->folder)
    engine->options.folder = "";
  engine->scene = scene_new();
  scene_set_blind(engine->scene, options->blind);
  for (PartId id = 0; id < PART_COUNT; id++) {
    engine->parts.of[id] = memory_zeroed(1, game_parts[id]->size);
    if (game_parts[id]->init)
      game_parts[id]->init(engine, engine_part(engine, id));
  }

  VmOptions settings = engine_vm_options(engine);
  engine->vm = vm_new(program, &settings);
  engine_follow_program(engine);
  return engine;
}

void
engine_free(Engine *engine)
{
  for (PartId id = PART_COUNT; id-- > 0;) {
    if (game_parts[id]->release)
      game_parts[id]->release(engine_part(engine, id));
    free(engine_part(engine, id));
  }
  engine_forget_error(engine);
  vm_free(engine->vm);
  scene_free(engine->scene);
  program_unref(engine->program);
  free(engine);
}

void
engine_follow_program(Engine *engine)
{
  Program *before = engine->program;
  engine->program = program_ref(vm_program(engine->vm));
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->follow_program)
      game_parts[id]->follow_program(engine, engine_part(engine, id));
  engine->revision++;
  if (before)
    program_unref(before);
}

void
engine_set_mixer(Engine *engine, struct Mixer *mixer)
{
  engine->options.mixer = mixer;
}

static void
begin_frame(Engine *engine)
{
  if (engine->frame_hook.before_frame)
    engine->frame_hook.before_frame(engine->frame_hook.context);
  engine->clock.frame = engine->clock.frames_ended;
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->begin_frame)
      game_parts[id]->begin_frame(engine, engine_part(engine, id));
}

static void
end_frame(Engine *engine)
{
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->end_frame)
      game_parts[id]->end_frame(engine, engine_part(engine, id));
  engine->clock.frames_ended++;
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
  engine->clock.is_over = status == VM_FINISHED;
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
