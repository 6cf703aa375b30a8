#include "ui/inspector/row.h"

#include <glib/gi18n.h>

#include "ui/inspector/control.h"
#include "ui/inspector/image-chooser.h"
#include "ui/widgets.h"

enum { FRAMES_PER_LOOK = 3 }; /* at what the program has set; a slider is slow to redraw */

struct _SheenParameterRow {
  GtkBox parent;
  SheenSession *session;
  char *shader, *name;
  UseKind use;
  guint width;

  Constant value; /* in the text */
  Constant typed; /* what the text had before this row changed it */
  Range range;
  gboolean is_held, is_writing;

  gboolean is_driven, is_overridden;
  guint looks;
  Constant override;
  guint64 code_hash; /* of the program that was seen to drive it */

  SheenControl *control; /* or else */
  SheenImageChooser *chooser;
  GtkWidget *heading, *reset;
  GtkLabel *label, *note;
};

G_DEFINE_FINAL_TYPE(SheenParameterRow, sheen_parameter_row, GTK_TYPE_BOX)

/* NULL if the text is too broken to have it. */
static const Parameter *
find(SheenParameterRow *self, const Program *program, const Shader **shader)
{
  const Parameter *found = NULL;

  *shader = self->shader ? program_find_shader(program, self->shader) : NULL;
  const ShaderParameter *own = *shader ? shader_find_parameter(*shader, self->name) : NULL;
  if (own)
    found = own->parameter;
  for (size_t i = 0; !self->shader && i < program->tunables.count; i++)
    if (g_str_equal(program->tunables.items[i]->name->text, self->name))
      found = program->tunables.items[i];
  return found && found->use == self->use && constant_width(&found->value) == self->width ? found
                                                                                          : NULL;
}

/* A GLSL shader's `params` is written nowhere. */
static gboolean
has_text(const Parameter *parameter)
{
  return parameter->span.end > parameter->span.start;
}

static void
show_state(SheenParameterRow *self)
{
  g_autofree char *name =
      g_strdup_printf(self->is_overridden ? _("Hand %s Back to the Program") : _("Reset %s"),
                      gtk_label_get_text(self->label));
  gboolean can_reset =
      self->is_overridden || (!self->is_driven && !constant_equal(&self->value, &self->typed));

  sheen_set_label(self->note, self->is_overridden ? _("overridden") : _("set by program"));
  gtk_widget_set_visible(GTK_WIDGET(self->note), self->is_driven || self->is_overridden);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "parameter.reset", can_reset);
  gtk_widget_set_tooltip_text(self->reset, name);
  sheen_set_name(self->reset, name);
}

/* The text */

void
sheen_parameter_row_update(SheenParameterRow *self)
{
  const Program *program = sheen_session_get_program(self->session);
  const Shader *shader = NULL;
  const Parameter *parameter = find(self, program, &shader);

  if (!parameter)
    return;
  if (self->chooser) {
    sheen_image_chooser_show(self->chooser, program, parameter->value.string->text);
    return;
  }
  /* A default that is half typed reads as 0. */
  EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR && self->value.kind &&
        span_touches(parameter->span, diagnostic->span.file, diagnostic->span.start))
      return;

  if (!self->is_writing && !constant_equal(&parameter->value, &self->value))
    self->typed = parameter->value;
  self->value = parameter->value;
  if (!self->is_held && (!self->is_driven || parameter->has_range))
    self->range = range_for(parameter, &self->typed);
  if (!self->is_driven && !self->is_overridden)
    sheen_control_show(self->control, &self->value, self->range);
  show_state(self);
}

static void
on_image_chosen(SheenParameterRow *self, const char *name)
{
  const Shader *shader = NULL;
  const Parameter *parameter = find(self, sheen_session_get_program(self->session), &shader);
  g_autofree char *text = parameter ? constant_write_string(parameter, name) : NULL;

  if (text)
    sheen_session_edit(self->session, &(TextEdit){parameter->default_span, text}, 1);
}

/* The engine */

static void
apply_override(SheenParameterRow *self)
{
  Engine *engine = sheen_run_get_engine(sheen_session_get_shown_run(self->session));
  if (engine)
    engine_override(engine, self->shader, self->name, self->is_overridden ? &self->override : NULL);
}

static void
set_override(SheenParameterRow *self, const Constant *value)
{
  self->is_overridden = value != NULL;
  if (value)
    self->override = *value;
  apply_override(self);
  show_state(self);
  sheen_run_changed(sheen_session_get_shown_run(self->session));
}

static void
on_started(SheenParameterRow *self)
{
  if (self->is_overridden)
    apply_override(self);
}

