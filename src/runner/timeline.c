/* Going back in a game, looping a stretch of it, and playing it again under new code. */
#include "base/i18n.h"
#include "runner/runner.h"

static void
conclude(Runner *runner, bool is_fine, const char *format, const Problem *problem)
{
  if (!is_fine) {
    g_autofree char *message = g_strdup_printf(format, problem->message);
    link_send(&runner->link, EVENT_REFUSED, variant_of_text(message));
  }
  run_changed(runner);
}

static void
conclude_move(Runner *runner, bool is_fine, const Problem *problem)
{
  conclude(runner, is_fine, _("The game cannot go there: %s"), problem);
}

static void
drop_ghosts(Run *run)
{
  if (run->traced)
    game_history_show_ghosts(run->history, NULL);
  g_clear_pointer(&run->traced, program_unref);
  run->ghost_count = 0;
}

/* After an edit, the paused frame too becomes what the new code makes of it. */
static void
update_ghosts(Runner *runner)
{
  Run *run = &runner->run;
  bool are_wanted = game_history_loop(run->history) && run->loop.is_paused &&
                    engine_state(run->engine) != ENGINE_AT_BREAK;

  if (run->traced == (are_wanted ? engine_program(run->engine) : NULL))
    return;
  if (are_wanted && run->traced)
    game_history_seek(run->history, engine_frames(run->engine), runner->has_gl, NULL);
  drop_ghosts(run);
  run->is_picture_stale = true;
  if (!are_wanted)
    return;
  run->traced = program_ref(engine_program(run->engine));
  run->ghost_count = game_history_show_ghosts(run->history, run->has_ghost ? &run->ghost : NULL);
}

void
timeline_update(Runner *runner)
{
  Run *run = &runner->run;
  Problem problem;

  if (run->moment.first < run->moment.last &&
      (run->loop.frames_owed == 0 || frame_loop_is_over(&run->loop))) {
    if (!engine_error(run->engine))
      conclude_move(runner,
                    game_history_start_loop(run->history, run->moment, runner->has_gl, &problem),
                    &problem);
    run->moment = (Stretch){0};
  }
  update_ghosts(runner);
}

static void
seek(Runner *runner, uint64_t moment)
{
  const Run *run = &runner->run;
  Problem problem;

  run_set_paused(runner, true);
  if (run->history &&
      (moment != engine_frames(run->engine) || engine_state(run->engine) != ENGINE_BETWEEN_FRAMES))
    conclude_move(runner, game_history_seek(run->history, moment, runner->has_gl, &problem),
                  &problem);
}

void
timeline_seek(Runner *runner, GVariant *body)
{
  seek(runner, g_variant_get_uint64(body));
}

void
timeline_seek_by_one(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;
  EngineState state = engine_state(run->engine);
  uint64_t moment = engine_frames(run->engine);
  bool is_in_frame = state != ENGINE_BETWEEN_FRAMES && state != ENGINE_ENDED;

  if (!g_variant_get_boolean(body)) {
    seek(runner, moment - (moment > 0 && !is_in_frame));
  } else if (run->history && moment < game_history_reach(run->history).last &&
             !game_history_loop(run->history)) {
    seek(runner, moment + 1);
  } else {
    run_set_paused(runner, true);
    run->loop.frames_owed++;
  }
}

/* A paused game shows the end that is being moved. */
void
timeline_loop(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;
  gboolean is_wanted = FALSE;
  Stretch stretch = {0};
  Problem problem;

  if (!run->history)
    return;
  g_variant_get(body, "m(tt)", &is_wanted, &stretch.first, &stretch.last);
  const Stretch *before = game_history_loop(run->history);
  bool is_new = !before;
  bool shows_end = before && before->first == stretch.first && run->loop.is_paused;
  drop_ghosts(run);
  if (!is_wanted) {
    game_history_end_loop(run->history);
    run_set_paused(runner, true);
    run_changed(runner);
    return;
  }

  bool is_fine =
      game_history_start_loop(run->history, stretch, runner->has_gl, &problem) &&
      (!shows_end || game_history_seek(run->history, stretch.last, runner->has_gl, &problem));
  if (is_fine && is_new)
    run_set_paused(runner, false);
  conclude_move(runner, is_fine, &problem);
}

void
timeline_ghost(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;

  run->has_ghost = true;
  run->ghost = g_variant_get_double(body);
  drop_ghosts(run);
  run_set_paused(runner, true);
}

void
timeline_replay(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;
  Program *program = run_load(runner, body);
  Problem problem;

  if (!program || !run->history)
    return;
  run->pauses_after_replay = run->loop.is_paused && engine_state(run->engine) != ENGINE_FAILED;
  bool is_fine = game_history_restart(run->history, program, &problem);
  if (is_fine) {
    link_send(&runner->link, EVENT_SWAPPED, g_variant_new("(us)", NEWS_REPLAYED, ""));
    settings_apply(runner, false);
    run_set_paused(runner, false);
    run->has_tick = true;
  }
  conclude(runner, is_fine, _("The game cannot start again: %s"), &problem);
}

GVariant *
timeline_moment(Runner *runner, GVariant *body)
{
  const Run *run = &runner->run;
  Stretch stretch;
  Buffer text = {0};

  if (!run->history)
    return g_variant_new_maybe(G_VARIANT_TYPE(TYPE_MOMENT), NULL);
  g_variant_get(body, "(tt)", &stretch.first, &stretch.last);
  recording_write(game_history_recording(run->history), &text);
  GVariant *moment = g_variant_new("(@aym@aytt)", variant_of_bytes(text.data, text.size),
                                   runner->saves.first, stretch.first, stretch.last);
  buffer_free(&text);
  return g_variant_new_maybe(NULL, moment);
}
