#include "ui/panel/problem-row.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

struct _SheenProblemRow {
  GtkBox parent;
  GtkListItem *item; /* which owns the row */

  GtkImage *icon;
  GtkLabel *message;
  GtkWidget *fix;
};

G_DEFINE_FINAL_TYPE(SheenProblemRow, sheen_problem_row, GTK_TYPE_BOX)

static void
listed_problem_free(gpointer data)
{
  ListedProblem *problem = data;

  program_unref(problem->program);
  g_free(problem->message);
  g_free(problem->place);
  g_free(problem);
}

SheenItem *
sheen_problem_item_new(Program *program, const Diagnostic *diagnostic)
{
  const Source *source = program_source(program, diagnostic->span);
  g_autofree char *name = g_filename_display_name(source->path);
  ListedProblem problem = {
      program_ref(program),
      diagnostic->severity,
      diagnostic->span,
      sheen_capitalize(diagnostic->message),
      g_strdup_printf("%s:%u", name, source_position(source, diagnostic->span.start).line),
      diagnostic->fix_count > 0 ? diagnostic->fixes : NULL,
  };

  /* A new line changes every place below it, and rows are slow to make. */
  return sheen_item_new(NULL, g_memdup2(&problem, sizeof problem), listed_problem_free);
}

/* The place follows the message in one paragraph, so that it takes no width from it. */
void
sheen_problem_row_show(SheenProblemRow *self, GtkListItem *item)
{
  const ListedProblem *problem = sheen_item_get_data(gtk_list_item_get_item(item));
  gboolean is_error = problem->severity == SEVERITY_ERROR;
  g_autofree char *markup = g_markup_printf_escaped(
      "%s  <span size='small' alpha='60%%' insert_hyphens='false'>%s</span>", problem->message,
      problem->place);

  self->item = item;
  if (!g_str_equal(gtk_label_get_label(self->message), markup)) {
    gtk_label_set_markup(self->message, markup);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->message), problem->place);
    gtk_widget_set_tooltip_text(self->fix, problem->fix ? problem->fix->title : NULL);
  }
  if (!gtk_widget_has_css_class(GTK_WIDGET(self->icon), is_error ? "error" : "warning")) {
    sheen_set_problem_icon(self->icon, is_error);
    sheen_set_name(self->icon, is_error ? _("Error") : _("Warning"));
  }
  gtk_widget_set_visible(self->fix, problem->fix != NULL);
}

static void
on_fix(SheenProblemRow *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "problems.fix", "u",
                             gtk_list_item_get_position(self->item));
}

static void
sheen_problem_row_class_init(SheenProblemRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/panel/problem-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, icon);
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, message);
  gtk_widget_class_bind_template_child(widget_class, SheenProblemRow, fix);
  gtk_widget_class_bind_template_callback(widget_class, on_fix);
}

static void
sheen_problem_row_init(SheenProblemRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
