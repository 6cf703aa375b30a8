/* When the preview and the game start, stop and take in an edit. Only one of them runs at a time,
 * and it hands its runner to the other, so that F5 decodes and compiles nothing. */
#include "project/identity.h"
#include "protocol/values.h"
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

SheenRun *
sheen_session_get_shown_run(SheenSession *self)
{
  return self->is_playing ? self->game : self->preview;
}

const RunReport *
sheen_session_get_report(SheenSession *self)
{
  return sheen_run_get_report(sheen_session_get_shown_run(self));
}

void
sheen_follow_runs(SheenSession *self, GCallback handler, gpointer object, const char *signal)
{
  g_signal_connect_object(self->preview, signal, handler, object, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->game, signal, handler, object, G_CONNECT_SWAPPED);
}

/* Settings */

void
sheen_session_set_for_runs(SheenSession *self, MessageKind setting, GVariant *body)
{
  g_autoptr(GVariant) held = g_variant_ref_sink(body);

  sheen_run_set(self->preview, setting, held);
  sheen_run_set(self->game, setting, held);
}

static void
add_override(gpointer key, gpointer override, gpointer all)
{
  g_variant_builder_add_value(all, override);
}

void
sheen_session_override(SheenSession *self, const char *shader, const char *name,
                       const Constant *values, size_t count)
{
  g_autofree char *key = g_strjoin("\n", name, shader, NULL);
  GVariantBuilder all;

  if (count)
    g_hash_table_insert(self->overrides, g_steal_pointer(&key),
                        g_variant_ref_sink(g_variant_new("(ss@aad)", shader ? shader : "", name,
                                                         variant_of_constants(values, count))));
  else
    g_hash_table_remove(self->overrides, key);
  g_variant_builder_init(&all, message_type(SETTING_OVERRIDES));
  g_hash_table_foreach(self->overrides, add_override, &all);
  sheen_session_set_for_runs(self, SETTING_OVERRIDES, g_variant_builder_end(&all));
}

/* Starting and stopping */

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

static SaveStore *
open_saves(gpointer data, gboolean is_writable)
{
  SheenSession *self = data;
  return identity_open_saves(folder_directory(self->folder), self->main_path,
                             is_writable ? SAVES_WRITABLE : SAVES_READ_ONLY);
}

void
sheen_session_attach_runs(SheenSession *self)
{
  sheen_run_set_source(self->preview, folder_files(self->folder), open_saves, self);
  sheen_run_set_source(self->game, folder_files(self->folder), open_saves, self);
}

static void
on_crashed(SheenSession *self, const char *why)
{
  g_free(self->crash);
  self->crash = g_strdup(why);
}

/* After a crash, the preview waits for an edit: the same text might only crash again. */
static void
on_game_stopped(SheenSession *self)
{
  set_playing(self, FALSE);
}

void
sheen_session_make_runs(SheenSession *self)
{
  self->preview = sheen_run_new(SHEEN_RUN_PREVIEW);
  self->game = sheen_run_new(SHEEN_RUN_GAME);
  self->overrides =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
  sheen_follow_runs(self, G_CALLBACK(on_crashed), self, "crashed");
  g_signal_connect_swapped(self->game, "stopped", G_CALLBACK(on_game_stopped), self);
}

const char *
sheen_session_get_crash(SheenSession *self)
{
  return self->crash;
}

GVariant *
sheen_session_get_moment(SheenSession *self)
{
  return g_strcmp0(self->moment_path, self->main_path) == 0 ? self->moment : NULL;
}

static void
start_preview(SheenSession *self, gboolean keeps_frame)
{
  Program *program = sheen_session_get_good_program(self);
  const Program *shown = sheen_run_get_program(self->preview);
  const RunReport *report = sheen_run_get_report(self->preview);
  guint64 frames =
      keeps_frame && report && sheen_run_get_paused(self->preview) ? report->status.frames : 1;

  self->must_restart = FALSE;
  g_clear_pointer(&self->crash, g_free);
  /* Another program has other saves. */
  if (!program || (shown && !g_str_equal(shown->sources.items[0]->path, self->main_path)))
    sheen_run_stop(self->preview);
  sheen_run_set(self->preview, SETTING_MOMENT,
                g_variant_new_maybe(G_VARIANT_TYPE(TYPE_MOMENT), sheen_session_get_moment(self)));
  if (program)
    sheen_run_start(self->preview, program, frames);
}

