/* The list of errors and warnings. Those of the run come first. */
#include <glib/gi18n.h>

#include "ui/panel/panel.h"
#include "ui/panel/problem-row.h"
#include "ui/session/change.h"
#include "ui/widgets.h"

struct _SheenProblems {
  AdwBin parent;
  SheenWindow *window;
  SheenSession *session;
  gboolean lists_failure;
  Span listed_loop;

  GtkListView *list;
  GListStore *items;
  GtkWidget *hint, *more;
};

G_DEFINE_FINAL_TYPE(SheenProblems, sheen_problems, ADW_TYPE_BIN)

static const RunReport *
get_failure(SheenProblems *self)
{
  const RunReport *report = sheen_session_get_report(self->session);
  return report && report->error ? report : NULL;
}

/* Empty if there is none. */
static Span
get_stopped_loop(SheenProblems *self)
{
  const RunReport *report = sheen_session_get_report(self->session);
  return report ? report->status.stopped_loop : (Span){0};
}

static SheenItem *
make_loop_item(SheenProblems *self)
{
  const char *message = _(
      "some pixels used up their loop passes, so this loop was stopped early and the picture may be wrong. Make it end sooner");

  return sheen_problem_item_new(sheen_session_get_report(self->session)->program,
                                &(Diagnostic){SEVERITY_WARNING, self->listed_loop, message});
}

static void
update(SheenProblems *self)
{
  Program *program = sheen_session_get_program(self->session);
  const RunReport *failure = get_failure(self);
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);

  self->lists_failure = failure != NULL;
  if (failure)
    g_ptr_array_add(items,
                    sheen_problem_item_new(
                        failure->error_program,
                        &(Diagnostic){SEVERITY_ERROR, failure->status.error_span, failure->error}));
  self->listed_loop = get_stopped_loop(self);
  if (self->listed_loop.end > 0)
    g_ptr_array_add(items, make_loop_item(self));
  for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++)
    EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list)
      if (diagnostic->severity == severity)
        g_ptr_array_add(items, sheen_problem_item_new(program, diagnostic));
  sheen_list_update(self->items, items);
  gtk_widget_set_visible(self->hint, items->len == 0);
  gtk_widget_set_visible(self->more, MAX(program->diagnostics.error_count,
                                         program->diagnostics.warning_count) >= LIMIT_DIAGNOSTICS);
  sheen_panel_set_news(self, failure || self->listed_loop.end > 0 || program_has_errors(program));
}

static void
queue_update(SheenProblems *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_frame(SheenProblems *self)
{
  Span loop = get_stopped_loop(self);

  if (self->lists_failure || get_failure(self) ||
      memcmp(&loop, &self->listed_loop, sizeof loop) != 0)
    queue_update(self);
}

static void
on_activate(SheenProblems *self, guint position)
{
  const ListedProblem *problem = sheen_list_get_data(self->items, position);
  sheen_window_show_span(self->window, problem->program, problem->span, SHEEN_SHOW_FOCUS);
}

static void
on_fix(GtkWidget *widget, const char *action, GVariant *position)
{
  SheenProblems *self = SHEEN_PROBLEMS(widget);
  const ListedProblem *problem = sheen_list_get_data(self->items, g_variant_get_uint32(position));

  if (problem->program != sheen_session_get_program(self->session))
    return;
  /* Showing the place may open its file, whose next Program counts no CR or byte-order mark. */
  g_autoptr(SheenChange) change =
      sheen_change_new_from_edits(self->session, &problem->fix->edit, 1);
  on_activate(self, g_variant_get_uint32(position));
  sheen_change_advance(change, G_MAXINT64, NULL);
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
  sheen_follow_runs(self->session, G_CALLBACK(on_frame), self, "stopped");
}

static void
sheen_problems_class_init(SheenProblemsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_install_action(widget_class, "problems.fix", "u", on_fix);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/panel/problems.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProblems, list);
  gtk_widget_class_bind_template_child(widget_class, SheenProblems, items);
  gtk_widget_class_bind_template_child(widget_class, SheenProblems, hint);
  gtk_widget_class_bind_template_child(widget_class, SheenProblems, more);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void
sheen_problems_init(SheenProblems *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_list_set_rows(self->list, SHEEN_TYPE_PROBLEM_ROW, G_CALLBACK(sheen_problem_row_show));
}
