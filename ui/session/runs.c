/* When the preview and the game start, stop and take in an edit. They share one Graphics, so that
 * F5 compiles nothing, and so only one of them has an engine at a time. */
#include "ui/session/private.h"

SheenRun *
sheen_session_get_preview(SheenSession *self)
{
  return self->preview;
}

SheenRun *
sheen_session_get_game(SheenSession *self)
{
  return self->game;
}

Graphics *
sheen_session_get_graphics(SheenSession *self)
{
  return self->graphics;
}

SheenRun *
sheen_session_get_shown_run(SheenSession *self)
{
  return self->is_playing ? self->game : self->preview;
}

void
sheen_follow_runs(SheenSession *self, GCallback handler, gpointer object, const char *signal)
{
  g_signal_connect_object(self->preview, signal, handler, object, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->game, signal, handler, object, G_CONNECT_SWAPPED);
}

gboolean
sheen_session_get_playing(SheenSession *self)
{
  return self->is_playing;
}

static void
set_playing(SheenSession *self, gboolean playing)
{
  if (self->is_playing == playing)
    return;
  self->is_playing = playing;
  g_object_notify(G_OBJECT(self), "playing");
}

static gboolean
can_show(const SheenSession *self, const Program *program)
{
  return !(self->holds & SHEEN_HOLD_NO_GL) || !program->needs_window;
}

static void
start_preview(SheenSession *self)
{
  Program *program = sheen_session_get_good_program(self);

  self->must_restart = FALSE;
  if (program && can_show(self, program) && !(self->holds & SHEEN_HOLD_CRASHED))
    sheen_run_start(self->preview, program, self->folder, self->graphics);
  else
    sheen_run_stop(self->preview);
}

void
sheen_session_restart_preview(SheenSession *self)
{
  if (self->is_playing)
    return;
  sheen_run_stop(self->preview);
  start_preview(self);
}

gboolean
sheen_session_play(SheenSession *self)
{
  Program *program = sheen_session_get_program(self);

  if (program_has_errors(program) || !can_show(self, program))
    return FALSE;
  sheen_run_stop(self->preview);
  set_playing(self, TRUE);
  sheen_run_start(self->game, program, self->folder, self->graphics);
  return TRUE;
}

void
sheen_session_stop_runs(SheenSession *self)
{
  sheen_run_stop(self->preview);
  sheen_run_stop(self->game);
  set_playing(self, FALSE);
}

void
sheen_session_stop(SheenSession *self)
{
  if (!self->is_playing)
    return;
  sheen_session_stop_runs(self);
  if (self->must_choose_main)
    sheen_session_invalidate(self);
  start_preview(self);
}

static gboolean
same_tunables(const Program *a, const Program *b)
{
  for (size_t i = 0; i < MIN(a->tunables.count, b->tunables.count); i++) {
    const Constant *first = &a->tunables.items[i]->value, *second = &b->tunables.items[i]->value;
    for (size_t part = 0; part < G_N_ELEMENTS(first->parts); part++)
      if (first->parts[part] != second->parts[part])
        return FALSE;
  }
  return TRUE;
}

static void
update_preview(SheenSession *self, Program *program)
{
  const Engine *engine = sheen_run_get_engine(self->preview);
  const Program *shown = engine ? engine_program(engine) : NULL;

  if (shown == program && !self->must_restart)
    return;
  if (!shown || !program || shown->code_hash != program->code_hash ||
      engine_state(engine) == ENGINE_FAILED) {
    start_preview(self);
    return;
  }
  /* Set-up code may have read a tunable. But a game that began again at each step of a drag would
   * never show how the value feels, so that waits for the drag's end. */
  self->must_restart |= !same_tunables(shown, program);
  if (self->must_restart && (self->edit_depth == 0 || program->frame_loops.count == 0))
    start_preview(self);
  else
    sheen_run_swap(self->preview, program);
}

void
sheen_session_update_runs(SheenSession *self)
{
  Program *program = sheen_session_get_good_program(self);
  const Engine *game = sheen_run_get_engine(self->game);

  if (!game)
    update_preview(self, program);
  else if (program != self->program || program == engine_program(game))
    return;
  else if (engine_state(game) == ENGINE_ENDED &&
           program->code_hash != engine_program(game)->code_hash)
    sheen_session_stop(self);
  else
    sheen_run_swap(self->game, program);
}

void
sheen_session_reload_asset(SheenSession *self, const char *path)
{
  SheenRun *run = sheen_session_get_shown_run(self);
  Engine *engine = sheen_run_get_engine(run);

  if (!engine || !engine_reload_file(engine, path))
    return;
  /* What the preview has stamped on its canvases would stay as it was. */
  if (run == self->preview)
    start_preview(self);
  else
    sheen_run_changed(run);
}

void
sheen_session_set_hold(SheenSession *self, SheenHold hold, gboolean held)
{
  SheenHold holds = held ? self->holds | hold : self->holds & ~hold;

  if (holds == self->holds)
    return;
  self->holds = holds;
  self->must_restart = TRUE;
  if (held)
    sheen_run_stop(self->preview);
  sheen_session_invalidate(self);
  g_signal_emit_by_name(self, "holds-changed");
}

SheenHold
sheen_session_get_holds(SheenSession *self)
{
  return self->holds;
}

void
sheen_session_release_gl(SheenSession *self)
{
  graphics_release_gl(self->graphics);
}
