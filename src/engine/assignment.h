/* What --set is given: "[SHADER.]NAME=VALUE". */
#pragma once

#include "lang/shader/shader.h"

typedef struct {
  const Shader *shader; /* NULL for a top-level USE */
  const Parameter *parameter;
  double parts[4]; /* as many as the parameter has */
  size_t count;
  const char *image;                   /* for USE IMAGE; it points into the text */
  float items[LIMIT_SHADER_VALUES][4]; /* for USE LIST */
  size_t item_count;
} Assignment;

/* A NAME alone is looked for in `assumed` if that is given, then at top level, and then in the only
 * shader that has it. VALUE is a number, (x, y), x,y or #RRGGBB[AA], an image's name, or a list
 * such as [1, 2] or [(1, 2), (3, 4)]. */
bool assignment_parse(Assignment *assignment, const char *text, const Program *program,
                      const Shader *assumed, Problem *problem);
