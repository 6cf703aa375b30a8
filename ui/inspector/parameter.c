#include "ui/inspector/parameter.h"

enum { FRAMES_PER_LOOK = 3 }; /* at what the program has set; a slider is slow to redraw */

G_DEFINE_FINAL_TYPE(SheenParameter, sheen_parameter, G_TYPE_OBJECT)

static void
emit_changed(SheenParameter *self)
{
  g_signal_emit_by_name(self, "changed");
}

/* The text */

const Parameter *
sheen_parameter_find(SheenParameter *self, const Shader **shader)
{
  const Program *program = sheen_session_get_program(self->session);
  const Parameter *found = NULL;

  *shader = self->shader ? program_find_shader(program, self->shader) : NULL;
  const ShaderParameter *own = *shader ? shader_find_parameter(*shader, self->name) : NULL;
  if (own)
    found = own->parameter;
  for (size_t i = 0; !self->shader && !found && i < program->tunables.count; i++)
    if (g_str_equal(program->tunables.items[i]->name->text, self->name))
      found = program->tunables.items[i];
  return found && found->use == self->use && constant_width(&found->value) == self->width ? found
                                                                                          : NULL;
}

/* A default that is half typed reads as 0. */
static gboolean
has_error(SheenParameter *self, const Parameter *parameter)
{
  const Program *program = sheen_session_get_program(self->session);

  EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR &&
        span_touches(parameter->span, diagnostic->span.file, diagnostic->span.start))
      return TRUE;
  return FALSE;
}

static void
read_text(SheenParameter *self, gboolean is_typed)
{
  const Shader *shader = NULL;
  const Parameter *parameter = sheen_parameter_find(self, &shader);

  if (parameter && !has_error(self, parameter)) {
    if (is_typed && !constant_equal(&parameter->value, &self->value))
      self->typed = parameter->value;
    self->value = parameter->value;
    if (!self->is_held && (!self->is_driven || parameter->has_range))
      self->range = sheen_session_get_slider_range(self->session, shader, parameter);
  }
  if (!self->is_driven && !self->is_overridden)
    self->shown = self->value;
  emit_changed(self);
}

void
sheen_parameter_update(SheenParameter *self)
{
  read_text(self, TRUE);
}

static void
write_default(SheenParameter *self, const Parameter *parameter, Buffer *text)
{
  sheen_session_edit(self->session, &(TextEdit){parameter->default_span, buffer_text(text)}, 1);
  buffer_free(text);
}

void
sheen_parameter_set_image(SheenParameter *self, const char *name)
{
  const Shader *shader = NULL;
  const Parameter *parameter = sheen_parameter_find(self, &shader);
  Buffer text = {0};

  if (!parameter)
    return;
  parameter_write_string(shader, parameter, name, &text);
  write_default(self, parameter, &text);
}

/* The run */

static void
set_override(SheenParameter *self, const Constant *value)
{
  self->is_overridden = value != NULL;
  if (value)
    self->shown = *value;
  sheen_session_override(self->session, self->shader, self->name, value);
}

/* A behavior drives a parameter only now and then, so that is remembered until the code changes. */
void
sheen_parameter_follow_run(SheenParameter *self, SheenRun *run)
{
  const RunReport *report = sheen_run_get_report(run);
  Constant value = {0};

  if (!self->shader || self->width == 0 || self->is_held || self->is_overridden)
    return;
  gboolean was_driven = self->is_driven;
  self->is_driven = run_report_find_driven(report, self->shader, self->name, &value) ||
                    (was_driven && self->code_hash == report->program->code_hash);
  self->code_hash = report->program->code_hash;
  if (self->is_driven != was_driven)
    sheen_parameter_update(self);
  if (!value.kind && self->is_driven)
    value = self->value;
  if (!self->is_driven || constant_width(&value) != self->width ||
      (sheen_run_wants_ticks(run) && self->looks++ % FRAMES_PER_LOOK != 0))
    return;
  self->shown = value;
  emit_changed(self);
}

/* The control */

/* A GLSL shader's `params` is written nowhere. */
static gboolean
has_text(const Parameter *parameter)
{
  return parameter->span.end > parameter->span.start;
}

void
sheen_parameter_set(SheenParameter *self, const Constant *value)
{
  const Shader *shader = NULL;
  const Parameter *parameter = sheen_parameter_find(self, &shader);
  Buffer text = {0};

  if (self->is_driven || self->is_overridden || (parameter && !has_text(parameter))) {
    set_override(self, value);
  } else if (parameter) {
    sheen_session_keep_slider_range(self->session, shader, parameter, self->range, value);
    parameter_write_value(sheen_session_get_program(self->session), shader, parameter, value,
                          &text);
    write_default(self, parameter, &text);
  }
  read_text(self, FALSE);
}

void
sheen_parameter_hold(SheenParameter *self, gboolean held)
{
  if (self->is_held == held)
    return;
  self->is_held = held;
  if (held)
    sheen_session_begin_edits(self->session);
  else
    sheen_session_end_edits(self->session);
}

gboolean
sheen_parameter_can_reset(SheenParameter *self)
{
  return self->is_overridden || (!self->is_driven && !constant_equal(&self->value, &self->typed));
}

void
sheen_parameter_reset(SheenParameter *self)
{
  Constant typed = self->typed;

  if (self->is_overridden)
    set_override(self, NULL);
  else
    sheen_parameter_set(self, &typed);
  sheen_parameter_update(self);
}

void
sheen_parameter_let_go(SheenParameter *self)
{
  sheen_parameter_hold(self, FALSE);
  if (self->is_overridden)
    set_override(self, NULL);
}

/* The type */

char *
sheen_parameter_make_key(const Shader *shader, const Parameter *parameter)
{
  return g_strdup_printf("%s\n%s\n%d %zu", shader ? shader->name->text : "\n", parameter->spelling,
                         parameter->use, constant_width(&parameter->value));
}

SheenParameter *
sheen_parameter_new(SheenSession *session, const Shader *shader, const Parameter *parameter)
{
  SheenParameter *self = g_object_new(SHEEN_TYPE_PARAMETER, NULL);

  self->session = session;
  self->shader = shader ? g_strdup(shader->name->text) : NULL;
  self->name = g_strdup(parameter->name->text);
  self->spelling = g_strdup(parameter->spelling);
  self->use = parameter->use;
  self->width = (guint)constant_width(&parameter->value);
  self->shown = self->value = self->typed = parameter->value;
  self->range = sheen_session_get_slider_range(session, shader, parameter);
  return self;
}

static void
sheen_parameter_finalize(GObject *object)
{
  SheenParameter *self = SHEEN_PARAMETER(object);

  g_free(self->shader);
  g_free(self->name);
  g_free(self->spelling);
  g_free(self->heading);
  G_OBJECT_CLASS(sheen_parameter_parent_class)->finalize(object);
}

static void
sheen_parameter_class_init(SheenParameterClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_parameter_finalize;
  g_signal_new("changed", SHEEN_TYPE_PARAMETER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void
sheen_parameter_init(SheenParameter *self)
{
}
