/* Getting the newest program to a runner, and to another if that one is too busy to take it. */
#include "protocol/values.h"
#include "ui/run/pool.h"
#include "ui/run/private.h"

/* In milliseconds since the last edit. Less would end runners that are only compiling a shader. */
enum { PATIENCE = 200 };

static GVariant *
number_program(SheenRun *self)
{
  g_hash_table_insert(self->programs, GUINT_TO_POINTER(++self->last_serial),
                      program_ref(self->program));
  return variant_of_program(self->program, self->last_serial);
}

static GVariant *
describe_start(SheenRun *self)
{
  gboolean is_game = self->kind == SHEEN_RUN_GAME;
  StartFlags flags = (is_game ? START_GAME : 0) | (self->paused ? START_PAUSED : 0) |
                     (self->breaks_at_start ? START_STEPPING : 0);

  if (is_game && connection_open_speakers(self->connection))
    flags |= START_WITH_SOUND;
  if (is_game) {
    g_clear_pointer(&self->pads, pads_free);
    self->pads = pads_new();
  }
  return g_variant_new("(@" TYPE_PROGRAM "udt)", number_program(self), flags,
                       is_game ? (double)g_random_int() : 0.0, self->start_frames);
}

void
sheen_run_send_unsent(SheenRun *self)
{
  Unsent unsent = self->unsent;

  if (unsent == UNSENT_NOTHING)
    return;
  self->unsent = UNSENT_NOTHING;
  self->untaken++;
  self->program_sent_at =
      unsent == UNSENT_START
          ? connection_send(self->connection, COMMAND_START, describe_start(self))
          : connection_send(self->connection, COMMAND_SWAP, number_program(self));
  sheen_run_expect_change(self, self->program_sent_at);
}

static void
forget_runner(SheenRun *self)
{
  self->connection = NULL;
  self->untaken = self->ticks_unanswered = 0;
  self->program_sent_at = self->pause_sent_at = self->change_sent_at = 0;
  g_clear_handle_id(&self->watchdog, g_source_remove);
}

static void take_runner(SheenRun *self);

static void
on_lost(gpointer owner, const char *why)
{
  SheenRun *self = owner;

  forget_runner(self);
  if (why) {
    g_signal_emit_by_name(self, "crashed", why);
    sheen_run_stop(self);
  } else {
    take_runner(self);
  }
}

static void
take_runner(SheenRun *self)
{
  g_autoptr(GError) error = NULL;
  SaveStore *saves =
      self->open_saves ? self->open_saves(self->saves_data, self->kind == SHEEN_RUN_GAME) : NULL;

  self->connection = pool_take(
      (ConnectionClient){sheen_run_take_event, on_lost, self, self->files, saves}, &error);
  if (!self->connection) {
    on_lost(self, error->message);
    return;
  }
  for (int kind = 0; kind < SETTING_COUNT; kind++)
    if (self->settings[kind])
      connection_send(self->connection, kind, self->settings[kind]);
  self->unsent = UNSENT_START;
  sheen_run_send_unsent(self);
}

static gboolean
on_watchdog(gpointer data)
{
  SheenRun *self = data;
  Connection *busy = self->connection;

  if (!connection_is_ready(busy))
    return G_SOURCE_CONTINUE;
  self->watchdog = 0;
  if (self->unsent != UNSENT_NOTHING || self->untaken > 0) {
    forget_runner(self);
    pool_abandon(busy);
    take_runner(self);
  }
  return G_SOURCE_REMOVE;
}

static void
give(SheenRun *self, Program *program, Unsent how)
{
  gboolean is_game = self->kind == SHEEN_RUN_GAME;
  guint64 reported = self->report ? self->report->status.commands_taken : 0;

  program_ref(program);
  program_unref(self->program);
  self->program = program;
  self->unsent = MAX(self->unsent, how);
  if (!self->connection) {
    take_runner(self);
    return;
  }
  if (reported >= self->program_sent_at || (is_game && how == UNSENT_START))
    sheen_run_send_unsent(self);
  /* A game is ended only by Stop, or to start it again. */
  g_clear_handle_id(&self->watchdog, g_source_remove);
  if (!is_game || how == UNSENT_START)
    self->watchdog = g_timeout_add(PATIENCE, on_watchdog, self);
}

void
sheen_run_start(SheenRun *self, Program *program, guint64 frames)
{
  if (self->kind == SHEEN_RUN_GAME)
    sheen_run_adopt_paused(self, FALSE);
  self->start_frames = frames;
  give(self, program, UNSENT_START);
}

void
sheen_run_swap(SheenRun *self, Program *program)
{
  g_return_if_fail(self->program);
  self->start_frames = self->paused && self->report ? self->report->status.frames : 1;
  give(self, program, UNSENT_SWAP);
}

void
sheen_run_replay(SheenRun *self, Program *program)
{
  if (!self->connection)
    return;
  program_ref(program);
  program_unref(self->program);
  self->program = program;
  self->unsent = UNSENT_NOTHING;
  sheen_run_send(self, COMMAND_REPLAY, number_program(self));
}

void
sheen_run_stop(SheenRun *self)
{
  Connection *connection = self->connection;

  if (!self->program)
    return;
  forget_runner(self);
  sheen_run_forget_reports(self);
  g_clear_pointer(&self->program, program_unref);
  g_hash_table_remove_all(self->programs);
  self->unsent = UNSENT_NOTHING;
  if (connection)
    pool_give_back(connection);
  g_clear_pointer(&self->pads, pads_free);
  g_signal_emit_by_name(self, "stopped");
}

void
sheen_run_set_source(SheenRun *self, Files *files, SheenSavesOpener *open_saves, gpointer data)
{
  sheen_run_stop(self);
  self->files = files;
  self->open_saves = open_saves;
  self->saves_data = data;
}

void
sheen_run_break_at_start(SheenRun *self, gboolean breaks)
{
  self->breaks_at_start = breaks;
}

Program *
sheen_run_get_program(SheenRun *self)
{
  return self->program;
}

Program *
sheen_run_find_program(SheenRun *self, guint32 serial)
{
  return g_hash_table_lookup(self->programs, GUINT_TO_POINTER(serial));
}
