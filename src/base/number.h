/* Numbers to text and back, with a point in every locale. */
#pragma once

#include <stddef.h>

typedef struct {
  char text[40];
} NumberText;

/* As C's %.*g, but never "-0" or "-nan". */
NumberText number_format_digits(double value, int digits);

/* As PRINT writes it: %.15g. */
NumberText number_format(double value);

/* Reads an unsigned decimal such as 12, .5 or 1e-3 from the start of `text`. Gives the number of
 * bytes used, which is 0 when no number stands there. */
size_t number_parse(const char *text, size_t size, double *value);

/* Likewise for hexadecimal digits, from a text that ends with a zero byte. */
size_t number_parse_hex(const char *text, double *value);
