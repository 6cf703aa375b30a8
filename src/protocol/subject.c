#include "protocol/subject.h"

#include <math.h>

#include "protocol/channel.h"
#include "protocol/values.h"

#define FLOATS(member)                                                                    \
  {                                                                                       \
    offsetof(ShaderInputs, member), G_SIZEOF_MEMBER(ShaderInputs, member) / sizeof(float) \
  }

/* The floats of a ShaderInputs that cross, in this order. */
static const struct {
  size_t offset, count;
} float_members[] = {
    FLOATS(uv),   FLOATS(screen_size), FLOATS(camera), FLOATS(density),   FLOATS(zoom),
    FLOATS(time), FLOATS(frame),       FLOATS(mouse),  FLOATS(on_screen), FLOATS(on_sheet),
};

enum { OWN_PICTURE, BEHIND_PICTURE, FIRST_IMAGE };
enum { MOST_PASS_BYTES = LIMIT_MESSAGE_BYTES / 2 };

/* A subject, and what its inputs lend from. */
typedef struct {
  SheenSubject subject;
  Picture *pictures[FIRST_IMAGE + LIMIT_SHADER_IMAGES];
  GVariant *passes[2 * LIMIT_SHADER_PASSES];
  Constant *tunables; /* in the order of the program's */
} Holder;

/* Writing */

static GVariant *
variant_of_floats(const ShaderInputs *inputs)
{
  GVariantBuilder floats;

  g_variant_builder_init(&floats, G_VARIANT_TYPE("ad"));
  for (size_t i = 0; i < G_N_ELEMENTS(float_members); i++) {
    const float *member = G_STRUCT_MEMBER_P(inputs, float_members[i].offset);
    for (size_t part = 0; part < float_members[i].count; part++)
      g_variant_builder_add(&floats, "d", (double)member[part]);
  }
  return g_variant_builder_end(&floats);
}

static void
add_picture(GVariantBuilder *pictures, ShaderPicture lent)
{
  Picture picture = {.width = lent.width, .height = lent.height, .pixels = (uint8_t *)lent.pixels};

  g_variant_builder_add_value(pictures, variant_of_picture(lent.pixels ? &picture : NULL));
}

static size_t
count_numbers(ShaderPicture pass)
{
  return (size_t)pass.width * (size_t)pass.height * 4;
}

static void
add_pass(GVariantBuilder *passes, ShaderPicture pass)
{
  g_variant_builder_add(passes, "(ii@au)", pass.width, pass.height,
                        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, pass.numbers,
                                                  count_numbers(pass), sizeof(float)));
}

/* Only a block is run on the CPU. */
static GVariant *
variant_of_passes(const Shader *shader, const ShaderInputs *inputs)
{
  GVariantBuilder passes;
  size_t count = 0;

  g_variant_builder_init(&passes, G_VARIANT_TYPE("a" TYPE_PASS));
  for (size_t i = 0; i < shader->pass_count; i++)
    count += count_numbers(inputs->passes[i]) + count_numbers(inputs->last_passes[i]);
  bool are_sent = shader->node && count * sizeof(float) <= MOST_PASS_BYTES;
  for (size_t i = 0; are_sent && i < shader->pass_count; i++) {
    add_pass(&passes, inputs->passes[i]);
    add_pass(&passes, inputs->last_passes[i]);
  }
  return g_variant_builder_end(&passes);
}

GVariant *
variant_of_subject(const SheenSubject *subject)
{
  const ShaderInputs *inputs = &subject->inputs;
  GVariantBuilder pictures, tunables;

  g_variant_builder_init(&pictures, G_VARIANT_TYPE("a" TYPE_PICTURE));
  g_variant_builder_init(&tunables, G_VARIANT_TYPE("aad"));
  add_picture(&pictures, inputs->own);
  add_picture(&pictures, inputs->behind);
  for (size_t i = 0; i < subject->shader->image_count; i++)
    add_picture(&pictures, inputs->images[i]);
  EACH_ITEM (const Parameter *, tunable, &subject->program->tunables) {
    Constant value = inputs->tunables.read(inputs->tunables.context, *tunable);
    g_variant_builder_add_value(&tunables, variant_of_constant(&value));
  }
  return g_variant_new("(sb@ad@aya" TYPE_PICTURE "@a" TYPE_PASS "aad)", subject->shader->name->text,
                       inputs->is_sprite, variant_of_floats(inputs),
                       variant_of_bytes(&inputs->numbers, sizeof inputs->numbers), &pictures,
                       variant_of_passes(subject->shader, inputs), &tunables);
}

/* Reading */

static Constant
read_tunable(void *context, const Parameter *tunable)
{
  const Holder *holder = context;
  const Program *program = holder->subject.program;

  for (size_t i = 0; i < program->tunables.count; i++)
    if (program->tunables.items[i] == tunable && holder->tunables[i].kind == tunable->value.kind)
      return holder->tunables[i];
  return tunable->value;
}

