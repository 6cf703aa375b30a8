/* The list of errors and warnings. A run-time error comes first. */
#include <glib/gi18n.h>

#include "ui/panel/panel.h"
#include "ui/panel/problem-row.h"
#include "ui/widgets.h"

struct _SheenProblems {
  AdwBin parent;
  SheenWindow *window;
  SheenSession *session;
  gboolean lists_failure;

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(SheenProblems, sheen_problems, ADW_TYPE_BIN)

static const EngineError *
get_failure(SheenProblems *self)
{
  const Engine *engine = sheen_run_get_engine(sheen_session_get_shown_run(self->session));
  return engine ? engine_error(engine) : NULL;
}

/* Rows are used again, since most keystrokes change few of them. */
static void
show_row(SheenProblems *self, int index, Program *program, const Diagnostic *diagnostic)
{
  if (!gtk_list_box_get_row_at_index(self->list, index))
    gtk_list_box_append(self->list, g_object_new(SHEEN_TYPE_PROBLEM_ROW, NULL));
  sheen_problem_row_show(SHEEN_PROBLEM_ROW(gtk_list_box_get_row_at_index(self->list, index)),
                         program, diagnostic);
}

static void
update(SheenProblems *self)
{
  Program *program = sheen_session_get_program(self->session);
  const EngineError *failure = get_failure(self);
  int count = 0;

  self->lists_failure = failure != NULL;
  if (failure)
    show_row(self, count++, failure->program,
             &(Diagnostic){SEVERITY_ERROR, failure->span, failure->message});
  for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++)
    EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list)
      if (diagnostic->severity == severity)
        show_row(self, count++, program, diagnostic);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, count));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  sheen_panel_set_news(self, failure || program_has_errors(program));
}

static void
queue_update(SheenProblems *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_frame(SheenProblems *self)
{
  if (self->lists_failure || get_failure(self))
    queue_update(self);
}

static void
on_row_activated(SheenProblems *self, SheenProblemRow *row)
{
  Span span;
  const Program *program = sheen_problem_row_get_place(row, &span);
  sheen_window_show_span(self->window, program, span, SHEEN_SHOW_FOCUS);
}

static void
on_fix(GtkWidget *widget, const char *action, GVariant *index)
{
  SheenProblems *self = SHEEN_PROBLEMS(widget);
  SheenProblemRow *row =
      SHEEN_PROBLEM_ROW(gtk_list_box_get_row_at_index(self->list, g_variant_get_int32(index)));
  Span span;
  const Program *program = sheen_problem_row_get_place(row, &span);

  if (program != sheen_session_get_program(self->session))
    return;
  EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list) {
    if (diagnostic->fix_count > 0 && memcmp(&diagnostic->span, &span, sizeof span) == 0) {
      on_row_activated(self, row);
      sheen_session_edit(self->session, &diagnostic->fixes[0].edit, 1);
      return;
    }
  }
}

void
sheen_problems_attach(SheenWindow *window)
{
  SheenProblems *self = g_object_new(SHEEN_TYPE_PROBLEMS, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  sheen_window_add_page(window, "problems", _("Problems"), GTK_WIDGET(self));
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "program-changed", NULL);
  sheen_follow_runs(self->session, G_CALLBACK(on_frame), self, "frame");
}

static void
sheen_problems_class_init(SheenProblemsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_install_action(widget_class, "problems.fix", "i", on_fix);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/panel/problems.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProblems, list);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
sheen_problems_init(SheenProblems *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
