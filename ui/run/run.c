/* The run's type, its commands and its clock. */
#include "lang/shader/shader.h"
#include "protocol/values.h"
#include "ui/run/private.h"

/* In microseconds: the longest waits for a picture, and only for one that is likely to come. An
 * edit is worth more of the frame than the clock is. */
enum { WAIT_FOR_CHANGE = 12000, WAIT_FOR_FRAME = 5000 };

/* If the last frame was quick, a late one is most likely compiling a shader, and comes this soon.
 */
enum { USUAL_COMPILE_TIME = 70000 };

/* With a second, a runner whose frame took too long can go straight on. */
enum { MOST_TICKS_UNANSWERED = 2 };

enum { PROP_PAUSED = 1, PROP_FRAME_TIME };

G_DEFINE_FINAL_TYPE(SheenRun, sheen_run, G_TYPE_OBJECT)

SheenRun *
sheen_run_new(SheenRunKind kind)
{
  SheenRun *self = g_object_new(SHEEN_TYPE_RUN, NULL);
  self->kind = kind;
  return self;
}

/* What it has reported */

const RunReport *
sheen_run_get_report(SheenRun *self)
{
  return self->report;
}

static gboolean
awaits_change(const SheenRun *self)
{
  return self->connection &&
         (!self->report || self->report->status.commands_taken < self->change_sent_at);
}

gboolean
sheen_run_is_settled(SheenRun *self)
{
  return self->report && !awaits_change(self) && self->unsent == UNSENT_NOTHING &&
         !self->report->status.is_working;
}

const RunPicture *
sheen_run_get_picture(SheenRun *self)
{
  return self->picture.pixels ? &self->picture : NULL;
}

GdkTexture *
run_picture_make_texture(const RunPicture *picture)
{
  return gdk_memory_texture_new(picture->width, picture->height, GDK_MEMORY_B8G8R8A8_PREMULTIPLIED,
                                picture->pixels, (gsize)picture->width * 4);
}

double
sheen_run_get_frame_time(SheenRun *self)
{
  return self->frame_time;
}

/* Commands */

void
sheen_run_expect_change(SheenRun *self, guint64 sent_at)
{
  self->change_sent_at = sent_at;
  sheen_run_start_waiting(self);
  g_signal_emit_by_name(self, "busy");
}

static gboolean
is_always_reported(MessageKind kind)
{
  switch (kind) {
  case SETTING_SOLO:
  case SETTING_BREAKPOINTS:
  case COMMAND_INPUT:
  case COMMAND_FINGER:
  case COMMAND_FORGET:
  case COMMAND_RELOAD: return FALSE;
  default: return TRUE;
  }
}

void
sheen_run_send(SheenRun *self, MessageKind command, GVariant *body)
{
  g_autoptr(GVariant) held = body ? g_variant_ref_sink(body) : NULL;

  if (!self->connection)
    return;
  guint64 sent_at = connection_send(self->connection, command, held);
  if (is_always_reported(command))
    sheen_run_expect_change(self, sent_at);
}

void
sheen_run_set(SheenRun *self, MessageKind setting, GVariant *body)
{
  g_autoptr(GVariant) held = g_variant_ref_sink(body);

  if (self->settings[setting] && g_variant_equal(self->settings[setting], held))
    return;
  g_clear_pointer(&self->settings[setting], g_variant_unref);
  self->settings[setting] = g_variant_ref(held);
  sheen_run_send(self, setting, held);
}

void
sheen_run_ask(SheenRun *self, MessageKind question, GVariant *body, gpointer asker,
              AnswerHandler *handler)
{
  connection_ask(self->connection, question, body, asker, handler);
}

void
sheen_run_give_input(SheenRun *self, InputEvent event)
{
  sheen_run_send(self, COMMAND_INPUT, variant_of_bytes(&event, sizeof event));
}

void
sheen_run_capture(SheenRun *self, int zoom, const Program *other, const Shader *shader,
                  gpointer asker, AnswerHandler *handler)
{
  sheen_run_ask(self, QUESTION_CAPTURE,
                g_variant_new("(im(@" TYPE_PROGRAM "s))", zoom, shader != NULL,
                              shader ? variant_of_program(other, 0) : NULL,
                              shader ? shader->name->text : NULL),
                asker, handler);
}

