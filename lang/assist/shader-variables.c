#include "lang/assist/shader-variables.h"

#include "base/utf8.h"

typedef struct {
  ShaderVariables found;
  const Symbol *function;
} VariableSearch;

static bool
add_variable(Node *node, void *context)
{
  VariableSearch *search = context;
  bool defines = node->kind == NODE_NAME || node->kind == NODE_FOR || node->kind == NODE_FOR_EACH ||
                 node->kind == NODE_LOCAL || node->kind == NODE_DIM || node->kind == NODE_USE ||
                 node->kind == NODE_WHEN;
  Buffer name = {0};

  if (node->kind == NODE_ROUTINE || node->kind == NODE_WHEN)
    search->function = node->symbol;
  if (!defines || !node->symbol || node->symbol->definition != node)
    return true;
  if (search->function && node->kind != NODE_USE && node->kind != NODE_WHEN)
    buffer_format(&name, "%s.", search->function->spelling);
  buffer_add_text(&name, node->symbol->spelling);
  ARRAY_PUSH(&search->found, (ShaderVariable){node->symbol, buffer_take(&name)});
  return true;
}

ShaderVariables
shader_list_variables(const Shader *shader)
{
  VariableSearch search = {0};
  if (shader && shader->node)
    node_walk(shader->node->body, add_variable, &search);
  return search.found;
}

void
shader_variables_free(ShaderVariables *variables)
{
  EACH_ITEM (ShaderVariable, variable, variables)
    free(variable->name);
  ARRAY_FREE(variables);
}

const Symbol *
shader_find_variable(const Shader *shader, const char *name)
{
  ShaderVariables variables = shader_list_variables(shader);
  const Symbol *found = NULL;
  EACH_ITEM (const ShaderVariable, variable, &variables)
    if (!found && ascii_equal_ignoring_case(variable->name, name))
      found = variable->symbol;
  shader_variables_free(&variables);
  return found;
}

const ShaderPass *
shader_find_pass(const Shader *shader, const char *name)
{
  for (size_t i = 0; shader && i < shader->pass_count; i++)
    if (ascii_equal_ignoring_case(shader->passes[i].name->text, name))
      return &shader->passes[i];
  return NULL;
}

typedef struct {
  Span span;
  const Node *found;
} NodeSearch;

static bool
match_span(Node *node, void *context)
{
  NodeSearch *search = context;
  if (node->span.file == search->span.file && node->span.start == search->span.start &&
      node->span.end == search->span.end)
    search->found = node;
  return true;
}

const Node *
shader_find_node(const Shader *shader, Span span)
{
  NodeSearch search = {span};
  if (shader && shader->node)
    node_walk(shader->node->body, match_span, &search);
  return search.found;
}
