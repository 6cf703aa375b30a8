/* Frames are played again in a VM of the history's own, so the engine's keeps its breakpoints and
 * is only handed the outcome. */
#include "engine/rewind/history.h"

#include "engine/core.h"
#include "engine/data/data.h"
#include "engine/input/part.h"
#include "engine/remake.h"
#include "engine/rewind/ghosts.h"
#include "engine/rewind/keyframes.h"
#include "engine/shaders.h"
#include "engine/view.h"

/* Ghosts are made anew at each step of a slider's drag, so their busy frames get this many steps in
 * all. */
enum { GHOST_SPARE_STEPS = 100 };

struct GameHistory {
  Engine *engine;
  size_t budget;
  Recording log;
  Snapshot origin;
  Keyframes keyframes;
  uint64_t last;        /* the newest moment, unless the engine has gone past it */
  uint64_t catch_up_to; /* frames before this one are a restart's replay */
  Vm *spare;

  Stretch loop;
  Snapshot loop_start; /* empty while there is no loop */
};

/* What a replay in the spare VM sets aside. */
typedef struct {
  Snapshot world;
  Vm *vm;
  Program *program;
  EngineState state;
  EngineError error;
  FrameHook frame_hook;
  uint64_t steps, old_input_until;
  bool is_replaying;
} SetAside;

const Stretch *
game_history_loop(const GameHistory *history)
{
  return history->loop_start.scene ? &history->loop : NULL;
}

static void
keep_up(GameHistory *history)
{
  size_t taken = game_history_size(history) - history->keyframes.size;
  keyframes_keep_up(&history->keyframes, history->engine,
                    history->budget > taken ? history->budget - taken : 0);
}

static void
before_frame(void *context)
{
  GameHistory *history = context;
  Engine *engine = history->engine;
  if (game_history_loop(history) && engine_frames(engine) >= history->loop.last &&
      !snapshot_restore(&history->loop_start, engine, NULL))
    game_history_end_loop(history);
  if (game_history_loop(history))
    return;

  history->last = engine_frames(engine);
  engine->is_replaying = history->last < history->catch_up_to;
  keyframes_cut(&history->keyframes, history->last + 1);
  keep_up(history);
}

GameHistory *
game_history_new(Engine *engine, size_t budget)
{
  GameHistory *history = NEW(GameHistory);
  history->engine = engine;
  history->budget = budget;
  history->log = (Recording){.has_seed = true, .seed = engine->options.seed};
  snapshot_take(&history->origin, engine);
  feed_of(engine)->log = &history->log;
  engine->frame_hook = (FrameHook){before_frame, history};
  engine_note_edit(engine);
  return history;
}

void
game_history_free(GameHistory *history)
{
  Engine *engine = history->engine;
  game_history_end_loop(history);
  engine->frame_hook = (FrameHook){0};
  feed_of(engine)->log = NULL;
  feed_of(engine)->old_until = 0;
  engine->is_replaying = false;
  keyframes_free(&history->keyframes);
  snapshot_free(&history->origin);
  recording_free(&history->log);
  vm_free(history->spare);
  free(history);
}

Stretch
game_history_reach(const GameHistory *history)
{
  uint64_t now = engine_frames(history->engine), last = history->last > now ? history->last : now;
  const Keyframes *keyframes = &history->keyframes;
  return (Stretch){keyframes->list.count ? keyframes->list.items[0].snapshot.frames : last, last};
}

size_t
game_history_size(const GameHistory *history)
{
  return history->keyframes.size + history->log.events.capacity * sizeof(TimedEvent) +
         snapshot_size(&history->loop_start, NULL);
}

const Recording *
game_history_recording(const GameHistory *history)
{
  return &history->log;
}

static bool
refuse_size(const GameHistory *history, Problem *problem)
{
  return problem_set(problem, _("the game holds too much data to be rewound within %zu MiB"),
                     history->budget >> 20);
}