/* A behavior drives a parameter only now and then, so that is remembered until the code changes. */
static void
on_frame(SheenParameterRow *self, SheenRun *run)
{
  const Engine *engine = sheen_run_get_engine(run);

  if (self->is_held || self->is_overridden)
    return;
  ParameterState state = engine_parameter(engine, self->shader, self->name);
  gboolean was_driven = self->is_driven;
  self->is_driven =
      state.is_driven || (was_driven && self->code_hash == engine_program(engine)->code_hash);
  self->code_hash = engine_program(engine)->code_hash;
  if (self->is_driven != was_driven)
    sheen_parameter_row_update(self);
  if (!self->is_driven || constant_width(&state.value) != self->width)
    return;
  if (!sheen_run_wants_ticks(run) || self->looks++ % FRAMES_PER_LOOK == 0)
    sheen_control_show(self->control, &state.value, self->range);
}

/* The control */

static void
on_changed(SheenParameterRow *self, const Constant *value)
{
  const Program *program = sheen_session_get_program(self->session);
  const Shader *shader = NULL;
  const Parameter *parameter = find(self, program, &shader);

  if (self->is_driven || self->is_overridden || (parameter && !has_text(parameter))) {
    set_override(self, value);
  } else if (parameter) {
    g_autofree char *text = constant_write(program, shader, parameter, value);
    sheen_session_edit(self->session, &(TextEdit){parameter->default_span, text}, 1);
    self->is_writing = TRUE;
    sheen_parameter_row_update(self);
    self->is_writing = FALSE;
  } else {
    sheen_control_show(self->control, &self->value, self->range);
  }
}

static void
on_held(SheenParameterRow *self, gboolean held)
{
  if (self->is_held == held)
    return;
  self->is_held = held;
  if (held)
    sheen_session_begin_edits(self->session);
  else
    sheen_session_end_edits(self->session);
}

static void
on_reset(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenParameterRow *self = SHEEN_PARAMETER_ROW(widget);
  Constant typed = self->typed;

  if (self->is_overridden)
    set_override(self, NULL);
  else
    on_changed(self, &typed);
  sheen_parameter_row_update(self);
}

GtkWidget *
sheen_parameter_row_new(SheenSession *session, const Shader *shader, const Parameter *parameter)
{
  SheenParameterRow *self = g_object_new(SHEEN_TYPE_PARAMETER_ROW, NULL);
  const char *name = parameter->spelling;

  self->session = session;
  self->shader = shader ? g_strdup(shader->name->text) : NULL;
  self->name = g_strdup(parameter->name->text);
  self->use = parameter->use;
  self->width = (guint)constant_width(&parameter->value);
  gtk_label_set_text(self->label, name);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), name);

  if (self->use == USE_IMAGE) {
    self->chooser = sheen_image_chooser_new(name);
    sheen_follow(self->chooser, G_CALLBACK(on_image_chosen), self, "chosen", NULL);
    gtk_widget_hide(self->reset);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->chooser));
    return GTK_WIDGET(self);
  }
  self->control = self->use == USE_COLOR ? sheen_color_control_new(name)
                  : self->width > 1      ? sheen_vector_control_new(name, self->width)
                                         : sheen_number_control_new(name);
  gtk_box_insert_child_after(GTK_BOX(self), GTK_WIDGET(self->control), self->heading);
  self->value = self->typed = parameter->value;
  self->range = range_for(parameter, &parameter->value);
  sheen_control_show(self->control, &self->value, self->range);
  show_state(self);
  sheen_follow(self->control, G_CALLBACK(on_changed), self, "changed", NULL);
  sheen_follow(self->control, G_CALLBACK(on_held), self, "held", NULL);
  sheen_follow_runs(session, G_CALLBACK(on_started), self, "started");
  if (shader)
    sheen_follow_runs(session, G_CALLBACK(on_frame), self, "frame");
  return GTK_WIDGET(self);
}

/* Nothing may stay held or overridden that the user can no longer let go of. */
static void
sheen_parameter_row_unroot(GtkWidget *widget)
{
  SheenParameterRow *self = SHEEN_PARAMETER_ROW(widget);

  if (self->control)
    g_signal_handlers_disconnect_by_data(self->control, self);
  on_held(self, FALSE);
  if (self->is_overridden)
    set_override(self, NULL);
  GTK_WIDGET_CLASS(sheen_parameter_row_parent_class)->unroot(widget);
}

static void
sheen_parameter_row_finalize(GObject *object)
{
  g_free(SHEEN_PARAMETER_ROW(object)->shader);
  g_free(SHEEN_PARAMETER_ROW(object)->name);
  G_OBJECT_CLASS(sheen_parameter_row_parent_class)->finalize(object);
}

static void
sheen_parameter_row_class_init(SheenParameterRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_parameter_row_finalize;
  widget_class->unroot = sheen_parameter_row_unroot;
  gtk_widget_class_install_action(widget_class, "parameter.reset", NULL, on_reset);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, heading);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, label);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, note);
  gtk_widget_class_bind_template_child(widget_class, SheenParameterRow, reset);
}

static void
sheen_parameter_row_init(SheenParameterRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
