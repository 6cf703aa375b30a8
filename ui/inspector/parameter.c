#include "ui/inspector/parameter.h"

#include <math.h>

#include "lang/assist/lists.h"

enum { FRAMES_PER_UPDATE = 3 }; /* from what the program has set; a slider is slow to redraw */

G_DEFINE_FINAL_TYPE(SheenParameter, sheen_parameter, G_TYPE_OBJECT)

static void
emit_changed(SheenParameter *self)
{
  g_signal_emit_by_name(self, "changed");
}

/* Values */

static Constant *
items_of(const GArray *values)
{
  return (Constant *)values->data;
}

static GArray *
copy_defaults(const Parameter *parameter)
{
  GArray *values = g_array_new(FALSE, FALSE, sizeof(Constant));

  return parameter->use == USE_LIST
             ? g_array_append_vals(values, parameter->items, (guint)parameter->item_count)
             : g_array_append_vals(values, &parameter->value, 1);
}

static gboolean
are_equal(const GArray *a, const GArray *b)
{
  gboolean is_same = a->len == b->len;

  for (guint i = 0; is_same && i < a->len; i++)
    is_same = constant_equal(&items_of(a)[i], &items_of(b)[i]);
  return is_same;
}

static void
replace(GArray **place, GArray *values)
{
  g_array_ref(values);
  g_array_unref(*place);
  *place = values;
}

/* All of a list's items share a range. It stays as it is while it holds them, unless `is_new`. */
static void
fit_list_range(SheenParameter *self, gboolean is_new)
{
  double numbers[LIMIT_SHADER_VALUES * 4];
  size_t count = 0;

  for (guint i = 0; i < MIN(self->shown->len, LIMIT_SHADER_VALUES); i++)
    for (guint part = 0; part < self->width; part++) {
      double number = numbers[count++] = items_of(self->shown)[i].parts[part];
      is_new |= number < self->range.from || number > self->range.to;
    }
  const Shader *shader = NULL;
  const Parameter *parameter = is_new ? sheen_parameter_find(self, &shader) : NULL;
  if (parameter)
    self->range = slider_range(parameter, numbers, count);
}

static void
show(SheenParameter *self, GArray *values)
{
  replace(&self->shown, values);
  self->chosen = MIN(self->chosen, MAX(values->len, 1) - 1);
  if (self->use == USE_LIST)
    fit_list_range(self, FALSE);
}