/* Those that are missing are 0. */
static void
read_floats(GVariant *floats, ShaderInputs *inputs)
{
  gsize count = 0, at = 0;
  const double *given = g_variant_get_fixed_array(floats, &count, sizeof *given);

  for (size_t i = 0; i < G_N_ELEMENTS(float_members); i++) {
    float *member = G_STRUCT_MEMBER_P(inputs, float_members[i].offset);
    for (size_t part = 0; part < float_members[i].count && at < count; part++, at++)
      member[part] = fabs(given[at]) < G_MAXFLOAT ? (float)given[at] : 0;
  }
  inputs->density = CLAMP(inputs->density, 0, LIMIT_PICTURE_SIDE);
  inputs->zoom = CLAMP(inputs->zoom, 0, LIMIT_PICTURE_SIDE);
}

/* A list's first slot and length are numbers like any other, and say where to read. */
static bool
read_numbers(GVariant *bytes, const Shader *shader, ShaderNumbers *numbers)
{
  if (g_variant_get_size(bytes) != sizeof *numbers)
    return false;
  g_variant_store(bytes, numbers);
  for (size_t i = 0; i < shader->parameter_count; i++) {
    if (shader->parameters[i].parameter->use != USE_LIST)
      continue;
    const float *list = &numbers->at[shader->parameters[i].index];
    if (!(list[0] >= 0 && list[1] >= 0 && list[0] + list[1] <= SHADER_SLOTS))
      return false;
  }
  return true;
}

static ShaderPicture
hold_picture(Holder *holder, GVariant *pictures, size_t index)
{
  g_autoptr(GVariant) child = g_variant_get_child_value(pictures, index);
  Picture *picture = variant_to_picture(child);

  if (!picture && index == OWN_PICTURE)
    picture = picture_new(1, 1);
  holder->pictures[index] = picture;
  return picture ? (ShaderPicture){picture->pixels, picture->width, picture->height}
                 : (ShaderPicture){0};
}

static ShaderPicture
hold_pass(Holder *holder, GVariant *passes, size_t index)
{
  ShaderPicture pass = {0};
  gsize count = 0;

  g_variant_get_child(passes, index, "(ii@au)", &pass.width, &pass.height, &holder->passes[index]);
  pass.numbers = g_variant_get_fixed_array(holder->passes[index], &count, sizeof(float));
  bool is_whole = pass.width > 0 && pass.height > 0 && count == count_numbers(pass);
  return is_whole ? pass : (ShaderPicture){0};
}

static void
hold_pictures(Holder *holder, GVariant *pictures, GVariant *passes)
{
  const Shader *shader = holder->subject.shader;
  ShaderInputs *inputs = &holder->subject.inputs;

  inputs->own = hold_picture(holder, pictures, OWN_PICTURE);
  inputs->behind = hold_picture(holder, pictures, BEHIND_PICTURE);
  for (size_t i = 0; i < shader->image_count; i++)
    inputs->images[i] = hold_picture(holder, pictures, FIRST_IMAGE + i);
  holder->subject.lacks_passes = g_variant_n_children(passes) != 2 * shader->pass_count;
  for (size_t i = 0; !holder->subject.lacks_passes && i < shader->pass_count; i++) {
    inputs->passes[i] = hold_pass(holder, passes, 2 * i);
    inputs->last_passes[i] = hold_pass(holder, passes, 2 * i + 1);
  }
}

SheenSubject *
variant_to_subject(GVariant *variant, Program *program)
{
  g_autoptr(GVariant) floats = NULL, numbers = NULL, pictures = NULL, passes = NULL,
                      tunables = NULL;
  const char *name = NULL;
  gboolean is_sprite = FALSE;

  g_variant_get(variant, "(&sb@ad@ay@a" TYPE_PICTURE "@a" TYPE_PASS "@aad)", &name, &is_sprite,
                &floats, &numbers, &pictures, &passes, &tunables);
  const Shader *shader = program_find_shader(program, name);
  ShaderInputs inputs = {.is_sprite = is_sprite};
  if (!shader || !read_numbers(numbers, shader, &inputs.numbers) ||
      g_variant_n_children(pictures) != FIRST_IMAGE + shader->image_count ||
      g_variant_n_children(tunables) != program->tunables.count)
    return NULL;

  Holder *holder = g_rc_box_new0(Holder);
  read_floats(floats, &inputs);
  inputs.tunables = (Tunables){read_tunable, holder};
  holder->subject = (SheenSubject){program_ref(program), shader, inputs};
  hold_pictures(holder, pictures, passes);
  holder->tunables = g_new(Constant, program->tunables.count);
  for (size_t i = 0; i < program->tunables.count; i++) {
    g_autoptr(GVariant) value = g_variant_get_child_value(tunables, i);
    holder->tunables[i] = variant_to_constant(value);
  }
  return &holder->subject;
}

SheenSubject *
sheen_subject_ref(SheenSubject *subject)
{
  return g_rc_box_acquire(subject);
}

static void
holder_clear(gpointer data)
{
  Holder *holder = data;

  for (size_t i = 0; i < G_N_ELEMENTS(holder->pictures); i++)
    picture_unref(holder->pictures[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(holder->passes); i++)
    g_clear_pointer(&holder->passes[i], g_variant_unref);
  g_free(holder->tunables);
  program_unref(holder->subject.program);
}

void
sheen_subject_unref(SheenSubject *subject)
{
  g_rc_box_release_full(subject, holder_clear);
}
