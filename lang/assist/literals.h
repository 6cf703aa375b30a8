/* Numbers and colors as they are written, so that a drag or a picker can rewrite them in the same
 * style. Offsets count bytes in the line. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

#include <stdbool.h>

typedef struct {
  uint32_t start, end; /* with its minus sign, without an exponent */
  double value;
  int decimals;
  bool is_hex;
  bool follows_minus;
} NumberLiteral;

/* Finds the number that touches `offset`. */
bool number_literal_at(const char *line, uint32_t offset, NumberLiteral *literal);

/* How much one notch of a drag changes it: a power of ten. */
double number_literal_step(const NumberLiteral *literal);

/* Writes `value` in the place of the literal, with at least as many decimals as that had. */
void number_literal_write(const NumberLiteral *literal, double value, Buffer *out);

typedef struct {
  uint32_t start, end;
  double parts[4];
  bool is_call; /* RGB(1, 0.5, 0) rather than #FF8000 */
  bool has_alpha;
} ColorLiteral;

typedef ARRAY(ColorLiteral) ColorLiterals;

/* Adds each #RRGGBB, and each RGB or RGBA of plain numbers. */
void color_literals_find(const char *line, ColorLiterals *found);

/* Writes the color in the manner of the literal; with a zeroed one, as #FF8000. */
void color_literal_write(const ColorLiteral *literal, const double parts[4], Buffer *out);

/* With its quotes. */
void string_literal_write(const char *string, Buffer *out);