const Constant *
sheen_parameter_get(SheenParameter *self)
{
  static const Constant zeros[] = {{0}, {KINDS_NUMBER}, {KINDS_PAIR}, {KINDS_TRIPLE}, {KINDS_QUAD}};

  return self->shown->len ? &items_of(self->shown)[self->chosen] : &zeros[self->width];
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
take_defaults(SheenParameter *self, const Shader *shader, const Parameter *parameter,
              gboolean is_typed)
{
  g_autoptr(GArray) values = copy_defaults(parameter);
  gboolean is_new = is_typed && !are_equal(values, self->values);

  if (is_new)
    replace(&self->typed, values);
  replace(&self->values, values);
  if (!self->is_driven && !self->is_overridden)
    show(self, values);
  if (self->use == USE_LIST) {
    self->fewest_items = (guint)list_fewest_items(shader, parameter);
    self->most_items = (guint)list_most_items(shader, parameter);
    fit_list_range(self, is_new || parameter->has_range);
  } else if (!self->is_held && (!self->is_driven || parameter->has_range)) {
    self->range = sheen_session_get_slider_range(self->session, shader, parameter);
  }
}

static void
read_text(SheenParameter *self, gboolean is_typed)
{
  const Shader *shader = NULL;
  const Parameter *parameter = sheen_parameter_find(self, &shader);

  if (parameter && !has_error(self, parameter))
    take_defaults(self, shader, parameter, is_typed);
  else if (!self->is_driven && !self->is_overridden)
    show(self, self->values);
  emit_changed(self);
}

void
sheen_parameter_update(SheenParameter *self)
{
  read_text(self, TRUE);
}

static void
write_text(SheenParameter *self, Span span, Buffer *text)
{
  sheen_session_edit(self->session, &(TextEdit){span, buffer_text(text)}, 1);
  buffer_free(text);
}

static void
write_values(SheenParameter *self, const Shader *shader, const Parameter *parameter,
             const GArray *values)
{
  Buffer text = {0};

  if (parameter->use != USE_LIST) {
    sheen_session_keep_slider_range(self->session, shader, parameter, self->range,
                                    items_of(values));
    parameter_write_value(sheen_session_get_program(self->session), shader, parameter,
                          items_of(values), &text);
    write_text(self, parameter->default_span, &text);
  } else if (!has_error(self, parameter)) {
    write_text(self, list_write_items(shader, parameter, items_of(values), values->len, &text),
               &text);
  }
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
  write_text(self, parameter->default_span, &text);
}

/* The run */

static void
set_override(SheenParameter *self, GArray *values)
{
  self->is_overridden = values != NULL;
  if (values)
    show(self, values);
  sheen_session_override(self->session, self->shader, self->name, values ? items_of(values) : NULL,
                         values ? values->len : 0);
}

static gboolean
fits(SheenParameter *self, const GArray *values)
{
  return (self->use == USE_LIST || values->len == 1) &&
         (values->len == 0 || constant_width(items_of(values)) == self->width);
}

/* A behavior drives a parameter only now and then, so that is remembered until the code changes. */
void
sheen_parameter_follow_run(SheenParameter *self, SheenRun *run)
{
  const RunReport *report = sheen_run_get_report(run);

  if (!self->shader || self->width == 0 || self->is_held || self->is_overridden)
    return;
  g_autoptr(GArray) driven = run_report_find_driven(report, self->shader, self->name);
  gboolean was_driven = self->is_driven;
  self->is_driven = driven || (was_driven && self->code_hash == report->program->code_hash);
  self->code_hash = report->program->code_hash;
  if (self->is_driven != was_driven)
    sheen_parameter_update(self);
  GArray *values = driven ? driven : self->values;
  if (!self->is_driven || !fits(self, values) ||
      (sheen_run_wants_ticks(run) && self->frames_seen++ % FRAMES_PER_UPDATE != 0))
    return;
  show(self, values);
  emit_changed(self);
}

/* The control */

gboolean
parameter_has_text(const Parameter *parameter)
{
  return parameter->span.end > parameter->span.start;
}

static void
set_values(SheenParameter *self, GArray *values)
{
  const Shader *shader = NULL;
  const Parameter *parameter = sheen_parameter_find(self, &shader);

  if (self->is_driven || self->is_overridden || (parameter && !parameter_has_text(parameter)))
    set_override(self, values);
  else if (parameter)
    write_values(self, shader, parameter, values);
  read_text(self, FALSE);
}

void
sheen_parameter_set(SheenParameter *self, const Constant *value)
{
  g_autoptr(GArray) values = g_array_copy(self->shown);

  if (values->len == 0)
    return;
  Constant *item = &items_of(values)[self->chosen];
  *item = *value;
  for (guint part = 0; self->is_whole && part < self->width; part++)
    item->parts[part] = round(item->parts[part]);
  set_values(self, values);
}

void
sheen_parameter_choose_item(SheenParameter *self, guint index)
{
  self->chosen = index;
  show(self, self->shown);
  emit_changed(self);
}

void
sheen_parameter_add_item(SheenParameter *self)
{
  g_autoptr(GArray) values = g_array_copy(self->shown);
  guint index = MIN(self->chosen + 1, values->len);

  set_values(self, g_array_insert_vals(values, index, sheen_parameter_get(self), 1));
  sheen_parameter_choose_item(self, index);
}

void
sheen_parameter_remove_item(SheenParameter *self)
{
  g_autoptr(GArray) values = g_array_copy(self->shown);

  set_values(self, g_array_remove_index(values, self->chosen));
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
  return self->is_overridden || (!self->is_driven && !are_equal(self->values, self->typed));
}

void
sheen_parameter_reset(SheenParameter *self)
{
  if (self->is_overridden)
    set_override(self, NULL);
  else
    set_values(self, self->typed);
  sheen_parameter_update(self);
}

void
sheen_parameter_release(SheenParameter *self)
{
  sheen_parameter_hold(self, FALSE);
  if (self->is_overridden)
    set_override(self, NULL);
}

/* The type */

static ParameterLook
look_of(const Shader *shader, const Parameter *parameter)
{
  gboolean is_bit = parameter->control == CONTROL_WHOLE && parameter->has_range &&
                    parameter->from == 0 && parameter->to == 1;

  if (parameter->use == USE_IMAGE)
    return LOOK_IMAGE;
  if (parameter->use == USE_COLOR ||
      (parameter->use == USE_LIST && list_holds_colors(shader, parameter)))
    return LOOK_COLOR;
  if (parameter->control == CONTROL_CHOICE)
    return LOOK_CHOICE;
  return parameter->control == CONTROL_SWITCH || is_bit ? LOOK_SWITCHES : LOOK_SLIDERS;
}

char *
sheen_parameter_make_key(const Shader *shader, const Parameter *parameter)
{
  GString *key = g_string_new(NULL);

  g_string_printf(key, "%s\n%s\n%d %zu %d %d", shader ? shader->name->text : "\n",
                  parameter->spelling, parameter->use, constant_width(&parameter->value),
                  parameter->control, look_of(shader, parameter));
  for (size_t i = 0; i < parameter->choice_count; i++)
    g_string_append_printf(key, "\n%a %s", parameter->choices[i].value,
                           parameter->choices[i].label);
  return g_string_free(key, FALSE);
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
  self->look = look_of(shader, parameter);
  self->is_whole = parameter->control == CONTROL_WHOLE;
  self->labels = g_new0(char *, parameter->choice_count + 1);
  self->choices = g_array_new(FALSE, FALSE, sizeof(double));
  for (size_t i = 0; i < parameter->choice_count; i++) {
    self->labels[i] = g_utf8_make_valid(parameter->choices[i].label, -1);
    g_array_append_val(self->choices, parameter->choices[i].value);
  }
  self->values = copy_defaults(parameter);
  self->shown = g_array_ref(self->values);
  self->typed = g_array_ref(self->values);
  self->range = sheen_session_get_slider_range(session, shader, parameter);
  if (self->use == USE_LIST)
    fit_list_range(self, TRUE);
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
  g_strfreev(self->labels);
  g_array_unref(self->choices);
  g_array_unref(self->shown);
  g_array_unref(self->values);
  g_array_unref(self->typed);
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
