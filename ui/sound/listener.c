#include "ui/sound/listener.h"

#include <glib/gi18n.h>

#include "engine/sound/synth.h"
#include "protocol/values.h"
#include "ui/run/pool.h"
#include "ui/widgets.h"

/* Then the runner and the sound device are given back. A file may be as long as any sound. */
enum { LINGER_SECONDS = 5 };

struct _SheenListener {
  GObject parent;
  SheenWindow *window;
  Connection *connection;
  gboolean is_looping;
  guint timer;

  char *heard; /* the statement that the gutter started, until it is over */
  gint64 heard_until;
};

G_DEFINE_FINAL_TYPE(SheenListener, sheen_listener, G_TYPE_OBJECT)

void
sheen_listener_stop(SheenListener *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->connection, pool_give_back);
  g_clear_pointer(&self->heard, g_free);
  self->is_looping = FALSE;
  g_signal_emit_by_name(self, "stopped");
}

static void
on_over(gpointer self)
{
  SHEEN_LISTENER(self)->timer = 0;
  sheen_listener_stop(self);
}

static void
ignore_event(gpointer self, const Message *event)
{
}

static void
on_lost(gpointer self, const char *why)
{
  SHEEN_LISTENER(self)->connection = NULL;
  sheen_listener_stop(self);
}

static gboolean
connect_to_speakers(SheenListener *self)
{
  if (self->connection)
    return TRUE;
  Files *files = folder_files(sheen_session_get_folder(sheen_window_get_session(self->window)));
  self->connection = pool_take((ConnectionClient){ignore_event, on_lost, self, files}, NULL);
  if (self->connection && !connection_open_speakers(self->connection))
    g_clear_pointer(&self->connection, pool_give_back);
  return self->connection != NULL;
}

static double
measure(const Parts *parts)
{
  double seconds = 0;

  EACH_ITEM (const Part, part, &parts->list) {
    Clip *clip = part->file ? NULL : synth_clip(&part->tone, part->notes, NULL);
    seconds = MAX(seconds, clip ? clip_seconds(clip) : part->file ? LIMIT_SOUND_SECONDS : 0);
    clip_unref(clip);
  }
  return seconds;
}

gboolean
sheen_listener_play(SheenListener *self, Parts *parts, gboolean loops)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" TYPE_SOUND_PART));
  double seconds = loops ? 0 : measure(parts);

  if (!connect_to_speakers(self)) {
    parts_free(parts);
    return FALSE;
  }
  EACH_ITEM (const Part, part, &parts->list)
    g_variant_builder_add(&list, "(^ay@ay^ayb)", part->file ? part->file : "",
                          variant_of_bytes(&part->tone, sizeof part->tone),
                          part->notes ? part->notes : "", part->is_muted);
  connection_send(self->connection, COMMAND_LISTEN,
                  g_variant_new("(b@a" TYPE_SOUND_PART ")", loops, g_variant_builder_end(&list)));
  parts_free(parts);

  self->is_looping |= loops;
  self->heard_until = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  g_clear_pointer(&self->heard, g_free);
  g_clear_handle_id(&self->timer, g_source_remove);
  if (!self->is_looping)
    self->timer = g_timeout_add_once((guint)((seconds + LINGER_SECONDS) * 1000), on_over, self);
  return TRUE;
}

gboolean
sheen_listener_play_aloud(SheenListener *self, Parts *parts, gboolean loops)
{
  gboolean is_heard = sheen_listener_play(self, parts, loops);

  if (!is_heard)
    sheen_window_toast(self->window, _("There is no sound device to play it on"));
  return is_heard;
}

void
sheen_listen_to_statement(SheenWindow *window, const Program *program,
                          const AssetStatement *statement)
{
  SheenListener *self = sheen_listener_of(window);
  gboolean is_short = self->heard_until - g_get_monotonic_time() < G_USEC_PER_SEC;
  Parts parts = {0};

  if (g_strcmp0(self->heard, asset_statement_name(statement)) == 0 && !is_short) {
    sheen_listener_stop(self);
    return;
  }
  parts_add_statement(&parts, program, statement);
  if (sheen_listener_play_aloud(self, &parts, FALSE))
    self->heard = g_strdup(asset_statement_name(statement));
}

SheenListener *
sheen_listener_of(SheenWindow *window)
{
  SheenListener *self = g_object_get_data(G_OBJECT(window), "sheen-listener");
  if (self)
    return self;

  self = g_object_new(SHEEN_TYPE_LISTENER, NULL);
  self->window = window;
  g_object_set_data_full(G_OBJECT(window), "sheen-listener", self, g_object_unref);
  /* The runner reads the folder, which is another one after "opened". */
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(sheen_listener_stop), self, "opened",
               NULL);
  sheen_follow(window, G_CALLBACK(sheen_listener_stop), self, "unmap", NULL);
  return self;
}

static void
sheen_listener_class_init(SheenListenerClass *class)
{
  g_signal_new("stopped", SHEEN_TYPE_LISTENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void
sheen_listener_init(SheenListener *self)
{
}
