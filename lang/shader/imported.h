/* What a Shader keeps of a GLSL file, beyond its passes and parameters. */
#pragma once

#include "lang/glsl/defaults.h"
#include "lang/shader/shader.h"

typedef struct ImportedShader {
  GlslKind kind;
  const GlslParameter *parameters; /* one for each of the Shader's */
  const GlslNotation *notations;   /* likewise */
  const GlslPass *passes;
  const Node *loops; /* each has only its span */
  size_t loop_count;
  const Source *sources[LIMIT_GLSL_FILES]; /* the file, and the code that went into it */
  const void *stored; /* as the importer gave it, so that an edited program needs no new import */
  size_t stored_size;
} ImportedShader;

bool imported_has_file(const Shader *shader, uint32_t file);

/* An image parameter's default may be the path of a file that comes with the shader. Gives that
 * path if `image` is such a one, and otherwise NULL. For any shader. */
const char *shader_image_file(const Shader *shader, const char *image);

/* As in ShaderPass.pictures. Not for the own picture. */
uint32_t imported_picture_number(const Shader *shader, GlslPicture picture);

/* One side of a pass's picture, from the own picture's size and the start of a ShaderNumbers. */
double imported_pass_side(const Shader *shader, size_t pass, int axis, const float *numbers,
                          const float own[2]);

/* What to put in the parameter's `default_span`. There is one of `values` for each item of a list,
 * and items that are left out are zeros. */
void imported_write_numbers(const Shader *shader, const Parameter *parameter,
                            const Constant *values, size_t count, Buffer *out);
void imported_write_image(const Shader *shader, const Parameter *parameter, const char *image,
                          Buffer *out);
