#include "ui/probe/watch.h"

#include "protocol/values.h"
#include "render/tap.h"
#include "ui/widgets.h"

struct _SheenWatch {
  GObject parent;
  SheenSession *session;
  GHashTable *aims; /* of all the session's watches: a number → its part of SETTING_AIMS */
  guint number;
  SheenSubject *subject;
  Picture *closeup;
};

G_DEFINE_FINAL_TYPE(SheenWatch, sheen_watch, G_TYPE_OBJECT)

static void
forget(SheenWatch *self)
{
  g_clear_pointer(&self->subject, sheen_subject_unref);
  g_clear_pointer(&self->closeup, picture_unref);
}

static void
on_watched(SheenWatch *self, const Message *event, SheenRun *run)
{
  g_autoptr(GVariant) subject = NULL, closeup = NULL;
  guint32 number = 0, serial = 0;

  g_variant_get(event->body, "(uum@" TYPE_SUBJECT "@" TYPE_PICTURE ")", &number, &serial, &subject,
                &closeup);
  if (number != self->number || !g_hash_table_contains(self->aims, GUINT_TO_POINTER(number)))
    return;
  Program *program = sheen_run_find_program(run, serial);
  forget(self);
  self->subject = subject && program ? variant_to_subject(subject, program) : NULL;
  self->closeup = variant_to_picture(closeup);
  if (self->closeup &&
      (self->closeup->width != TAP_CLOSEUP_SIDE || self->closeup->height != TAP_CLOSEUP_SIDE))
    g_clear_pointer(&self->closeup, picture_unref);
  g_signal_emit_by_name(self, "seen");
}

static void
add_aim(gpointer number, gpointer aim, gpointer all)
{
  g_variant_builder_add_value(all, aim);
}

void
sheen_watch_aim(SheenWatch *self, const SheenAim *aim)
{
  GVariantBuilder all;

  if (aim) {
    g_hash_table_insert(
        self->aims, GUINT_TO_POINTER(self->number),
        g_variant_ref_sink(g_variant_new("(umsbbdd)", self->number, aim->shader, aim->takes_other,
                                         aim->has_place, aim->x, aim->y)));
  } else {
    forget(self);
    if (!g_hash_table_remove(self->aims, GUINT_TO_POINTER(self->number)))
      return;
  }
  g_variant_builder_init(&all, message_type(SETTING_AIMS));
  g_hash_table_foreach(self->aims, add_aim, &all);
  sheen_session_set_for_runs(self->session, SETTING_AIMS, g_variant_builder_end(&all));
}

SheenSubject *
sheen_watch_get_subject(SheenWatch *self)
{
  return self->subject;
}

Picture *
sheen_watch_get_closeup(SheenWatch *self)
{
  return self->closeup;
}

SheenWatch *
sheen_watch_new(SheenWindow *window)
{
  static guint count;
  SheenWatch *self = g_object_new(SHEEN_TYPE_WATCH, NULL);

  self->number = ++count;
  self->session = g_object_ref(sheen_window_get_session(window));
  self->aims = g_object_get_data(G_OBJECT(self->session), "aims");
  if (!self->aims) {
    self->aims = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_variant_unref);
    g_object_set_data_full(G_OBJECT(self->session), "aims", self->aims,
                           (GDestroyNotify)g_hash_table_unref);
  }
  sheen_follow_runs(self->session, G_CALLBACK(on_watched), self, "event::watched");
  return self;
}

static void
sheen_watch_finalize(GObject *object)
{
  SheenWatch *self = SHEEN_WATCH(object);

  sheen_watch_aim(self, NULL);
  g_object_unref(self->session);
  G_OBJECT_CLASS(sheen_watch_parent_class)->finalize(object);
}

static void
sheen_watch_class_init(SheenWatchClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_watch_finalize;
  g_signal_new("seen", SHEEN_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sheen_watch_init(SheenWatch *self)
{
}
