#include "ui/panel/problem-row.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

struct _SheenProblemRow {
  GtkListBoxRow parent;
  Program *program;
  Span span;

  GtkImage *icon;
  GtkLabel *message, *place;
  GtkWidget *fix;
};

G_DEFINE_FINAL_TYPE(SheenProblemRow, sheen_problem_row, GTK_TYPE_LIST_BOX_ROW)

/* Messages are written to follow "error:" in a terminal. */
static char *
capitalize(const char *message)
{
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  char first[8] = "";

  if (!*valid)
    return g_steal_pointer(&valid);
  g_unichar_to_utf8(g_unichar_toupper(g_utf8_get_char(valid)), first);
  return g_strconcat(first, g_utf8_next_char(valid), NULL);
}

void
sheen_problem_row_show(SheenProblemRow *self, Program *program, const Diagnostic *diagnostic)
{
  const Source *source = program_source(program, diagnostic->span);
  gboolean is_error = diagnostic->severity == SEVERITY_ERROR;
  const char *icon = is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
  g_autofree char *message = capitalize(diagnostic->message);
  g_autofree char *name = g_filename_display_name(source->path);
  g_autofree char *place =
      g_strdup_printf("%s:%u", name, source_position(source, diagnostic->span.start).line);

  program_ref(program);
  g_clear_pointer(&self->program, program_unref);
  self->program = program;
  self->span = diagnostic->span;
  sheen_set_label(self->message, message);
  sheen_set_label(self->place, place);
  sheen_set_name(self, message);
  if (g_strcmp0(gtk_image_get_icon_name(self->icon), icon) != 0) {
    gtk_image_set_from_icon_name(self->icon, icon);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon),
                               (const char *[]){is_error ? "error" : "warning", NULL});
    sheen_set_name(self->icon, is_error ? _("Error") : _("Warning"));
  }
  gtk_widget_set_visible(self->fix, diagnostic->fix_count > 0);
  gtk_widget_set_tooltip_text(self->fix,
                              diagnostic->fix_count > 0 ? diagnostic->fixes[0].title : NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->fix), "i",
                                   gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(self)));
}

const Program *
sheen_problem_row_get_place(SheenProblemRow *self, Span *span)
{
  *span = self->span;
  return self->program;
}

static void
sheen_problem_row_finalize(GObject *object)
{
  g_clear_pointer(&SHEEN_PROBLEM_ROW(object)->program, program_unref);
  G_OBJECT_CLASS(sheen_problem_row_parent_class)->finalize(object);
}

static void
sheen_problem_row_class_init(SheenProblemRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_problem_row_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/panel/problem-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, icon);
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, message);
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, place);
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, fix);
}

static void
sheen_problem_row_init(SheenProblemRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