static void
begin_replay(GameHistory *history, Program *program, SetAside *aside)
{
  Engine *engine = history->engine;
  *aside = (SetAside){.vm = engine->vm,
                      .program = program_ref(engine->program),
                      .state = engine->state,
                      .error = engine->error,
                      .frame_hook = engine->frame_hook,
                      .steps = engine->steps,
                      .old_input_until = feed_of(engine)->old_until,
                      .is_replaying = engine->is_replaying};
  snapshot_take_world(&aside->world, engine);

  if (!history->spare || vm_program(history->spare) != program) {
    VmOptions options = engine_vm_options(engine);
    vm_free(history->spare);
    history->spare = vm_new(program, &options);
  }
  engine->vm = history->spare;
  engine->error = (EngineError){0};
  engine->frame_hook = (FrameHook){0};
  feed_of(engine)->old_until = UINT64_MAX;
  engine->is_replaying = true;
  sprites_of(engine)->notes_places = program == aside->program;
  engine_follow_program(engine);
}

/* With `stays`, the game stays as the replay has left it, if the engine's own VM can take that. */
static bool
end_replay(GameHistory *history, SetAside *aside, bool stays, Problem *problem)
{
  Engine *engine = history->engine;
  Buffer state = {0};
  stays = stays && (vm_save(engine->vm, &state) || refuse_size(history, problem));
  engine_forget_error(engine);
  engine->vm = aside->vm;
  engine->error = aside->error;
  engine->frame_hook = aside->frame_hook;
  engine->steps = aside->steps;
  feed_of(engine)->old_until = aside->old_input_until;
  engine->is_replaying = aside->is_replaying;
  sprites_of(engine)->notes_places = true;
  engine_follow_program(engine);

  Reader reader = reader_of(state.data, state.size);
  stays = stays && vm_restore(engine->vm, &reader, problem);
  if (stays) {
    engine_forget_error(engine);
    remake_edited(engine, NULL);
    data_follow_files(engine);
  } else {
    snapshot_restore_world(&aside->world, engine);
    engine->state = aside->state;
  }
  buffer_free(&state);
  program_unref(aside->program);
  snapshot_free(&aside->world);
  return stays;
}

/* The last frame is drawn too, since a snapshot may be taken before the host has shown it. */
static void
play_until(Engine *engine, uint64_t moment, bool has_gl)
{
  while (engine_frames(engine) < moment && engine_run_frame(engine) == ENGINE_BETWEEN_FRAMES)
    if (has_gl && engine_wants_drawing(engine))
      picture_unref(engine_screenshot(engine, view_of(engine)->drawn_zoom, NULL));
}

/* With no `keyframe`, it is the loop that is played, through the present code. */
static bool
replay(GameHistory *history, const Keyframe *keyframe, uint64_t moment, bool has_gl,
       Problem *problem)
{
  Engine *engine = history->engine;
  bool is_old_code = keyframe && keyframe->program->code_hash != engine->program->code_hash;
  Program *program = is_old_code ? keyframe->program : engine->program;
  SetAside aside;
  begin_replay(history, program, &aside);

  bool is_fine = keyframe ? snapshot_force(&keyframe->snapshot, engine, problem)
                          : snapshot_restore(&history->loop_start, engine, problem);
  for (size_t i = 0; keyframe && i < keyframe->tunables.count; i++)
    if (keyframe->tunables.items[i].kind != KINDS_STRING)
      vm_set_tunable(engine->vm, program->tunables.items[i], keyframe->tunables.items[i]);
  if (is_fine)
    play_until(engine, moment, has_gl);
  if (engine_error(engine))
    is_fine = problem_set(problem, "%s", engine_error(engine)->message);
  return end_replay(history, &aside, is_fine, problem);
}

static uint64_t
nearest_in(Stretch stretch, uint64_t moment)
{
  return moment < stretch.first ? stretch.first : moment > stretch.last ? stretch.last : moment;
}

bool
game_history_seek(GameHistory *history, uint64_t moment, bool has_gl, Problem *problem)
{
  Engine *engine = history->engine;
  if (game_history_loop(history))
    return replay(history, NULL, nearest_in(history->loop, moment), has_gl, problem);

  /* What the debugger has just changed could not be reached by playing. */
  history->last = game_history_reach(history).last;
  if (engine_frames(engine) == history->last && engine_state(engine) == ENGINE_BETWEEN_FRAMES &&
      history->keyframes.edits != engine->edits)
    keep_up(history);

  moment = nearest_in(game_history_reach(history), moment);
  const Keyframe *keyframe = keyframes_find(&history->keyframes, moment);
  if (!keyframe)
    return refuse_size(history, problem);
  if (!replay(history, keyframe, moment, has_gl, problem))
    return false;
  history->catch_up_to = feed_of(engine)->old_until = 0;
  engine->is_replaying = false;
  engine_note_edit(engine);
  return true;
}

