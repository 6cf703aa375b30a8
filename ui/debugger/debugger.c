/* Stopping and stepping the game, and keeping the page in step with it. */
#include "ui/debugger/debugger.h"

#include <glib/gi18n.h>

#include "lang/vm/debug.h"
#include "ui/widgets.h"

enum { REFRESH_MS = 200, HOVER_BYTES = 300 };

G_DEFINE_FINAL_TYPE(SheenDebugger, sheen_debugger, GTK_TYPE_BOX)

SheenRun *
debugger_run(SheenDebugger *self)
{
  return sheen_session_get_shown_run(self->session);
}

/* NULL unless the game stands at a break. */
static const RunReport *
get_stop(SheenDebugger *self)
{
  const RunReport *report = sheen_run_get_report(self->game);
  return report && report->status.state == RUN_AT_BREAK ? report : NULL;
}

char *
debugger_place_text(const Program *program, Span span)
{
  const Source *source = program_source(program, span);
  g_autofree char *name = g_filename_display_name(source->path);

  return g_strdup_printf("%s:%u", name, source_position(source, span.start).line);
}

void
debugger_run_line(SheenDebugger *self, const char *line, gpointer asker, AnswerHandler *handler)
{
  sheen_run_ask(debugger_run(self), QUESTION_RUN_LINE, g_variant_new("(us)", self->calls_up, line),
                asker, handler);
}

LineResult
debugger_read_result(GVariant *answer)
{
  LineResult result;

  g_variant_get(answer, "(bm&sbb)", &result.has_run, &result.text, &result.is_value,
                &result.may_have_changed);
  if (!result.has_run && !result.text)
    result.text = _("nothing is running. Press F5 first");
  return result;
}

/* What is shown */

static void
clear_mark(SheenDebugger *self)
{
  GtkTextBuffer *buffer = self->mark ? gtk_text_mark_get_buffer(GTK_TEXT_MARK(self->mark)) : NULL;
  if (buffer)
    gtk_text_buffer_delete_mark(buffer, GTK_TEXT_MARK(self->mark));
  g_clear_object(&self->mark);
}

/* While the text is ahead of the game's code, the mark that is there follows the edits. */
static void
place_mark(SheenDebugger *self)
{
  const RunReport *stop = get_stop(self);
  GtkTextIter start;

  if (stop && self->mark && stop->program != sheen_session_get_program(self->session))
    return;
  clear_mark(self);
  SheenDocument *document = stop ? sheen_session_locate(self->session, stop->program,
                                                        stop->status.innermost_span, &start, NULL)
                                 : NULL;
  if (document)
    self->mark = g_object_ref(gtk_source_buffer_create_source_mark(
        GTK_SOURCE_BUFFER(document), NULL, SHEEN_STOPPED_MARK, &start));
}

static char *
status_text(SheenDebugger *self)
{
  SheenRun *run = debugger_run(self);
  const RunReport *report = sheen_run_get_report(run);

  if (!report)
    return g_strdup(_("Nothing is running"));
  if (run != self->game)
    return g_strdup(_("Preview · breakpoints stop the game, which F5 starts"));
  g_autofree char *place = debugger_place_text(report->program, report->status.innermost_span);
  switch (report->status.state) {
  case RUN_AT_BREAK: return g_strdup_printf(_("Stopped before %s"), place);
  case RUN_FAILED: return g_strdup_printf(_("Failed at %s"), place);
  case RUN_ENDED: return g_strdup(_("The game has ended"));
  default: return g_strdup(sheen_run_get_paused(run) ? _("Paused") : _("Running"));
  }
}

static void
on_listed(gpointer data, GVariant *answer)
{
  SheenDebugger *self = data;
  g_autoptr(GVariant) calls = g_variant_get_child_value(answer, 0);
  g_autoptr(GVariant) lines = g_variant_get_child_value(answer, 1);
  g_autofree char *status = status_text(self);

  self->is_listing = FALSE;
  sheen_set_label(self->status, status);
  calls_show(self, calls);
  sheen_variables_show(self->variables, lines);
  if (self->must_list_again)
    debugger_refresh(self);
}

