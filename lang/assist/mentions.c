#include "lang/assist/mentions.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/shader/shader.h"

typedef struct {
  const Program *program;
  MentionVisitor *visit;
  void *context;
} Walk;

static Span
inside_quotes(const Walk *walk, const Node *string)
{
  Span span = string->span;
  const char *text = program_source(walk->program, span)->text;
  if (text[span.start] == '"' && span.end - span.start >= 2)
    return (Span){span.file, span.start + 1, span.end - 1};
  return span;
}

static void
visit_asset(const Walk *walk, const Node *value, Role role, bool defines)
{
  if (!value || (role != ROLE_FILE && role < ROLE_IMAGE))
    return;
  value = node_ungrouped(value);
  if (value->kind == NODE_LIST)
    EACH_NODE (item, value->items)
      visit_asset(walk, item, role, defines);
  if (value->kind == NODE_STRING && value->string->size > 0)
    walk->visit(&(Mention){MENTION_ASSET, inside_quotes(walk, value), value, .role = role,
                           .string = value->string, .defines = defines},
                walk->context);
}

static void
visit_name(const Walk *walk, const Node *node, Span span)
{
  if (span.start == span.end)
    return;
  const Symbol *symbol = node->symbol;
  bool defines = symbol && symbol->definition == node && span.start == node->name_start;
  walk->visit(
      &(Mention){symbol ? MENTION_SYMBOL : MENTION_UNKNOWN, span, node, symbol, .defines = defines},
      walk->context);
}

/* The tree does not keep the name after NEXT, which ends the loop's span. */
static void
visit_next(const Walk *walk, const Node *loop)
{
  if (!loop->name || loop->flags & NODE_IS_UNCLOSED ||
      loop->span.end < loop->name_end + loop->name->size + strlen("NEXT "))
    return;
  const char *text = program_source(walk->program, loop->span)->text;
  Span name = {loop->span.file, loop->span.end - loop->name->size, loop->span.end};
  for (uint32_t i = 0; i < loop->name->size; i++)
    if (ascii_lower(text[name.start + i]) != loop->name->text[i])
      return;
  if (strchr(" \t\xA0", text[name.start - 1]))
    visit_name(walk, loop, name);
}

bool
property_names_parameters(const Property *property)
{
  return strcmp(property->value.name, "shader_params") == 0 ||
         strcmp(property->value.name, "param") == 0;
}

static bool
may_name(const Program *program, const Node *value, const Shader *shader)
{
  EACH_NODE (item, value->kind == NODE_LIST ? value->items : NULL)
    if (may_name(program, item, shader))
      return true;
  const Shader *named =
      value->kind == NODE_STRING ? program_find_shader(program, value->string->text) : NULL;
  return named ? named == shader : value->kind != NODE_LIST;
}

/* A statement may be about any shader, unless it names some in plain strings. */
static bool
may_concern(const Program *program, const Node *call, const Shader *shader)
{
  const Node *value = call->symbol->builtin->arguments[0].role == ROLE_SHADER ? call->items : NULL;
  EACH_NODE (property, call->properties)
    if (property->property && property->property->value.role == ROLE_SHADER)
      value = property->value;
  return !value || may_name(program, value, shader);
}

static const Symbol *
parameter_symbol(const Shader *shader, const Name *name)
{
  if (shader->node)
    EACH_NODE (line, shader->node->body)
      if (line->kind == NODE_USE && line->name &&
          ascii_equal_ignoring_case(line->name->text, name->text))
        return line->symbol;
  return NULL;
}

static void
visit_parameter(const Walk *walk, const Node *call, const Node *name)
{
  if (name->kind != NODE_STRING)
    return;
  size_t count = 0;
  EACH_ITEM (Shader *, shader, &walk->program->shaders)
    count += parameter_symbol(*shader, name->string) && may_concern(walk->program, call, *shader);
  EACH_ITEM (Shader *, shader, &walk->program->shaders) {
    const Symbol *symbol = parameter_symbol(*shader, name->string);
    if (symbol && may_concern(walk->program, call, *shader))
      walk->visit(&(Mention){MENTION_SYMBOL, inside_quotes(walk, name), name, symbol,
                             .is_ambiguous = count > 1},
                  walk->context);
  }
}

static void
visit_builtin_call(const Walk *walk, const Node *call)
{
  size_t index = 0;
  EACH_NODE (item, call->items) {
    const Argument *argument = builtin_argument(call->symbol->builtin, index++);
    if (argument)
      visit_asset(walk, item, argument->role, argument->defines);
  }

  EACH_NODE (property, call->properties) {
    if (!property->property || !property->value)
      continue;
    visit_asset(walk, property->value, property->property->value.role, false);
    if (!property_names_parameters(property->property))
      continue;
    if (property->value->kind != NODE_MAP)
      visit_parameter(walk, call, property->value);
    else
      EACH_NODE (entry, property->value->items)
        visit_parameter(walk, call, entry->target);
  }
}

