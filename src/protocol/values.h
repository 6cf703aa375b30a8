/* The parts that messages share, as GVariants. Those that are made are floating. Whatever is read
 * is checked. */
#pragma once

#include "lang/program.h"
#include "protocol/messages.h"
#include "render/picture.h"

/* Any text as "s": what is not UTF-8 is replaced. */
GVariant *variant_of_text(const char *text);

/* As "ms": nothing if all is fine. */
GVariant *variant_of_problem(bool is_fine, const Problem *problem);

/* Reads that from a tuple's first child. Gives whether all is fine. */
bool variant_is_fine(GVariant *tuple, Problem *problem);

GVariant *variant_of_bytes(const void *bytes, size_t size);

/* Adds the "ay" at that place in a tuple to `out`. */
void variant_add_bytes(GVariant *tuple, gsize index, Buffer *out);

/* NULL stands for none, both ways. */
GVariant *variant_of_picture(const Picture *picture);
Picture *variant_to_picture(GVariant *variant);

GVariant *variant_of_span(Span span);

/* The span if it lies in the program, or else an empty one at its start. */
Span span_within(const Program *program, Span span);
Span variant_to_span(GVariant *variant, const Program *program);

/* A number or a vector as "ad". With another count of parts, its kind is 0. */
GVariant *variant_of_constant(const Constant *constant);
Constant variant_to_constant(GVariant *variant);

/* As "aad". Reading gives a GArray of Constant, which ends before the first of another kind than
 * the first, or at LIMIT_SHADER_VALUES. */
GVariant *variant_of_constants(const Constant *constants, size_t count);
GArray *variant_to_constants(GVariant *variant);

GVariant *variant_of_program(const Program *program, uint32_t serial);

GVariant *variant_of_imported(bool is_fine, const Imported *imported, const Problem *problem);
bool variant_to_imported(GVariant *variant, Imported *imported, Problem *problem);
