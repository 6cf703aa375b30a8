/* Stopping and stepping the game, and keeping the page in step with it. */
#include "ui/debugger/debugger.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

enum { REFRESH_MS = 200, HOVER_BYTES = 300, ANSWER_BYTES = 1000 };

G_DEFINE_FINAL_TYPE(SheenDebugger, sheen_debugger, GTK_TYPE_BOX)

Engine *
debugger_engine(SheenDebugger *self)
{
  return sheen_run_get_engine(sheen_session_get_shown_run(self->session));
}

Vm *
debugger_vm(SheenDebugger *self)
{
  return debugger_engine(self) ? engine_vm(debugger_engine(self)) : NULL;
}

static Vm *
game_vm(SheenDebugger *self)
{
  return sheen_run_get_engine(self->game) ? engine_vm(sheen_run_get_engine(self->game)) : NULL;
}

static gboolean
is_stopped(SheenDebugger *self)
{
  return game_vm(self) && engine_state(sheen_run_get_engine(self->game)) == ENGINE_AT_BREAK;
}

size_t
debugger_depth(SheenDebugger *self)
{
  size_t innermost = vm_call_count(debugger_vm(self)) - 1;
  return innermost - MIN(self->calls_up, innermost);
}

char *
debugger_place_text(const Program *program, Span span)
{
  const Source *source = program_source(program, span);
  return g_strdup_printf("%s:%u", source->path, source_position(source, span.start).line);
}

gboolean
debugger_run_line(SheenDebugger *self, const char *line, Buffer *answer, Evaluated *result,
                  Problem *problem)
{
  if (!debugger_vm(self))
    return problem_set(problem, _("nothing is running. Press F5 first"));
  gboolean has_run =
      vm_evaluate(debugger_vm(self), debugger_depth(self), line, EVALUATE_DOING, result, problem);
  if (has_run && result->is_value)
    value_summarize(result->value, ANSWER_BYTES, answer);
  if (result->may_have_changed) {
    engine_note_edit(debugger_engine(self));
    sheen_run_changed(sheen_session_get_shown_run(self->session));
  }
  return has_run;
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
  Vm *vm = game_vm(self);
  GtkTextIter start;

  if (is_stopped(self) && self->mark && vm_program(vm) != sheen_session_get_program(self->session))
    return;
  clear_mark(self);
  SheenDocument *document =
      is_stopped(self) ? sheen_session_locate(self->session, vm_program(vm),
                                              vm_call(vm, vm_call_count(vm) - 1).span, &start, NULL)
                       : NULL;
  if (document)
    self->mark = g_object_ref(gtk_source_buffer_create_source_mark(
        GTK_SOURCE_BUFFER(document), NULL, SHEEN_STOPPED_MARK, &start));
}

static char *
status_text(SheenDebugger *self)
{
  Vm *vm = debugger_vm(self);
  SheenRun *run = sheen_session_get_shown_run(self->session);

  if (!vm)
    return g_strdup(_("Nothing is running"));
  if (run != self->game)
    return g_strdup(_("Preview · breakpoints stop the game, which F5 starts"));
  g_autofree char *place =
      debugger_place_text(vm_program(vm), vm_call(vm, vm_call_count(vm) - 1).span);
  switch (engine_state(debugger_engine(self))) {
  case ENGINE_AT_BREAK: return g_strdup_printf(_("Stopped before %s"), place);
  case ENGINE_FAILED: return g_strdup_printf(_("Failed at %s"), place);
  case ENGINE_ENDED: return g_strdup(_("The game has ended"));
  default: return g_strdup(sheen_run_get_paused(run) ? _("Paused") : _("Running"));
  }
}

void
debugger_refresh(SheenDebugger *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  g_autofree char *status = status_text(self);
  sheen_set_label(self->status, status);
  calls_refresh(self);
  sheen_variables_refresh(self->variables);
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
  g_clear_pointer(&self->informed, program_unref);
  if (!game_vm(self))
    return;
  self->informed = program_ref(vm_program(game_vm(self)));
  sheen_breakpoints_send(self->breakpoints, game_vm(self));
}

static void
announce_stop(SheenDebugger *self)
{
  Vm *vm = game_vm(self);
  g_autofree char *problem =
      vm_stop_problem(vm)
          ? g_strdup_printf(_("The breakpoint’s condition cannot be worked out: %s"),
                            vm_stop_problem(vm))
          : NULL;

  self->calls_up = 0;
  clear_mark(self);
  sheen_prompt_answer(self->prompt, problem, TRUE);
  sheen_window_show_page(self->window, "debugger");
  sheen_window_show_span(self->window, vm_program(vm), vm_call(vm, vm_call_count(vm) - 1).span, 0);
  debugger_refresh(self);
}

