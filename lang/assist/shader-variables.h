/* A SHADER block's variables and passes by names that last through edits, such as "wave" or
 * "blur.sum". */
#pragma once

#include "lang/shader/shader.h"

typedef struct {
  const Symbol *symbol;
  char *name;
} ShaderVariable;

typedef ARRAY(ShaderVariable) ShaderVariables;

/* In the order of the text. Here and below, `shader` may be NULL or a GLSL file, and has none. */
ShaderVariables shader_list_variables(const Shader *shader);
void shader_variables_free(ShaderVariables *variables);

/* Ignores ASCII letter case. NULL if there is none of that name. */
const Symbol *shader_find_variable(const Shader *shader, const char *name);

/* Likewise. A GLSL file may have passes too. */
const ShaderPass *shader_find_pass(const Shader *shader, const char *name);

/* The innermost node with exactly that span, or NULL. */
const Node *shader_find_node(const Shader *shader, Span span);
