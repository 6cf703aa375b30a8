/* Starting the program, taking in its edits, and making its frames. */
#include "engine/display.h"
#include "runner/runner.h"

enum {
  MOST_PRINTED_BYTES = 64 << 10,                 /* between two statuses; earlier text is dropped */
  MOST_FRAMES_REPLAYED = 60 * FRAMES_PER_SECOND, /* to bring a paused preview back after an edit */
};

void
run_changed(Runner *runner)
{
  runner->run.is_picture_stale = true;
  /* Until its first frame is over, a run has nothing to show. */
  runner->must_report |= runner->run.has_picture;
}

/* Editions */

static bool
is_in_use(const Runner *runner, const Program *program)
{
  const Engine *engine = runner->run.engine;
  return engine && (engine_program(engine) == program ||
                    (engine_error(engine) && engine_error(engine)->program == program));
}

static void
drop_unused_editions(Runner *runner)
{
  size_t kept = 0;

  EACH_ITEM (Edition, edition, &runner->editions)
    if (is_in_use(runner, edition->program))
      runner->editions.items[kept++] = *edition;
    else
      program_unref(edition->program);
  runner->editions.count = kept;
}

Program *
run_load(Runner *runner, GVariant *body)
{
  Edition edition = {remote_files_load_program(runner->files, body)};

  g_variant_get_child(body, 0, "u", &edition.serial);
  drop_unused_editions(runner);
  ARRAY_PUSH(&runner->editions, edition);
  /* The window found none, so a file has changed since, and another edition will follow. */
  return program_has_errors(edition.program) ? NULL : edition.program;
}

uint32_t
run_serial_of(const Runner *runner, const Program *program)
{
  EACH_ITEM (const Edition, edition, &runner->editions)
    if (edition->program == program)
      return edition->serial;
  return 0;
}

/* Starting and stopping */

static void
take_print(void *context, const char *text, size_t size)
{
  GString *printed = ((Runner *)context)->printed;

  g_string_append_len(printed, text, (gssize)size);
  if (printed->len > 2 * MOST_PRINTED_BYTES)
    g_string_erase(printed, 0, (gssize)printed->len - MOST_PRINTED_BYTES);
}

static void
end(Runner *runner)
{
  Run *run = &runner->run;

  g_clear_pointer(&run->traced, program_unref);
  g_clear_pointer(&run->history, game_history_free);
  g_clear_pointer(&run->engine, engine_free);
  g_clear_pointer(&run->last_seen, g_hash_table_unref);
  g_clear_pointer(&run->overrides, g_variant_unref);
  g_free(run->solo);
  recording_free(&run->replay);
  *run = (Run){0};
  sound_stop(runner->sound);
  listening_stop(runner);
  g_string_truncate(runner->printed, 0);
  runner->must_report = false;
}

/* A preview that loops a moment of a game gets there with that game's input, seed and saves. */
static void
follow_moment(Runner *runner, GVariant *moment, EngineOptions *options)
{
  Run *run = &runner->run;
  g_autoptr(GVariant) text = NULL, saves = NULL;
  unsigned line = 0;

  g_variant_get(moment, "(@aym@aytt)", &text, &saves, &run->moment.first, &run->moment.last);
  recording_parse(&run->replay, g_variant_get_data(text), g_variant_get_size(text), &line, NULL);
  options->replay = &run->replay;
  options->seed = run->replay.seed;
  options->saves = remote_saves_open_fixed(&runner->saves, saves);
}

