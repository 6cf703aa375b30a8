/* What the inspector knows about parameters' values: their ranges, and how they are written. */
#pragma once

#include <glib.h>

#include "engine/assignment.h"
#include "lang/shader/shader.h"

typedef struct {
  double from, to, step;
} Range;

gboolean constant_equal(const Constant *a, const Constant *b);

/* The parameter's own, or else a round one that has `value` well inside it. */
Range range_for(const Parameter *parameter, const Constant *value);

/* The nearest step, without the noise of binary fractions. */
double range_snap(Range range, double number);

/* What to put in the parameter's `default_span`, in the manner of what stands there. `shader` is
 * NULL at top level. */
char *constant_write(const Program *program, const Shader *shader, const Parameter *parameter,
                     const Constant *value);
char *constant_write_string(const Parameter *parameter, const char *string);

/* Such as "#FF8000". */
char *constant_write_hex(const Constant *color);
