#include <glib/gi18n.h>

#include "ui/probe/probe-private.h"
#include "ui/widgets.h"

/* Numbers that change faster cannot be read, and each change has the code drawn again. */
enum { REST_MILLISECONDS = 80, SWATCH_SIDE = 24 };

G_DEFINE_FINAL_TYPE(SheenProbe, sheen_probe, GTK_TYPE_BOX)

Notes
probe_get_notes(SheenProbe *self)
{
  return (Notes){self->subject ? self->subject->program : NULL, &self->trace,
                 probe_get_shown_variable(self)};
}

void
probe_redraw_notes(SheenProbe *self)
{
  GtkSourceView *view = sheen_window_get_view(self->window);

  if (view)
    gtk_widget_queue_draw(GTK_WIDGET(view));
}

/* The cursor's line if that has something to tell, or else the first fault, or else the result. */
static char *
describe_detail(SheenProbe *self)
{
  const Program *program = sheen_session_get_program(self->session);
  const TracedLine *line = NULL;
  Span cursor;

  if (!self->subject)
    return g_strdup(_("No shader draws this pixel"));
  if (!self->subject->shader->node)
    return g_strdup(_("Values are shown for SHADER blocks, and not for GLSL"));
  if (self->subject->lacks_passes)
    return g_strdup(_("This shader’s passes are too large to be inspected"));
  if (program == self->subject->program && sheen_session_get_cursor(self->session, &cursor))
    line = trace_find_line(&self->trace, cursor.file,
                           source_position(program_source(program, cursor), cursor.start).line);
  char *text = line ? notes_describe(line) : NULL;
  EACH_ITEM (TracedLine, other, &self->trace.lines)
    if (!text && other->fault)
      text = g_strdup_printf(_("⚠ Line %u: %s"), other->number, other->fault);
  return text ? text
              : notes_describe(&(TracedLine){.runs = 1,
                                             .symbol = &(Symbol){.spelling = "COLOR"},
                                             .value = self->trace.color});
}

static void
update_bar(SheenProbe *self)
{
  const SheenSubject *subject = self->subject;
  gboolean has_values = subject && subject->shader->node && !subject->lacks_passes;
  int x = (int)self->pin.x, y = (int)self->pin.y;
  g_autofree char *detail = describe_detail(self);
  g_autofree char *title =
      subject ? g_strdup_printf(_("“%s” at %d, %d"), subject->shader->name->text, x, y)
              : g_strdup_printf(_("Pixel %d, %d"), x, y);
  GtkSnapshot *snapshot = gtk_snapshot_new();

  notes_draw_swatch(snapshot, has_values ? self->trace.color : (ShaderValue){4},
                    &GRAPHENE_RECT_INIT(0, 0, SWATCH_SIDE, SWATCH_SIDE));
  g_autoptr(GdkPaintable) swatch = gtk_snapshot_free_to_paintable(snapshot, NULL);
  gtk_picture_set_paintable(self->swatch, swatch);
  gtk_inscription_set_text(self->title, title);
  gtk_inscription_set_text(self->detail, detail);
}

static char *
describe_trace(const Trace *trace)
{
  GString *all = g_string_new(NULL);

  EACH_ITEM (TracedLine, line, &trace->lines) {
    g_autofree char *text = notes_describe(line);
    g_string_append_printf(all, "%u %s\n", line->number, text ? text : "");
  }
  return g_string_free(all, FALSE);
}

static void
take_subject(SheenProbe *self, SheenSubject *subject)
{
  trace_free(&self->trace);
  g_clear_pointer(&self->subject, sheen_subject_unref);
  if (subject)
    self->subject = sheen_subject_ref(subject);
  if (subject && !subject->lacks_passes)
    self->trace = shader_trace(subject->program, subject->shader, &subject->inputs);

  g_autofree char *told = g_steal_pointer(&self->told);
  self->told = describe_trace(&self->trace);
  if (g_strcmp0(told, self->told) != 0)
    probe_redraw_notes(self);
  probe_list_variables(self);
  update_bar(self);
}

static void on_seen(SheenProbe *self);

static void
end_rest(gpointer data)
{
  SheenProbe *self = data;

  self->rest = 0;
  if (self->is_due)
    on_seen(self);
}

