/* Taking in what a run's runner sends. */
#include "ui/run/private.h"

enum { FRAME_TIME_MS = 500, LONG_WAIT = G_USEC_PER_SEC };

/* Frame time */

static void
set_frame_time(SheenRun *self, gint64 microseconds)
{
  self->frame_time = (double)microseconds / G_USEC_PER_SEC;
  g_object_notify(G_OBJECT(self), "frame-time");
}

static gboolean
on_still_waiting(gpointer data)
{
  SheenRun *self = data;
  gint64 waited = g_get_monotonic_time() - self->waiting_since;

  if (!self->waiting_since)
    self->frame_time_timer = 0;
  else if (waited > LONG_WAIT && (double)waited > self->frame_time * G_USEC_PER_SEC)
    set_frame_time(self, waited);
  return self->frame_time_timer != 0;
}

void
sheen_run_start_waiting(SheenRun *self)
{
  if (!self->waiting_since)
    self->waiting_since = g_get_monotonic_time();
  if (!self->frame_time_timer)
    self->frame_time_timer = g_timeout_add(FRAME_TIME_MS, on_still_waiting, self);
}

/* One frame that is somewhat slow has most likely compiled a shader. */
static void
note_cost(SheenRun *self, const RunStatus *status)
{
  gint64 cost = (gint64)status->script_microseconds + status->drawing_microseconds;

  set_frame_time(self, cost > LONG_WAIT ? cost : MIN(cost, self->last_cost));
  self->last_cost = cost;
}

/* Reports */

void
sheen_run_forget_reports(SheenRun *self)
{
  g_clear_pointer(&self->report, run_report_free);
  g_clear_pointer(&self->picture.pixels, g_bytes_unref);
  g_clear_handle_id(&self->frame_time_timer, g_source_remove);
  self->waiting_since = self->last_cost = 0;
  self->has_failed = FALSE;
  set_frame_time(self, 0);
}

static gboolean
is_outdated(gpointer serial, gpointer program, gpointer data)
{
  const RunStatus *status = data;
  return GPOINTER_TO_UINT(serial) < status->serial &&
         GPOINTER_TO_UINT(serial) != status->error_serial;
}

static void
copy_picture(SheenRun *self, const RunStatus *status)
{
  gsize size = (gsize)status->picture_width * (gsize)status->picture_height * 4;

  g_bytes_unref(self->picture.pixels);
  self->picture = (RunPicture){g_bytes_new(connection_get_shared(self->connection)->pixels, size),
                               status->picture_width,
                               status->picture_height,
                               status->viewport,
                               status->screen_width,
                               status->screen_height};
}

static void
take_status(SheenRun *self, GVariant *body)
{
  RunReport *report = run_report_read(body, self->programs);

  if (!report) {
    connection_distrust(self->connection);
    return;
  }
  const RunStatus *status = &report->status;
  gboolean is_new_failure = report->error && !self->has_failed;
  if (status->picture_width > 0) {
    copy_picture(self, status);
    note_cost(self, status);
  }
  connection_send(self->connection, COMMAND_ACKNOWLEDGE, NULL);
  g_clear_pointer(&self->report, run_report_free);
  self->report = report;
  self->has_failed = report->error != NULL;
  self->ticks_unanswered = 0;
  g_hash_table_foreach_remove(self->programs, is_outdated, &report->status);
  if (!status->is_working || status->picture_width > 0)
    self->waiting_since = 0;
  if (status->is_working || status->commands_taken < self->change_sent_at)
    sheen_run_start_waiting(self);

  /* Any of the signals may stop the run. */
  gboolean is_paused = status->is_paused;
  gboolean knows_paused = status->commands_taken >= MAX(self->pause_sent_at, self->program_sent_at);
  if (status->commands_taken >= self->program_sent_at)
    sheen_run_send_unsent(self);
  if (knows_paused)
    sheen_run_adopt_paused(self, is_paused);
  if (is_new_failure && self->report)
    g_signal_emit_by_name(self, "failed");
  if (self->report)
    g_signal_emit_by_name(self, "frame");
}

void
sheen_run_take_event(gpointer run, const Message *event)
{
  static const char *const signals[FIRST_REQUEST] = {
      [EVENT_SWAPPED] = "event::swapped", [EVENT_REFUSED] = "event::refused",
      [EVENT_WATCHED] = "event::watched", [EVENT_COMPARED] = "event::compared",
      [EVENT_PROFILE] = "event::profile",
  };
  g_autoptr(SheenRun) self = g_object_ref(run);

  if (event->kind == EVENT_STATUS) {
    take_status(self, event->body);
  } else if (event->kind == EVENT_TAKEN) {
    self->untaken -= self->untaken > 0;
    self->waiting_since = g_get_monotonic_time();
  } else if (event->kind == EVENT_STARTED) {
    self->has_failed = FALSE;
    g_signal_emit_by_name(self, "started");
  } else if (event->kind == EVENT_PRINTED) {
    g_signal_emit_by_name(self, "printed", g_variant_get_string(event->body, NULL));
  } else if (signals[event->kind]) {
    g_signal_emit_by_name(self, signals[event->kind], event);
  }
}
