/* The values that a shader runs with: its defaults, what the program and behaviors have set on one
 * sprite or layer, and the inspector's overrides. A setting that no longer fits, after an edit, is
 * passed over. */
#include <string.h>

#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/shaders.h"

bool
shaders_refuse_parameter(const ShaderSlot *slot, const char *name, Problem *problem)
{
  Suggestion near = suggestion_for(name);
  for (size_t i = 0; i < slot->shader->parameter_count; i++)
    suggestion_consider(&near, slot->parameter_names[i]->text);
  if (near.best)
    return problem_set(problem, _("the shader “%s” has no parameter “%s”. Did you mean “%s”?"),
                       slot->name->text, name, near.best);
  return problem_set(problem,
                     _("the shader “%s” has no parameter “%s”. Give it one with a USE line"),
                     slot->name->text, name);
}

ShaderSlot *
shaders_find(const Engine *engine, const Name *name)
{
  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots)
    if (slot->name == name)
      return slot;
  return NULL;
}

ShaderSlot *
shaders_find_text(const Engine *engine, const char *name, Problem *problem)
{
  ShaderSlot *found = shaders_find(engine, assets_find_name(assets_of(engine), name));
  if (!found && problem) {
    Suggestion near = suggestion_for(name);
    EACH_ITEM (const ShaderSlot, slot, &shaders_of(engine)->slots)
      suggestion_consider(&near, slot->name->text);
    refuse_name(&near, _("no shader is named “%s”. Write a SHADER block with that name"),
                _("no shader is named “%s”. Did you mean “%s”?"), problem);
  }
  return found;
}

static void
take_tunable(const Settings *settings, const Parameter *tunable, Constant *value)
{
  EACH_ITEM (const Setting, setting, settings)
    if (!setting->shader && strcmp(setting->name->text, tunable->name->text) == 0 &&
        setting->width == constant_width(value)) {
      memcpy(value->parts, setting->parts, sizeof value->parts);
      value->string = setting->image;
    }
}

Constant
shaders_tunable(const Engine *engine, const Parameter *tunable)
{
  Constant value = tunable->value;
  take_tunable(&shaders_of(engine)->defaults, tunable, &value);
  take_tunable(&shaders_of(engine)->overrides, tunable, &value);
  return value;
}

static Constant
read_tunable(void *context, const Parameter *tunable)
{
  return shaders_tunable(context, tunable);
}

Tunables
engine_tunables(Engine *engine)
{
  return (Tunables){read_tunable, engine};
}

static const ShaderParameter *
find_parameter(const ShaderSlot *slot, const Name *shader, const Name *name, size_t width,
               bool is_list)
{
  for (size_t i = 0; shader == slot->name && i < slot->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &slot->shader->parameters[i];
    if (slot->parameter_names[i] == name && parameter->width == width &&
        (parameter->parameter->use == USE_LIST) == is_list)
      return parameter;
  }
  return NULL;
}

static void
note_driven(const ShaderSlot *slot, const ShaderParameter *parameter, ShaderValues *values)
{
  size_t place = (size_t)(parameter - slot->shader->parameters);
  values->driven[place / 64] |= UINT64_C(1) << place % 64;
}

static void
apply_setting(const ShaderSlot *slot, const Setting *setting, ShaderValues *values, bool is_driving)
{
  const ShaderParameter *parameter =
      find_parameter(slot, setting->shader, setting->name, setting->width, false);
  if (!parameter)
    return;
  if (!parameter->width)
    values->images[parameter->index] = setting->image;
  for (size_t part = 0; part < parameter->width; part++)
    values->numbers.at[parameter->index + part] = (float)setting->parts[part];
  if (is_driving)
    note_driven(slot, parameter, values);
}

/* They are all emptied first, since one may need the room that another gives up. */
static bool
apply_lists(const ShaderSlot *slot, const ListSettings *lists, ShaderValues *values,
            bool is_driving, Problem *problem)
{
  bool fits = true;
  for (int is_filling = 0; is_filling < 2; is_filling++)
    EACH_ITEM (const ListSetting, list, lists) {
      const ShaderParameter *parameter =
          find_parameter(slot, list->shader, list->name, list->width, true);
      if (parameter)
        fits &= shader_set_list(slot->shader, parameter, list->items[0],
                                is_filling ? list->count : 0, &values->numbers, problem);
      if (parameter && is_driving)
        note_driven(slot, parameter, values);
    }
  return fits;
}

void
shaders_apply_defaults(const Engine *engine, ShaderSlot *slot)
{
  EACH_ITEM (const Setting, setting, &shaders_of(engine)->defaults)
    apply_setting(slot, setting, &slot->defaults, false);
  apply_lists(slot, &shaders_of(engine)->default_lists, &slot->defaults, false, NULL);
}

static bool
fill_values(const Engine *engine, const ShaderSlot *slot, const Extras *extras,
            ShaderValues *values, Problem *problem)
{
  memcpy(values, &slot->defaults,
         offsetof(ShaderValues, numbers) + shader_slot_count(slot->shader) * sizeof(float[4]));
  bool fits = true;
  if (extras) {
    fits = apply_lists(slot, &extras->lists, values, true, problem);
    EACH_ITEM (const Setting, setting, &extras->settings)
      apply_setting(slot, setting, values, true);
    EACH_ITEM (const Track, track, &extras->tracks)
      if (track->kind == TRACK_SHADER && track->has_begun)
        apply_setting(slot, &track->now, values, true);
  }
  EACH_ITEM (const Setting, setting, &shaders_of(engine)->overrides)
    apply_setting(slot, setting, values, false);
  apply_lists(slot, &shaders_of(engine)->list_overrides, values, false, NULL);
  return fits;
}

