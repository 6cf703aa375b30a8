/* Says over the picture why it is empty, or why it has stopped. */
#include <glib/gi18n.h>

#include "ui/preview/preview.h"
#include "ui/widgets.h"

struct _SheenStatus {
  GtkBox parent;
  SheenSession *session;

  GtkLabel *heading, *body;
};

G_DEFINE_FINAL_TYPE(SheenStatus, sheen_status, GTK_TYPE_BOX)

static void
say(SheenStatus *self, GtkAlign place, const char *heading, const char *body)
{
  sheen_set_label(self->heading, heading);
  sheen_set_label(self->body, body);
  gtk_widget_set_valign(GTK_WIDGET(self), place);
  gtk_widget_show(GTK_WIDGET(self));
}

static void
update(SheenStatus *self)
{
  const Program *program = sheen_run_get_program(sheen_session_get_shown_run(self->session));
  const RunReport *report = sheen_session_get_report(self->session);
  const char *crash = sheen_session_get_crash(self->session);

  if (crash) {
    g_autofree char *body = g_strdup_printf(
        _("The process that ran it has ended (%s). Your text is safe, and the next edit starts it again."),
        crash);
    say(self, GTK_ALIGN_CENTER, _("The Program Crashed"), body);
  } else if (connections_get_gl_failure()) {
    say(self, GTK_ALIGN_CENTER, _("No Picture"),
        _("Sheen needs OpenGL 3.3 or OpenGL ES 3.0 to show games. You can still edit and save."));
  } else if (report && report->error) {
    Span span = report->status.error_span;
    g_autofree char *heading = g_strdup_printf(
        _("Stopped at Line %u"),
        source_position(program_source(report->error_program, span), span.start).line);
    say(self, GTK_ALIGN_END, heading, report->error);
  } else if (!program && !folder_is_importing(sheen_session_get_folder(self->session))) {
    say(self, GTK_ALIGN_CENTER, _("No Picture Yet"), _("It appears once the problems are mended."));
  } else if (program && !program->needs_window && program->shaders.count == 0) {
    say(self, GTK_ALIGN_CENTER, _("Nothing Is Drawn"),
        _("What the program prints is in the Console. To draw, try CIRCLE (160, 120), 40"));
  } else {
    gtk_widget_hide(GTK_WIDGET(self));
  }
}

static void
queue_update(SheenStatus *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

void
sheen_status_attach(SheenWindow *window)
{
  SheenStatus *self = g_object_new(SHEEN_TYPE_STATUS, NULL);

  self->session = sheen_window_get_session(window);
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self));
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "program-changed", "notify::playing",
               NULL);
  sheen_follow_runs(self->session, G_CALLBACK(queue_update), self, "frame");
  sheen_follow_runs(self->session, G_CALLBACK(queue_update), self, "stopped");
}

static void
sheen_status_class_init(SheenStatusClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/preview/status.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenStatus, heading);
  gtk_widget_class_bind_template_child(widget_class, SheenStatus, body);
}

static void
sheen_status_init(SheenStatus *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