static void
begin(Runner *runner, Program *program, StartFlags flags, double seed, uint64_t frames)
{
  Run *run = &runner->run;
  bool is_game = flags & START_GAME;
  g_autoptr(GVariant) moment = is_game ? NULL : settings_get_maybe(runner, SETTING_MOMENT);

  end(runner);
  *run = (Run){.mixer = flags & START_WITH_SOUND ? sound_start(runner->sound) : NULL,
               .flags = flags,
               .seed = seed,
               .last_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  EngineOptions options = {.files = remote_files(runner->files),
                           .graphics = runner->graphics,
                           .seed = seed,
                           .blind = !runner->has_gl,
                           .live = true,
                           .mixer = run->mixer,
                           .print = take_print,
                           .context = runner};
  if (moment)
    follow_moment(runner, moment, &options);
  else
    options.saves = remote_saves_open(&runner->saves, &runner->link, is_game);
  run->engine = run->loop.engine = engine_new(program, &options);
  engine_set_display(run->engine, (EngineDisplay){.fills = true});
  if (is_game || moment)
    run->history = game_history_new(run->engine, LIMIT_HISTORY_BYTES);
  if (flags & START_STEPPING)
    vm_set_step(engine_vm(run->engine), STEP_INTO);
  frame_loop_set_paused(&run->loop, flags & START_PAUSED);
  run->loop.frames_owed = moment ? run->moment.last : CLAMP(frames, 1, MOST_FRAMES_REPLAYED);
  settings_apply(runner, true);
  runner->reported_at = g_get_monotonic_time();
  link_send(&runner->link, EVENT_STARTED, NULL);
}

/* A preview that is paused comes back to the same frame. */
static void
restart_preview(Runner *runner, Program *program)
{
  const Run *run = &runner->run;
  bool is_paused = run->engine && run->loop.is_paused;

  begin(runner, program, is_paused ? START_PAUSED : 0, run->seed,
        is_paused ? engine_frames(run->engine) + run->loop.frames_owed : 1);
}

void
run_start(Runner *runner, GVariant *body)
{
  g_autoptr(GVariant) text = NULL;
  guint32 flags = 0;
  double seed = 0;
  guint64 frames = 0;

  link_send(&runner->link, EVENT_TAKEN, NULL);
  g_variant_get(body, "(@" TYPE_PROGRAM "udt)", &text, &flags, &seed, &frames);
  Program *program = run_load(runner, text);
  if (program)
    begin(runner, program, flags, seed, frames);
  else
    run_changed(runner);
}

void
run_stop(Runner *runner, GVariant *body)
{
  end(runner);
  drop_unused_editions(runner);
  ARRAY_FREE(&runner->editions);
  settings_clear(runner);
  remote_saves_clear(&runner->saves);
  remote_files_forget(runner->files, NULL);
  runner->awaits_acknowledgement = false;
  link_send(&runner->link, EVENT_STOPPED, NULL);
}

/* Edits */

static bool
have_same_text(const Program *a, const Program *b)
{
  bool is_same = a->sources.count == b->sources.count;

  for (size_t i = 0; is_same && i < a->sources.count; i++)
    is_same = g_str_equal(a->sources.items[i]->text, b->sources.items[i]->text);
  return is_same;
}

static void
swap_game(Runner *runner, Program *program)
{
  Run *run = &runner->run;
  const Program *before = engine_program(run->engine);
  bool had_failed = engine_state(run->engine) == ENGINE_FAILED;
  bool is_new_code = program->code_hash != before->code_hash;
  Problem why = {0};

  /* Opening a tab sends the program too, and that is no reason to try a failed frame again. */
  SwapOutcome outcome = run->has_changed_files || !have_same_text(before, program)
                            ? game_history_swap(run->history, program, runner->has_gl, &why)
                            : engine_swap(run->engine, program, &why);
  SwapNews news = outcome == SWAP_REFUSED                 ? NEWS_REFUSED
                  : outcome == SWAP_PARTLY && is_new_code ? NEWS_PARTLY
                                                          : NEWS_SWAPPED;
  run->has_changed_files = false;
  link_send(&runner->link, EVENT_SWAPPED,
            g_variant_new("(u@s)", news, variant_of_text(why.message)));
  /* It was the error that paused it, and most likely that of a line that was half typed. */
  if (had_failed && engine_state(run->engine) != ENGINE_FAILED)
    run_set_paused(runner, false);
}

/* Gives whether the preview need not start over. */
static bool
swap_preview(Runner *runner, Program *program)
{
  const Run *run = &runner->run;
  Problem why;

  if (run->history && game_history_loop(run->history))
    return game_history_swap(run->history, program, runner->has_gl, &why) == SWAP_DONE;
  return run->engine && engine_state(run->engine) != ENGINE_FAILED &&
         program->code_hash == engine_program(run->engine)->code_hash &&
         engine_swap(run->engine, program, &why) == SWAP_DONE;
}

void
run_swap(Runner *runner, GVariant *body)
{
  link_send(&runner->link, EVENT_TAKEN, NULL);
  Program *program = run_load(runner, body);

  if (program && runner->run.flags & START_GAME)
    swap_game(runner, program);
  else if (program && !swap_preview(runner, program))
    restart_preview(runner, program);
  if (runner->run.engine)
    settings_apply(runner, false);
  run_changed(runner);
}

void
run_forget(Runner *runner, GVariant *body)
{
  g_autoptr(GVariant) path = g_variant_get_maybe(body);
  remote_files_forget(runner->files, path ? g_variant_get_bytestring(path) : NULL);
  runner->run.has_changed_files = true;
}

void
run_reload(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;

  if (!engine_reload_file(run->engine, g_variant_get_bytestring(body)))
    return;
  /* What the preview has stamped on its canvases would stay as it was. */
  if (!(run->flags & START_GAME))
    restart_preview(runner, engine_program(run->engine));
  run_changed(runner);
}

/* Time */

void
run_set_paused(Runner *runner, bool is_paused)
{
  Run *run = &runner->run;
  /* A run that is on its way to its first picture gets there all the same. */
  uint64_t owed = run->has_picture ? 0 : run->loop.frames_owed;

  frame_loop_set_paused(&run->loop, is_paused);
  run->loop.frames_owed = MAX(run->loop.frames_owed, owed);
  run->resumes = false;
  if (is_paused && run->mixer)
    mixer_hush(run->mixer);
  runner->must_report |= run->has_picture;
}

void
run_pause(Runner *runner, GVariant *body)
{
  run_set_paused(runner, g_variant_get_boolean(body));
}

void
run_tick(Runner *runner, GVariant *body)
{
  runner->run.has_tick = true;
}

void
run_step_frame(Runner *runner, GVariant *body)
{
  runner->run.loop.frames_owed++;
}

void
run_input(Runner *runner, GVariant *body)
{
  InputEvent event;

  g_variant_store(body, &event);
  engine_input(runner->run.engine, event);
}

static bool
is_making_frames(const Run *run)
{
  return (run->loop.frames_owed > 0 || run->loop.frames_due > 0) && !frame_loop_is_over(&run->loop);
}

bool
run_has_work(const Runner *runner)
{
  const Run *run = &runner->run;
  return run->engine && (run->has_tick || is_making_frames(run));
}

static bool
is_catching_up(const Run *run)
{
  return run->history && game_history_is_catching_up(run->history);
}

static void
finish_frames(Runner *runner)
{
  Run *run = &runner->run;
  EngineState state = engine_state(run->engine);

  run->is_picture_stale |= !run->has_picture;
  run->has_picture = runner->must_report = true;
  if (state == ENGINE_AT_BREAK || (state == ENGINE_FAILED && run->flags & START_GAME))
    run_set_paused(runner, true);
  else if (run->resumes)
    run_set_paused(runner, false);
}

void
run_advance(Runner *runner)
{
  Run *run = &runner->run;
  gint64 now = g_get_monotonic_time();
  bool was_catching_up = is_catching_up(run) && !run->loop.is_paused;

  if (!is_making_frames(run))
    run->has_tick = false;
  if (was_catching_up)
    run->loop.frames_owed = UINT32_MAX;
  LoopAction action = frame_loop_advance(&run->loop, (double)now / G_USEC_PER_SEC);
  run->script_time += g_get_monotonic_time() - now;
  if (action != LOOP_STOPPED && action != LOOP_SLEEP)
    run->breaks += engine_state(run->engine) == ENGINE_AT_BREAK;
  if (was_catching_up && !is_catching_up(run)) {
    run->loop.frames_owed = 0;
    run->is_picture_stale = true;
    run_set_paused(runner, run->pauses_after_replay);
  }

  if (action == LOOP_DRAW)
    picture_draw_unseen(runner);
  if (action == LOOP_PRESENT)
    run->is_picture_stale = run->has_picture = runner->must_report = true;
  if (!is_making_frames(run))
    finish_frames(runner);
}