void
sheen_session_restart_preview(SheenSession *self)
{
  if (self->is_playing)
    return;
  sheen_session_forget_file(self, NULL);
  start_preview(self, FALSE);
}

void
sheen_session_pin_moment(SheenSession *self, GVariant *moment)
{
  g_clear_pointer(&self->moment, g_variant_unref);
  g_free(self->moment_path);
  self->moment = moment ? g_variant_ref(moment) : NULL;
  self->moment_path = g_strdup(self->main_path);
  sheen_run_set_paused(self->preview, FALSE);
  if (self->is_playing)
    sheen_session_stop(self);
  else
    start_preview(self, FALSE);
}

gboolean
sheen_session_play(SheenSession *self)
{
  Program *program = sheen_session_get_program(self);

  if (program_has_errors(program) || (connections_get_gl_failure() && program->needs_window))
    return FALSE;
  g_clear_pointer(&self->crash, g_free);
  sheen_run_stop(self->preview);
  sheen_session_forget_file(self, NULL);
  set_playing(self, TRUE);
  sheen_run_start(self->game, program, 1);
  return TRUE;
}

void
sheen_session_stop_runs(SheenSession *self)
{
  sheen_run_stop(self->preview);
  sheen_run_stop(self->game);
}

void
sheen_session_stop(SheenSession *self)
{
  if (!self->is_playing)
    return;
  sheen_session_stop_runs(self);
  if (self->must_choose_main)
    sheen_session_invalidate(self);
  start_preview(self, FALSE);
}

/* Edits */

static gboolean
same_tunables(const Program *a, const Program *b)
{
  for (size_t i = 0; i < MIN(a->tunables.count, b->tunables.count); i++)
    if (!constant_equal(&a->tunables.items[i]->value, &b->tunables.items[i]->value))
      return FALSE;
  return TRUE;
}

static void
update_preview(SheenSession *self, Program *program)
{
  const Program *shown = sheen_run_get_program(self->preview);

  if (shown == program && !self->must_restart)
    return;
  if (!shown || !program || !g_str_equal(shown->sources.items[0]->path, self->main_path)) {
    start_preview(self, FALSE);
    return;
  }
  /* Set-up code may have read a tunable. But a game that began again at each step of a drag would
   * never show how the value feels, so that waits for the drag's end. A pinned moment stays as it
   * was reached, since under other values the same input would lead somewhere else. */
  self->must_restart |= !same_tunables(shown, program) && !sheen_session_get_moment(self);
  if (self->must_restart && (self->edit_depth == 0 || program->frame_loops.count == 0))
    start_preview(self, TRUE);
  else
    sheen_run_swap(self->preview, program);
}

void
sheen_session_update_runs(SheenSession *self)
{
  Program *program = sheen_session_get_good_program(self);
  const Program *played = sheen_run_get_program(self->game);
  const RunReport *report = sheen_run_get_report(self->game);

  if (!played)
    update_preview(self, program);
  else if (program != self->program || program == played)
    return;
  else if (report && report->status.state == RUN_ENDED && program->code_hash != played->code_hash)
    sheen_session_stop(self);
  else
    sheen_run_swap(self->game, program);
}

void
sheen_session_forget_file(SheenSession *self, const char *path)
{
  sheen_run_send(
      sheen_session_get_shown_run(self), COMMAND_FORGET,
      g_variant_new_maybe(G_VARIANT_TYPE_BYTESTRING, path ? g_variant_new_bytestring(path) : NULL));
}

void
sheen_session_reload_asset(SheenSession *self, const char *path)
{
  sheen_run_send(sheen_session_get_shown_run(self), COMMAND_RELOAD, g_variant_new_bytestring(path));
}