static bool
visit_node(Node *node, void *context)
{
  const Walk *walk = context;
  switch (node->kind) {
  case NODE_CALL:
    visit_name(walk, node, node_name_span(node));
    if (node->symbol && node->symbol->kind == SYMBOL_BUILTIN)
      visit_builtin_call(walk, node);
    break;
  case NODE_FOR:
  case NODE_FOR_EACH:
    visit_name(walk, node, node_name_span(node));
    visit_next(walk, node);
    break;
  case NODE_USE:
    visit_name(walk, node, node_name_span(node));
    visit_asset(walk, node->value, node->use == USE_IMAGE ? ROLE_IMAGE : ROLE_NONE, false);
    break;
  case NODE_WHEN:
    if (node->name)
      visit_name(walk, node, node_name_span(node));
    break;
  case NODE_NAME:
  case NODE_CONST:
  case NODE_GLOBAL:
  case NODE_LOCAL:
  case NODE_DIM:
  case NODE_ROUTINE: visit_name(walk, node, node_name_span(node)); break;
  case NODE_FIELD:
  case NODE_PROPERTY:
    walk->visit(&(Mention){node->property ? MENTION_PROPERTY : MENTION_UNKNOWN,
                           node_name_span(node), node, .property = node->property},
                walk->context);
    break;
  case NODE_ENTRY:
    walk->visit(&(Mention){MENTION_UNKNOWN, node->target->span, node}, walk->context);
    break;
  case NODE_ASSIGN:
    if (node->target->kind == NODE_FIELD && node->target->property)
      visit_asset(walk, node->value, node->target->property->value.role, false);
    break;
  case NODE_SHADER: visit_asset(walk, node->value, ROLE_SHADER, true); break;
  case NODE_BEHAVIOR: visit_asset(walk, node->value, ROLE_BEHAVIOR, true); break;
  case NODE_INCLUDE: visit_asset(walk, node->value, ROLE_FILE, false); break;
  default: break;
  }
  return true;
}

void
mentions_visit(const Program *program, MentionVisitor *visit, void *context)
{
  node_walk(program->statements, visit_node, &(Walk){program, visit, context});
}

typedef struct {
  Span place;
  const Mention *wanted;
  Mention found;
  bool has_found;
} Search;

static void
keep_touched(const Mention *mention, void *context)
{
  Search *search = context;
  if (!search->has_found && mention->kind != MENTION_UNKNOWN &&
      span_touches(mention->span, search->place.file, search->place.start))
    *search = (Search){.found = *mention, .has_found = true};
}

bool
mention_at(const Program *program, uint32_t file, uint32_t offset, Mention *found)
{
  Search search = {.place = {file, offset, offset}};
  mentions_visit(program, keep_touched, &search);
  *found = search.found;
  return search.has_found;
}

bool
mentions_agree(const Mention *a, const Mention *b)
{
  if (a->kind != b->kind)
    return false;
  switch (a->kind) {
  case MENTION_SYMBOL:
    return a->symbol == b->symbol ||
           (a->symbol->definition && a->symbol->definition == b->symbol->definition);
  case MENTION_PROPERTY: return a->property == b->property;
  case MENTION_ASSET:
    return a->role == b->role && ascii_equal_ignoring_case(a->string->text, b->string->text);
  default: return false;
  }
}

static void
keep_definition(const Mention *mention, void *context)
{
  Search *search = context;
  if (!search->has_found && mention->defines && mentions_agree(mention, search->wanted))
    *search = (Search){.found = *mention, .has_found = true};
}

bool
mention_find_definition(const Program *program, const Mention *mention, Span *definition)
{
  if (mention->kind == MENTION_SYMBOL && mention->symbol->definition) {
    *definition = node_name_span(mention->symbol->definition);
    return true;
  }
  Search search = {.wanted = mention};
  mentions_visit(program, keep_definition, &search);
  *definition = search.found.span;
  return search.has_found;
}

const char *
mention_file(const Program *program, const Mention *mention)
{
  if (mention->kind != MENTION_ASSET)
    return NULL;
  if (mention->role == ROLE_FILE)
    return mention->string->text;
  EACH_ITEM (const Asset, asset, &program->assets)
    if (asset->role == mention->role && asset->name && asset->file &&
        ascii_equal_ignoring_case(asset->name->string->text, mention->string->text))
      return asset->file->string->text;
  return NULL;
}