void
shaders_fill_values(const Engine *engine, const ShaderSlot *slot, const Extras *extras,
                    ShaderValues *values)
{
  fill_values(engine, slot, extras, values, NULL);
}

static bool
check_loops(Engine *engine, ShaderSlot *slot, const ShaderNumbers *numbers, Span *place,
            Problem *problem)
{
  size_t size = shader_slot_count(slot->shader) * sizeof(float[4]);
  if (slot->is_counted && memcmp(&slot->counted, numbers, size) == 0)
    return true;
  slot->is_counted =
      shader_check_loops(slot->shader, numbers, engine_tunables(engine), place, problem);
  memcpy(&slot->counted, numbers, size);
  return slot->is_counted;
}

void
shaders_fail(Engine *engine, const Diagnostics *errors)
{
  Program *program = engine_program(engine);
  Buffer report = {0};
  EACH_ITEM (const Diagnostic, error, &errors->list)
    diagnostic_print(error, program_source(program, error->span), engine_options(engine)->folder,
                     &report);
  engine_fail(engine, program, errors->list.items[0].span, errors->list.items[0].message,
              buffer_text(&report));
  buffer_free(&report);
}

bool
shaders_enforce_loop_limit(Engine *engine, ShaderSlot *slot, const ShaderNumbers *numbers)
{
  Span place;
  Problem problem;
  if (check_loops(engine, slot, numbers, &place, &problem))
    return true;
  Diagnostics errors = {0};
  diagnostics_error(&errors, place, "%s", problem.message);
  if (!engine_error(engine))
    shaders_fail(engine, &errors);
  diagnostics_free(&errors);
  return false;
}

bool
shaders_check_values(Engine *engine, const Extras *extras, Problem *problem)
{
  for (size_t i = 0; extras && i < extras->chain_length; i++) {
    ShaderSlot *slot = shaders_find(engine, extras->chain[i].shader);
    if (!slot || !(slot->shader->list_count || slot->shader->has_tuned_loops))
      continue;
    ShaderValues values;
    Span place;
    Problem loops;
    if (!fill_values(engine, slot, extras, &values, problem))
      return false;
    if (!check_loops(engine, slot, &values.numbers, &place, &loops)) {
      const Source *source = program_source(engine_program(engine), place);
      return problem_set(problem, _("in the shader “%s”, on line %u of %s: %s"), slot->name->text,
                         source_position(source, place.start).line, source->path, loops.message);
    }
  }
  return true;
}

static bool
set_list(const ShaderParameter *parameter, const Setting *names, Value value, Extras *extras,
         Problem *problem)
{
  const char *name = names->name->text;
  if (value.kind != KINDS_LIST)
    return problem_set(problem, _("the parameter “%s” is a list. Put its items in [ and ]"), name);
  ListSetting list = {names->shader, names->name, parameter->width, list_count(value.list)};
  if (list.count > LIMIT_SHADER_VALUES)
    return problem_set(
        problem,
        _("“%s” is given %zu items, but a shader’s parameters hold %d numbers or vectors in all. Give it fewer"),
        name, list.count, LIMIT_SHADER_VALUES);

  for (size_t i = 0; i < list.count; i++) {
    double parts[4];
    size_t width = value_parts(list_get(value.list, i), parts);
    if (width != list.width)
      return problem_set(problem,
                         _("each item of “%s” is %s, as in its DEFAULT, but item %zu is not"), name,
                         shader_describe_width(parameter->width), i);
    for (size_t part = 0; part < width; part++)
      list.items[i][part] = (float)parts[part];
  }
  list_settings_put(&extras->lists, &list);
  return true;
}

static bool
take_image(Engine *engine, Value value, Setting *setting, Problem *problem)
{
  if (value.kind != KINDS_STRING)
    return problem_set(problem, _("“%s” takes the name of an image, in quotes"),
                       setting->name->text);
  const char *image = string_text(engine_vm(engine), value.string);
  bool is_last_frame = ascii_equal_ignoring_case(image, LAST_FRAME_NAME);
  int layer = layer_named(image);
  if ((layer < 0 || layer >= LAYER_COUNT) && !is_last_frame &&
      !assets_find_image(engine, image, problem))
    return false;
  setting->image = assets_name(assets_of(engine), image);
  shaders_of(engine)->may_read_last_frame |= is_last_frame;
  return true;
}

static bool
take_numbers(const ShaderParameter *parameter, Value value, Setting *setting, Problem *problem)
{
  ShaderNumbers unused;
  size_t count = value_parts(value, setting->parts);
  if (!count)
    return problem_set(problem, _("“%s” takes a number or a vector, and this is neither"),
                       setting->name->text);
  return shader_set_parameter(parameter, setting->parts, count, &unused, problem);
}

bool
shaders_set_parameter(Engine *engine, const ShaderSlot *slot, const ShaderParameter *parameter,
                      Value value, Extras *extras, Problem *problem)
{
  Setting setting = {.shader = slot->name,
                     .name = slot->parameter_names[parameter - slot->shader->parameters],
                     .width = parameter->width,
                     .parts = {0, 0, 0, 1}};
  if (parameter->parameter->use == USE_LIST)
    return set_list(parameter, &setting, value, extras, problem);
  if (parameter->width ? !take_numbers(parameter, value, &setting, problem)
                       : !take_image(engine, value, &setting, problem))
    return false;
  settings_put(&extras->settings, &setting);
  return true;
}
