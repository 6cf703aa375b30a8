#include "protocol/subject.h"

#include <math.h>

#include "protocol/values.h"

/* The floats of a ShaderInputs that cross, in this order. */
static const size_t float_offsets[] = {
    offsetof(ShaderInputs, uv[0]),          offsetof(ShaderInputs, uv[1]),
    offsetof(ShaderInputs, screen_size[0]), offsetof(ShaderInputs, screen_size[1]),
    offsetof(ShaderInputs, camera[0]),      offsetof(ShaderInputs, camera[1]),
    offsetof(ShaderInputs, density),        offsetof(ShaderInputs, zoom),
    offsetof(ShaderInputs, time),           offsetof(ShaderInputs, frame),
    offsetof(ShaderInputs, mouse[0]),       offsetof(ShaderInputs, mouse[1]),
};

enum { FLOAT_COUNT = G_N_ELEMENTS(float_offsets), MOST_DENSITY = LIMIT_PICTURE_SIDE };

/* A subject, and what its inputs lend from. */
typedef struct {
  SheenSubject subject;
  Picture *pictures[1 + LIMIT_SHADER_IMAGES];
  Constant *tunables; /* in the order of the program's */
} Holder;

static void
add_picture(GVariantBuilder *pictures, ShaderPicture picture)
{
  g_variant_builder_add_value(pictures,
                              variant_of_picture(&(Picture){.width = picture.width,
                                                            .height = picture.height,
                                                            .pixels = (uint8_t *)picture.pixels}));
}

GVariant *
variant_of_subject(const SheenSubject *subject)
{
  const ShaderInputs *inputs = &subject->inputs;
  GVariantBuilder floats, pictures, tunables;

  g_variant_builder_init(&floats, G_VARIANT_TYPE("ad"));
  g_variant_builder_init(&pictures, G_VARIANT_TYPE("a" TYPE_PICTURE));
  g_variant_builder_init(&tunables, G_VARIANT_TYPE("aad"));
  for (size_t i = 0; i < FLOAT_COUNT; i++)
    g_variant_builder_add(&floats, "d", (double)G_STRUCT_MEMBER(float, inputs, float_offsets[i]));
  add_picture(&pictures, inputs->own);
  for (size_t i = 0; i < subject->shader->image_count; i++)
    add_picture(&pictures, inputs->images[i]);
  EACH_ITEM (const Parameter *, tunable, &subject->program->tunables) {
    Constant value = inputs->tunables.read(inputs->tunables.context, *tunable);
    g_variant_builder_add_value(&tunables, variant_of_constant(&value));
  }
  return g_variant_new(
      "(sbad@aya" TYPE_PICTURE "aad)", subject->shader->name->text, inputs->is_sprite, &floats,
      variant_of_bytes(&inputs->numbers, sizeof inputs->numbers), &pictures, &tunables);
}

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

static ShaderPicture
hold_picture(Holder *holder, GVariant *pictures, size_t index)
{
  g_autoptr(GVariant) child = g_variant_get_child_value(pictures, index);
  Picture *picture = variant_to_picture(child);

  picture = holder->pictures[index] = picture ? picture : picture_new(1, 1);
  return (ShaderPicture){picture->pixels, picture->width, picture->height};
}

SheenSubject *
variant_to_subject(GVariant *variant, Program *program)
{
  g_autoptr(GVariant) floats = NULL, numbers = NULL, pictures = NULL, tunables = NULL;
  const char *name = NULL;
  gboolean is_sprite = FALSE;

  g_variant_get(variant, "(&sb@ad@ay@a" TYPE_PICTURE "@aad)", &name, &is_sprite, &floats, &numbers,
                &pictures, &tunables);
  const Shader *shader = program_find_shader(program, name);
  if (!shader || g_variant_n_children(floats) != FLOAT_COUNT ||
      g_variant_get_size(numbers) != sizeof(ShaderNumbers) ||
      g_variant_n_children(pictures) != 1 + shader->image_count ||
      g_variant_n_children(tunables) != program->tunables.count)
    return NULL;

  Holder *holder = g_rc_box_new0(Holder);
  ShaderInputs *inputs = &holder->subject.inputs;
  holder->subject = (SheenSubject){
      program_ref(program), shader, {.is_sprite = is_sprite, .tunables = {read_tunable, holder}}};
  for (size_t i = 0; i < FLOAT_COUNT; i++) {
    double value = 0;
    g_variant_get_child(floats, i, "d", &value);
    G_STRUCT_MEMBER(float, inputs, float_offsets[i]) = fabs(value) < G_MAXFLOAT ? (float)value : 0;
  }
  inputs->density = CLAMP(inputs->density, 0, MOST_DENSITY);
  g_variant_store(numbers, &inputs->numbers);
  inputs->own = hold_picture(holder, pictures, 0);
  for (size_t i = 0; i < shader->image_count; i++)
    inputs->images[i] = hold_picture(holder, pictures, 1 + i);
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
  g_free(holder->tunables);
  program_unref(holder->subject.program);
}

void
sheen_subject_unref(SheenSubject *subject)
{
  g_rc_box_release_full(subject, holder_clear);
}