static void
on_game_changed(SheenDebugger *self)
{
  Vm *vm = game_vm(self);
  gboolean is_new_stop = is_stopped(self) && !self->is_stop_known;
  EngineState state = vm ? engine_state(sheen_run_get_engine(self->game)) : ENGINE_BETWEEN_FRAMES;
  gboolean can_step = state != ENGINE_FAILED && state != ENGINE_ENDED;

  if (self->informed != (vm ? vm_program(vm) : NULL))
    send_breakpoints(self);
  self->is_stop_known = is_stopped(self);
  if (is_new_stop)
    announce_stop(self);
  place_mark(self);
  sheen_enable_action(self->window, "continue", vm && can_step && sheen_run_get_paused(self->game));
  sheen_enable_action(self->window, "step-over", can_step);
  sheen_enable_action(self->window, "step-into", can_step);
  sheen_enable_action(self->window, "step-out", is_stopped(self) && vm_call_count(vm) > 1);
  refresh_later(self);
}

static gboolean
on_advance(SheenDebugger *self)
{
  self->is_stop_known = FALSE;
  self->calls_up = 0;
  return FALSE;
}

static void
on_started(SheenDebugger *self)
{
  self->is_stop_known = self->has_sprite = FALSE;
  send_breakpoints(self);
  if (self->steps_from_start)
    vm_set_step(game_vm(self), STEP_INTO);
}

/* Actions */

/* A step over the end of a frame takes two runs. One that takes longer is played at normal speed.
 */
static void
step(SheenDebugger *self, Step how)
{
  if (!game_vm(self)) {
    self->steps_from_start = TRUE;
    g_action_group_activate_action(G_ACTION_GROUP(self->window), "run", NULL);
    self->steps_from_start = FALSE;
    return;
  }
  vm_set_step(game_vm(self), is_stopped(self) ? how : STEP_INTO);
  sheen_run_step(self->game);
  if (game_vm(self) && engine_state(sheen_run_get_engine(self->game)) == ENGINE_BETWEEN_FRAMES)
    sheen_run_step(self->game);
  if (game_vm(self) && !is_stopped(self) && !vm_error(game_vm(self)))
    sheen_run_set_paused(self->game, FALSE);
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
  sheen_window_add_menu_item(self->window, SHEEN_SECTION_GAME, _("_Debugger"), "win.debugger");
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    sheen_window_add_shortcut(self->window, SHEEN_SECTION_GAME, _(keys[i].title), keys[i].action,
                              keys[i].key);
}

/* The editor */

/* The symbol is the newest program's, which the one that runs may lag behind, so it goes by name.
 */
static char *
describe_value(SheenDebugger *self, const Symbol *symbol)
{
  Vm *vm = debugger_vm(self);
  if (!vm || symbol->kind == SYMBOL_IN_SHADER || symbol->constant.kind)
    return NULL;

  size_t depth = symbol->routine ? debugger_depth(self) : 0;
  while (depth > 0 && !g_str_equal(vm_call(vm, depth).routine->node->name->text,
                                   symbol->routine->node->name->text))
    depth--;
  Evaluated result;
  if ((symbol->routine && depth == 0) ||
      !vm_evaluate(vm, depth, symbol->spelling, EVALUATE_LOOKING, &result, NULL))
    return NULL;
  return debugger_value_text(result.value, HOVER_BYTES);
}

static void
on_view_added(SheenDebugger *self, GtkSourceView *view)
{
  gutter_attach(self, view);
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
  shares_attach(window);

  sheen_follow(window, G_CALLBACK(on_view_added), self, "view-added", NULL);
  sheen_follow(self->breakpoints, G_CALLBACK(send_breakpoints), self, "changed", NULL);
  sheen_follow(self->game, G_CALLBACK(on_started), self, "started", NULL);
  sheen_follow(self->game, G_CALLBACK(on_advance), self, "advance", NULL);
  sheen_follow(self->game, G_CALLBACK(on_game_changed), self, "frame", "notify::paused", NULL);
  sheen_follow(self->session, G_CALLBACK(on_game_changed), self, "notify::playing", NULL);
  sheen_follow(sheen_session_get_preview(self->session), G_CALLBACK(refresh_later), self, "frame",
               "stopping", NULL);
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
  g_clear_pointer(&self->informed, program_unref);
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
