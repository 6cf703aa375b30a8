/* A shader's values, as they are shown. */
#include <math.h>

#include "base/number.h"
#include "lang/shader/code.h"
#include "lang/shader/evaluate.h"

ShaderValue
shader_value_as_color(ShaderValue value)
{
  ShaderValue color = {4, {0, 0, 0, 1}};
  for (uint32_t i = 0; i < (value.width == 1 ? 3 : value.width); i++) {
    float part = value.parts[value.width == 1 ? 0 : i];
    color.parts[i] = part > 0 ? fminf(part, 1) : 0;
  }
  return color;
}

void
shader_value_format(ShaderValue value, int digits, Buffer *out)
{
  for (uint32_t i = 0; i < value.width; i++) {
    if (value.width > 1)
      buffer_add_text(out, i ? ", " : "(");
    buffer_add_text(out, number_format_digits(shader_part_as_written(value.parts[i]), digits).text);
  }
  if (value.width > 1)
    buffer_add_char(out, ')');
}