void
debugger_refresh(SheenDebugger *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  self->must_list_again = self->is_listing;
  if (self->is_listing || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->is_listing = TRUE;
  sheen_run_ask(debugger_run(self), QUESTION_VARIABLES,
                g_variant_new("(umsmd@as)", self->calls_up, self->watched, self->has_sprite,
                              self->sprite, sheen_variables_list_open(self->variables)),
                self, on_listed);
}

static void
on_timer(gpointer data)
{
  SHEEN_DEBUGGER(data)->timer = 0;
  debugger_refresh(data);
}

static void
refresh_later(SheenDebugger *self)
{
  if (!self->timer && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->timer = g_timeout_add_once(REFRESH_MS, on_timer, self);
}

/* Following the game */

static void
send_breakpoints(SheenDebugger *self)
{
  sheen_enable_action(self->window, "clear-breakpoints",
                      !sheen_breakpoints_is_empty(self->breakpoints));
  sheen_breakpoints_send(self->breakpoints, self->game);
}

/* Their lines move with the text, and so with the game's code whenever that follows it. */
static void
on_program_changed(SheenDebugger *self)
{
  if (!program_has_errors(sheen_session_get_program(self->session)))
    send_breakpoints(self);
}

/* The cursor goes there too, unless somebody is using it and has not asked to step. */
static void
announce_stop(SheenDebugger *self, const RunReport *stop)
{
  GtkSourceView *view = sheen_window_get_view(self->window);
  g_autofree char *problem =
      stop->stop_problem ? g_strdup_printf(_("The breakpoint’s condition cannot be worked out: %s"),
                                           stop->stop_problem)
                         : NULL;

  self->calls_up = 0;
  clear_mark(self);
  sheen_prompt_answer(self->prompt, problem, TRUE);
  sheen_window_show_page(self->window, "debugger");
  if (self->is_stepping || !view || !gtk_widget_is_focus(GTK_WIDGET(view)))
    sheen_window_show_span(self->window, stop->program, stop->status.innermost_span, 0);
  self->is_stepping = FALSE;
  debugger_refresh(self);
}

static void
on_game_changed(SheenDebugger *self)
{
  const RunReport *report = sheen_run_get_report(self->game), *stop = get_stop(self);
  RunState state = report ? report->status.state : RUN_BETWEEN_FRAMES;
  gboolean can_step = state != RUN_FAILED && state != RUN_ENDED;
  gboolean is_paused = sheen_run_get_paused(self->game);

  if (stop && stop->status.breaks != self->known_breaks) {
    self->known_breaks = stop->status.breaks;
    announce_stop(self, stop);
  }
  if (!is_paused)
    self->calls_up = 0;
  place_mark(self);
  sheen_enable_action(self->window, "continue", report && can_step && is_paused);
  sheen_enable_action(self->window, "step-over", can_step);
  sheen_enable_action(self->window, "step-into", can_step);
  sheen_enable_action(self->window, "step-out", stop && stop->status.call_count > 1);
  refresh_later(self);
}

static void
on_started(SheenDebugger *self)
{
  self->known_breaks = 0;
  self->has_sprite = FALSE;
  sheen_run_break_at_start(self->game, FALSE);
}

/* Actions */

static void
step(SheenDebugger *self, Step how)
{
  self->is_stepping = TRUE;
  if (sheen_run_get_program(self->game)) {
    sheen_run_send(self->game, COMMAND_STEP_STATEMENT, g_variant_new_uint32(how));
    return;
  }
  sheen_run_break_at_start(self->game, TRUE);
  g_action_group_activate_action(G_ACTION_GROUP(self->window), "run", NULL);
  sheen_run_break_at_start(self->game, sheen_session_get_playing(self->session));
}

static void
on_step(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_action_get_name(G_ACTION(action));
  step(self, g_str_equal(name, "step-over")   ? STEP_OVER
             : g_str_equal(name, "step-into") ? STEP_INTO
                                              : STEP_OUT);
}

static void
on_continue(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenDebugger *self = data;

  gtk_widget_grab_focus(GTK_WIDGET(sheen_window_get_picture(self->window)));
  sheen_run_set_paused(self->game, FALSE);
}

static void
on_breakpoint(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenDebugger *self = data;
  GtkSourceView *view = sheen_window_get_view(self->window);
  GtkTextIter cursor;

  if (!view)
    return;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "breakpoint"))
    gutter_toggle_breakpoint(self, view, gtk_text_iter_get_line(&cursor));
  else
    condition_edit(self, view, gtk_text_iter_get_line(&cursor));
}

static void
on_clear_breakpoints(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sheen_breakpoints_clear(SHEEN_DEBUGGER(self)->breakpoints);
}

static void
on_show(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenDebugger *self = data;

  sheen_window_show_page(self->window, "debugger");
  gtk_widget_grab_focus(GTK_WIDGET(self->prompt));
}