void
sheen_run_show_inside(SheenRun *self, const char *shader, const char *variable, Span node)
{
  sheen_run_set(self, SETTING_INSIDE,
                g_variant_new("m(sms" TYPE_SPAN ")", shader != NULL, shader, variable, node.file,
                              node.start, node.end));
}

/* The clock */

gboolean
sheen_run_get_paused(SheenRun *self)
{
  return self->paused;
}

void
sheen_run_adopt_paused(SheenRun *self, gboolean paused)
{
  if (self->paused == !!paused)
    return;
  self->paused = !!paused;
  g_object_notify(G_OBJECT(self), "paused");
}

void
sheen_run_set_paused(SheenRun *self, gboolean paused)
{
  if (self->paused == !!paused)
    return;
  sheen_run_send(self, COMMAND_PAUSE, g_variant_new_boolean(paused));
  self->pause_sent_at = self->change_sent_at;
  sheen_run_adopt_paused(self, paused);
}

static gboolean
is_running(const SheenRun *self)
{
  return self->connection && self->report && self->report->status.wants_ticks && !self->paused;
}

gboolean
sheen_run_wants_ticks(SheenRun *self)
{
  return is_running(self) || awaits_change(self);
}

static void
give_pad_input(void *self, InputEvent event)
{
  sheen_run_give_input(self, event);
}

void
sheen_run_tick(SheenRun *self)
{
  gboolean wants_change = awaits_change(self);
  gint64 patience = wants_change ? WAIT_FOR_CHANGE : WAIT_FOR_FRAME;
  gint64 now = g_get_monotonic_time();

  if (is_running(self) && self->ticks_unanswered < MOST_TICKS_UNANSWERED) {
    if (self->pads)
      pads_read(self->pads, give_pad_input, self);
    connection_check_saves(self->connection);
    self->ticks_unanswered++;
    connection_send(self->connection, COMMAND_TICK, NULL);
    sheen_run_start_waiting(self);
  }
  gboolean may_compile = wants_change && self->last_cost > 0 && self->last_cost < patience;
  gboolean is_likely =
      self->report && self->frame_time * G_USEC_PER_SEC < (double)patience &&
      now - self->waiting_since < (may_compile ? USUAL_COMPILE_TIME : 2 * patience);
  while (is_likely && self->connection &&
         (wants_change ? awaits_change(self) : self->ticks_unanswered > 0) &&
         g_get_monotonic_time() < now + patience &&
         connection_wait(self->connection, now + patience))
    continue;
}

/* The type */

static void
sheen_run_dispose(GObject *object)
{
  sheen_run_stop(SHEEN_RUN(object));
  G_OBJECT_CLASS(sheen_run_parent_class)->dispose(object);
}

static void
sheen_run_finalize(GObject *object)
{
  SheenRun *self = SHEEN_RUN(object);

  for (int kind = 0; kind < SETTING_COUNT; kind++)
    g_clear_pointer(&self->settings[kind], g_variant_unref);
  g_hash_table_unref(self->programs);
  G_OBJECT_CLASS(sheen_run_parent_class)->finalize(object);
}

static void
sheen_run_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_PAUSED)
    g_value_set_boolean(value, SHEEN_RUN(object)->paused);
  else
    g_value_set_double(value, SHEEN_RUN(object)->frame_time);
}

static void
add_signal(const char *name, GType argument)
{
  g_signal_new(name, SHEEN_TYPE_RUN, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL, NULL,
               G_TYPE_NONE, argument != G_TYPE_NONE, argument);
}

static void
sheen_run_class_init(SheenRunClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sheen_run_dispose;
  object_class->finalize = sheen_run_finalize;
  object_class->get_property = sheen_run_get_property;
  g_object_class_install_property(object_class, PROP_PAUSED,
                                  g_param_spec_boolean("paused", NULL, NULL, FALSE, flags));
  g_object_class_install_property(
      object_class, PROP_FRAME_TIME,
      g_param_spec_double("frame-time", NULL, NULL, 0, G_MAXDOUBLE, 0, flags));

  add_signal("started", G_TYPE_NONE);
  add_signal("stopped", G_TYPE_NONE);
  add_signal("crashed", G_TYPE_STRING);
  add_signal("busy", G_TYPE_NONE);
  add_signal("frame", G_TYPE_NONE);
  add_signal("failed", G_TYPE_NONE);
  add_signal("printed", G_TYPE_STRING);
  add_signal("event", G_TYPE_POINTER);
}

static void
sheen_run_init(SheenRun *self)
{
  self->programs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)program_unref);
}
