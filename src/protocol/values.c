#include "protocol/values.h"

#include <math.h>

#include "lang/shader/shader.h"
#include "protocol/shared.h"

GVariant *
variant_of_text(const char *text)
{
  return g_variant_new_take_string(g_utf8_make_valid(text ? text : "", -1));
}

GVariant *
variant_of_problem(bool is_fine, const Problem *problem)
{
  return g_variant_new_maybe(G_VARIANT_TYPE_STRING,
                             is_fine ? NULL : variant_of_text(problem->message));
}

bool
variant_is_fine(GVariant *tuple, Problem *problem)
{
  g_autofree char *message = NULL;
  g_variant_get_child(tuple, 0, "ms", &message);
  return !message || problem_set(problem, "%s", message);
}

GVariant *
variant_of_bytes(const void *bytes, size_t size)
{
  return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, size ? bytes : "", size, 1);
}

void
variant_add_bytes(GVariant *tuple, gsize index, Buffer *out)
{
  g_autoptr(GVariant) child = g_variant_get_child_value(tuple, index);
  gsize size = 0;
  const void *bytes = g_variant_get_fixed_array(child, &size, 1);
  buffer_add(out, size ? bytes : "", size);
}

GVariant *
variant_of_picture(const Picture *picture)
{
  if (!picture)
    return g_variant_new("(ii@ay)", 0, 0, variant_of_bytes(NULL, 0));
  return g_variant_new("(ii@ay)", picture->width, picture->height,
                       variant_of_bytes(picture->pixels, picture_bytes(picture)));
}

Picture *
variant_to_picture(GVariant *variant)
{
  g_autoptr(GVariant) child = NULL;
  int width = 0, height = 0;
  gsize size = 0;

  g_variant_get(variant, "(ii@ay)", &width, &height, &child);
  const void *pixels = g_variant_get_fixed_array(child, &size, 1);
  if (width < 1 || height < 1 || width > LIMIT_ROOM_SIDE || height > LIMIT_ROOM_SIDE ||
      size != (size_t)width * (size_t)height * 4)
    return NULL;
  Picture *picture = picture_new(width, height);
  memcpy(picture->pixels, pixels, size);
  return picture;
}

GVariant *
variant_of_span(Span span)
{
  return g_variant_new(TYPE_SPAN, span.file, span.start, span.end);
}

Span
span_within(const Program *program, Span span)
{
  bool fits = span.file < program->sources.count && span.start <= span.end &&
              span.end <= program_source(program, span)->size;
  return fits ? span : (Span){0};
}

Span
variant_to_span(GVariant *variant, const Program *program)
{
  Span span;
  g_variant_get(variant, TYPE_SPAN, &span.file, &span.start, &span.end);
  return span_within(program, span);
}

static const Kinds kind_of_width[] = {0, KINDS_NUMBER, KINDS_PAIR, KINDS_TRIPLE, KINDS_QUAD};

GVariant *
variant_of_constant(const Constant *constant)
{
  gsize width = G_N_ELEMENTS(kind_of_width) - 1;

  while (width > 0 && kind_of_width[width] != constant->kind)
    width--;
  return g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, constant->parts, width, sizeof(double));
}

Constant
variant_to_constant(GVariant *variant)
{
  gsize count = 0;
  const double *parts = g_variant_get_fixed_array(variant, &count, sizeof(double));
  Constant constant = {count < G_N_ELEMENTS(kind_of_width) ? kind_of_width[count] : 0};

  for (gsize i = 0; constant.kind && i < count; i++)
    constant.parts[i] = isfinite(parts[i]) ? parts[i] : 0;
  return constant;
}

GVariant *
variant_of_constants(const Constant *constants, size_t count)
{
  GVariantBuilder all;

  g_variant_builder_init(&all, G_VARIANT_TYPE("aad"));
  for (size_t i = 0; i < count; i++)
    g_variant_builder_add_value(&all, variant_of_constant(&constants[i]));
  return g_variant_builder_end(&all);
}

GArray *
variant_to_constants(GVariant *variant)
{
  GArray *constants = g_array_new(FALSE, FALSE, sizeof(Constant));

  for (gsize i = 0; i < MIN(g_variant_n_children(variant), LIMIT_SHADER_VALUES); i++) {
    g_autoptr(GVariant) child = g_variant_get_child_value(variant, i);
    Constant constant = variant_to_constant(child);
    if (!constant.kind || (i > 0 && constant.kind != g_array_index(constants, Constant, 0).kind))
      break;
    g_array_append_val(constants, constant);
  }
  return constants;
}

GVariant *
variant_of_program(const Program *program, uint32_t serial)
{
  GVariantBuilder sources = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(ayay)");

  EACH_ITEM (Source *, source, &program->sources)
    g_variant_builder_add(&sources, "(^ay@ay)", (*source)->path,
                          variant_of_bytes((*source)->text, (*source)->size));
  return g_variant_new(TYPE_PROGRAM, serial, &sources);
}

GVariant *
variant_of_imported(bool is_fine, const Imported *imported, const Problem *problem)
{
  return g_variant_new("(@ms@ay@ay)", variant_of_problem(is_fine, problem),
                       variant_of_bytes(imported->stored.data, imported->stored.size),
                       variant_of_bytes(imported->sources.data, imported->sources.size));
}

bool
variant_to_imported(GVariant *variant, Imported *imported, Problem *problem)
{
  variant_add_bytes(variant, 1, &imported->stored);
  variant_add_bytes(variant, 2, &imported->sources);
  return variant_is_fine(variant, problem);
}