static void
add_actions(SheenDebugger *self)
{
  static const GActionEntry actions[] = {{"debugger", on_show},
                                         {"continue", on_continue},
                                         {"step-over", on_step},
                                         {"step-into", on_step},
                                         {"step-out", on_step},
                                         {"breakpoint", on_breakpoint},
                                         {"breakpoint-condition", on_breakpoint},
                                         {"clear-breakpoints", on_clear_breakpoints}};
  static const struct {
    const char *title, *action, *key;
  } keys[] = {
      {N_("Debugger"), "win.debugger", "<Control><Shift>d"},
      {N_("Toggle Breakpoint"), "win.breakpoint", "F9"},
      {N_("Breakpoint Condition"), "win.breakpoint-condition", "<Shift>F9"},
      {N_("Continue"), "win.continue", "<Control>F8"},
      {N_("Step Over"), "win.step-over", "F8"},
      {N_("Step Into"), "win.step-into", "F11"},
      {N_("Step Out"), "win.step-out", "<Shift>F11"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self->window), actions, G_N_ELEMENTS(actions), self);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    sheen_window_add_shortcut(self->window, SHEEN_SECTION_GAME, _(keys[i].title), keys[i].action,
                              keys[i].key);
}

/* The editor */

static void
show_value(gpointer label, GVariant *answer)
{
  const char *value = NULL;

  g_variant_get(answer, "m&s", &value);
  g_autofree char *text = g_strconcat("= ", value, NULL);
  gtk_label_set_text(label, text);
  gtk_widget_set_visible(label, value != NULL);
}

/* The symbol is the newest program's, which the one that runs may lag behind, so it goes by name.
 */
static void
describe_value(SheenDebugger *self, const Symbol *symbol, GtkLabel *label)
{
  if (symbol->kind == SYMBOL_IN_SHADER || symbol->constant.kind)
    return;
  sheen_run_ask(debugger_run(self), QUESTION_VALUE,
                g_variant_new("(umssu)", self->calls_up,
                              symbol->routine ? symbol->routine->node->name->text : "",
                              symbol->spelling, HOVER_BYTES),
                label, show_value);
}

static void
on_view_added(SheenDebugger *self, GtkSourceView *view)
{
  gutter_attach(self, view);
  profile_attach(self->window, view);
  sheen_follow(view, G_CALLBACK(describe_value), self, "describe-value", NULL);
}

void
sheen_debugger_attach(SheenWindow *window)
{
  SheenDebugger *self = g_object_new(SHEEN_TYPE_DEBUGGER, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  self->game = sheen_session_get_game(self->session);
  self->breakpoints = sheen_breakpoints_new(self->session);
  sheen_variables_set_debugger(self->variables, self);
  sheen_prompt_set_debugger(self->prompt, self);
  sheen_window_add_page(window, "debugger", _("Debugger"), GTK_WIDGET(self));
  add_actions(self);
  calls_attach(self);
  picker_attach(self);

  sheen_follow(window, G_CALLBACK(on_view_added), self, "view-added", NULL);
  sheen_follow(self->breakpoints, G_CALLBACK(send_breakpoints), self, "changed", NULL);
  sheen_follow(self->game, G_CALLBACK(on_started), self, "started", NULL);
  sheen_follow(self->session, G_CALLBACK(on_program_changed), self, "program-changed", NULL);
  sheen_follow(self->game, G_CALLBACK(on_game_changed), self, "frame", "notify::paused", NULL);
  sheen_follow(self->session, G_CALLBACK(on_game_changed), self, "notify::playing", NULL);
  sheen_follow(sheen_session_get_preview(self->session), G_CALLBACK(refresh_later), self, "frame",
               "stopped", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(debugger_refresh), NULL);
  send_breakpoints(self);
  on_game_changed(self);
}

static void
sheen_debugger_dispose(GObject *object)
{
  SheenDebugger *self = SHEEN_DEBUGGER(object);

  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->breakpoints);
  g_clear_object(&self->mark);
  g_clear_pointer(&self->listed_calls, g_variant_unref);
  g_clear_pointer(&self->watched, g_free);
  G_OBJECT_CLASS(sheen_debugger_parent_class)->dispose(object);
}

static void
sheen_debugger_class_init(SheenDebuggerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_debugger_dispose;
  g_type_ensure(SHEEN_TYPE_VARIABLES);
  g_type_ensure(SHEEN_TYPE_PROMPT);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/debugger/debugger.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenDebugger, status);
  gtk_widget_class_bind_template_child(widget_class, SheenDebugger, calls_pane);
  gtk_widget_class_bind_template_child(widget_class, SheenDebugger, calls);
  gtk_widget_class_bind_template_child(widget_class, SheenDebugger, variables);
  gtk_widget_class_bind_template_child(widget_class, SheenDebugger, prompt);
}

static void
sheen_debugger_init(SheenDebugger *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
