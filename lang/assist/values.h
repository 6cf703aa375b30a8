/* What a control needs to know of a value: its slider's range, and how it is written. */
#pragma once

#include "lang/shader/shader.h"

typedef struct {
  double from, to, step;
  bool has_ends; /* the text gives the range, so no drag goes past it */
} SliderRange;

/* Of two numbers or vectors. */
bool constant_equal(const Constant *a, const Constant *b);

/* The parameter's own, or else a round one that has the `count` numbers well inside it.
 * `parameter` is NULL for a plain literal. */
SliderRange slider_range(const Parameter *parameter, const double *numbers, size_t count);

/* The nearest step inside the range, without the noise of binary fractions. */
double slider_snap(SliderRange range, double number);

void constant_write(const Constant *value, Buffer *out);
/* As RGB(…) if the text `old` starts that way, and otherwise with a #. */
void color_write_like(const char *old, const Constant *color, Buffer *out);

/* Writes what to put in the parameter's `default_span`, in the manner of what stands there.
 * `shader` is NULL at top level. */
void parameter_write_value(const Program *program, const Shader *shader, const Parameter *parameter,
                           const Constant *value, Buffer *out);
void parameter_write_string(const Shader *shader, const Parameter *parameter, const char *string,
                            Buffer *out);