static void
on_seen(SheenProbe *self)
{
  self->is_due = self->rest != 0;
  if (self->is_due)
    return;
  self->rest = g_timeout_add_once(REST_MILLISECONDS, end_rest, self);
  take_subject(self, sheen_watch_get_subject(self->watch));

  const SheenSubject *subject = self->subject;
  if (self->goes_to_shader && subject && subject->shader->node &&
      subject->program == sheen_session_get_program(self->session) &&
      subject->shader != sheen_session_get_shader(self->session))
    sheen_window_show_span(self->window, subject->program, subject->shader->node->value->span, 0);
  self->goes_to_shader = FALSE;
}

/* Where several shaders draw the pixel, the one under the cursor is meant. */
static void
aim(SheenProbe *self)
{
  if (!self->is_pinned)
    return;
  const Shader *shader = sheen_session_get_shader(self->session);
  const char *name = shader ? shader->name->text : self->shown_shader;
  sheen_watch_aim(self->watch, &(SheenAim){name, TRUE, TRUE, self->pin.x, self->pin.y});
  update_bar(self);
}

void
probe_pin(SheenProbe *self, const graphene_point_t *place)
{
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->window), "inspect-pixel");

  self->is_pinned = place != NULL;
  g_clear_handle_id(&self->rest, g_source_remove);
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(self->is_pinned));
  gtk_widget_set_visible(GTK_WIDGET(self), self->is_pinned);
  sheen_loupe_mark(self->loupe, place);
  if (place) {
    self->pin = *place;
    aim(self);
    return;
  }
  if (!probe_get_shown_pass(self))
    probe_show_variable(self, NULL);
  sheen_loupe_magnify(self->loupe, NULL);
  sheen_watch_aim(self->watch, NULL);
  take_subject(self, NULL);
}

static void
unpin(SheenProbe *self)
{
  if (self->is_pinned)
    probe_pin(self, NULL);
}

/* The pin starts in the middle, and the arrow keys move it from there. */
static void
on_inspect(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenProbe *self = data;
  const RunReport *report = sheen_session_get_report(self->session);

  if (!report || !g_variant_get_boolean(state)) {
    unpin(self);
    return;
  }
  self->goes_to_shader = TRUE;
  probe_pin(self, &GRAPHENE_POINT_INIT((float)report->status.screen_width / 2,
                                       (float)report->status.screen_height / 2));
  gtk_widget_grab_focus(GTK_WIDGET(sheen_window_get_picture(self->window)));
}

void
sheen_probe_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"inspect-pixel", .state = "false", .change_state = on_inspect}};
  SheenProbe *self = g_object_new(SHEEN_TYPE_PROBE, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "color-select-symbolic", "action-name",
                   "win.inspect-pixel", "has-frame", FALSE, "focus-on-click", FALSE, "valign",
                   GTK_ALIGN_CENTER, "tooltip-text", _("Inspect a Pixel"), NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  self->loupe = sheen_loupe_new(window);
  self->watch = sheen_watch_new(window);
  sheen_set_name(button, _("Inspect a Pixel"));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_PICTURE_TOOLS, button);
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, sheen_pass_chooser_new(self));
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self->loupe));
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, SHEEN_SECTION_SHADER, _("Inspect a Pixel"), "win.inspect-pixel",
                            "<Control>p");

  sheen_follow(self->watch, G_CALLBACK(on_seen), self, "seen", NULL);
  sheen_follow(self->session, G_CALLBACK(aim), self, "cursor-moved", NULL);
  sheen_follow(self->session, G_CALLBACK(unpin), self, "opened", "notify::playing", NULL);
  probe_follow_pointer(self);
  probe_follow_chooser(self);
}

static void
sheen_probe_finalize(GObject *object)
{
  SheenProbe *self = SHEEN_PROBE(object);

  g_clear_handle_id(&self->rest, g_source_remove);
  g_clear_object(&self->watch);
  trace_free(&self->trace);
  g_clear_pointer(&self->subject, sheen_subject_unref);
  g_free(self->told);
  g_free(self->shown_shader);
  g_free(self->shown_name);
  G_OBJECT_CLASS(sheen_probe_parent_class)->finalize(object);
}

static void
sheen_probe_class_init(SheenProbeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_probe_finalize;
  g_signal_new("shown-changed", SHEEN_TYPE_PROBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/probe/probe.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProbe, swatch);
  gtk_widget_class_bind_template_child(widget_class, SheenProbe, title);
  gtk_widget_class_bind_template_child(widget_class, SheenProbe, detail);
  gtk_widget_class_bind_template_child(widget_class, SheenProbe, chooser);
  gtk_widget_class_bind_template_child(widget_class, SheenProbe, names);
}

static void
sheen_probe_init(SheenProbe *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
