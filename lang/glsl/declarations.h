/* Where a GLSL file declares its uniforms and inputs, found without compiling it. The importer
 * reads defaults and ranges there. The window does so again after each edit, so that a slider need
 * not wait for the importer, and knows where to write. */
#pragma once

#include "lang/glsl/json.h"

/* How a default is written, or would be if there were one. */
typedef enum {
  GLSL_AS_INITIALIZER, /* uniform float size = 2.0; */
  GLSL_AS_COMMENT,     /* uniform float size; // = 2.0 */
  GLSL_AS_JSON,        /* "DEFAULT": 2.0 */
} GlslNotation;

typedef struct {
  bool is_uniform;
  bool is_qualified; /* a member of a block that has an instance name */
  uint32_t length;   /* of an array; UINT32_MAX unless it is written as a number */
  GlslRange name, type;
  GlslNotation notation;
  GlslRange value;       /* empty, where one would go, if there is none */
  uint32_t equals;       /* where an initializer's = stands */
  GlslRange notes;       /* the rest of its line, where a comment may give a range */
  const GlslJson *input; /* its entry in an ISF file's INPUTS */
} GlslDeclaration;

typedef struct {
  const char *text;
  ARRAY(GlslDeclaration) list; /* in the order of the text */
  Arena arena;
} GlslDeclarations;

/* With `in_comments`, defaults that are not there yet would go in comments. */
GlslDeclarations glsl_declarations_scan(const char *text, bool in_comments);
void glsl_declarations_free(GlslDeclarations *declarations);

/* NULL also if there are several, since only the preprocessor knows which one counts. */
const GlslDeclaration *glsl_declarations_find_uniform(const GlslDeclarations *declarations,
                                                      const char *name);