SwapOutcome
game_history_swap(GameHistory *history, Program *program, bool has_gl, Problem *why)
{
  Engine *engine = history->engine;
  if (game_history_loop(history) &&
      (vm_error(engine->vm) || engine_state(engine) == ENGINE_ENDED)) {
    snapshot_restore(&history->loop_start, engine, NULL);
  } else if (vm_error(engine->vm)) {
    uint64_t failed = engine_frames(engine), catch_up_to = history->catch_up_to;
    if (game_history_seek(history, failed, has_gl, NULL)) {
      history->catch_up_to = catch_up_to;
      feed_of(engine)->old_until = catch_up_to > failed ? catch_up_to : failed + 1;
    }
  }
  return engine_swap(engine, program, why);
}

bool
game_history_restart(GameHistory *history, Program *program, Problem *problem)
{
  Engine *engine = history->engine;
  uint64_t moment = engine_frames(engine) + (engine_state(engine) == ENGINE_FAILED);
  moment = history->catch_up_to > moment ? history->catch_up_to : moment;
  game_history_end_loop(history);
  if (!snapshot_restore(&history->origin, engine, problem) ||
      engine_swap(engine, program, problem) == SWAP_REFUSED)
    return false;

  keyframes_cut(&history->keyframes, 0);
  shaders_forget_canvases(engine);
  engine_note_edit(engine);
  history->last = 0;
  history->catch_up_to = feed_of(engine)->old_until = moment;
  return true;
}

bool
game_history_is_catching_up(const GameHistory *history)
{
  EngineState state = engine_state(history->engine);
  return engine_frames(history->engine) < history->catch_up_to && state != ENGINE_ENDED &&
         state != ENGINE_FAILED;
}

bool
game_history_start_loop(GameHistory *history, Stretch stretch, bool has_gl, Problem *problem)
{
  Engine *engine = history->engine;
  game_history_end_loop(history);
  Stretch reach = game_history_reach(history);
  stretch = (Stretch){nearest_in(reach, stretch.first), nearest_in(reach, stretch.last)};
  if (stretch.first >= stretch.last)
    return problem_set(problem, _("a loop needs at least one frame that has been played"));
  if (!game_history_seek(history, stretch.first, has_gl, problem))
    return false;

  snapshot_take(&history->loop_start, engine);
  history->loop = stretch;
  feed_of(engine)->old_until = UINT64_MAX;
  engine->is_replaying = true;
  return true;
}

void
game_history_end_loop(GameHistory *history)
{
  if (!game_history_loop(history))
    return;
  Engine *engine = history->engine;
  snapshot_free(&history->loop_start);
  ghosts_clear(ghosts_of(engine));
  feed_of(engine)->old_until = 0;
  engine->is_replaying = false;
  engine_note_edit(engine);
}

size_t
game_history_show_ghosts(GameHistory *history, const double *sprite)
{
  Engine *engine = history->engine;
  ghosts_clear(ghosts_of(engine));
  if (!sprite || !game_history_loop(history))
    return 0;

  SetAside aside;
  uint64_t length = history->loop.last - history->loop.first;
  uint64_t spacing = (length + LIMIT_GHOSTS - 1) / LIMIT_GHOSTS;
  begin_replay(history, engine->program, &aside);
  sprites_of(engine)->notes_places = false;
  scene_set_blind(engine->scene, true);
  bool goes_on = snapshot_restore(&history->loop_start, engine, NULL);
  for (uint64_t made = 0, spare_steps = GHOST_SPARE_STEPS; goes_on && made < length;) {
    EngineState state = engine_step(engine);
    goes_on = state == ENGINE_BETWEEN_FRAMES || (state == ENGINE_BUSY && spare_steps-- > 0);
    const Sprite *found = sprites_find(sprites_of(engine), *sprite);
    if (state != ENGINE_BUSY && found && found->visible)
      ghosts_add(engine, found, made % spacing == 0);
    made += state != ENGINE_BUSY;
  }
  scene_set_blind(engine->scene, engine->options.blind);
  end_replay(history, &aside, false, NULL);
  return ghosts_of(engine)->copies.count;
}
