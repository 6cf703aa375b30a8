#include "lang/asset-statements.h"

#include <string.h>

#include "base/utf8.h"

static bool
has_statements(Role role)
{
  return role == ROLE_IMAGE || role == ROLE_MAP || role == ROLE_SOUND;
}

static bool
describe(const Asset *asset, AssetStatement *statement)
{
  if (!has_statements(asset->role) || !asset->name || asset->statement->kind != NODE_CALL)
    return false;
  const Builtin *builtin = asset->statement->symbol->builtin;
  AssetKind kind = asset->role == ROLE_IMAGE                ? ASSET_IMAGE
                   : asset->role == ROLE_MAP                ? ASSET_MAP
                   : strcmp(builtin->name, "MAKESONG") == 0 ? ASSET_SONG
                                                            : ASSET_SOUND;
  *statement =
      (AssetStatement){kind, asset->statement, asset->name, builtin->arguments[0].role == ROLE_FILE,
                       asset->file ? asset->file->string->text : NULL};
  return true;
}

void
asset_statements_list(const Program *program, AssetStatements *found)
{
  AssetStatement statement;
  EACH_ITEM (const Asset, asset, &program->assets)
    if (describe(asset, &statement))
      ARRAY_PUSH(found, statement);
}

static bool
touches_literal(const Program *program, const Node *call, uint32_t file, uint32_t offset)
{
  EACH_NODE (argument, call->items) {
    const Node *literal = asset_argument_literal(program, call, argument);
    if (literal && span_touches(literal->span, file, offset))
      return true;
  }
  return false;
}

bool
asset_statement_at(const Program *program, uint32_t file, uint32_t offset, AssetStatement *found)
{
  EACH_ITEM (const Asset, asset, &program->assets)
    if (describe(asset, found) && (span_touches(found->call->span, file, offset) ||
                                   touches_literal(program, found->call, file, offset)))
      return true;
  return false;
}

static bool
is_named(const AssetStatement *statement, AssetKind kind, const char *name)
{
  return (statement->kind == kind || (statement->kind >= ASSET_SOUND && kind >= ASSET_SOUND)) &&
         ascii_equal_ignoring_case(asset_statement_name(statement), name);
}

bool
asset_statement_named(const Program *program, AssetKind kind, const char *name,
                      AssetStatement *found)
{
  EACH_ITEM (const Asset, asset, &program->assets)
    if (describe(asset, found) && is_named(found, kind, name))
      return true;
  return false;
}

bool
asset_statements_agree(const AssetStatement *a, const AssetStatement *b)
{
  return is_named(a, b->kind, asset_statement_name(b));
}

/* The argument that gives the name, if the node is a call that gives one to an asset. */
static const Node *
name_given_by(const Node *node)
{
  const Builtin *builtin = node->kind == NODE_CALL && node->symbol ? node->symbol->builtin : NULL;
  size_t index = 0;
  for (const Node *value = builtin ? node->items : NULL; value; value = value->next) {
    const Argument *described = builtin_argument(builtin, index++);
    if (described && described->defines && has_statements(described->role))
      return value;
  }
  return NULL;
}

static bool
is_literal(const Node *value)
{
  return value->kind == NODE_LIST || value->kind == NODE_MAP;
}

/* The variable that the statement gives a literal, or NULL. */
static const Symbol *
given_literal(const Node *node)
{
  if (node->kind == NODE_ASSIGN)
    return node->op == OP_NONE && node->target->kind == NODE_NAME && is_literal(node->value)
               ? node->target->symbol
               : NULL;
  bool declares = node->kind == NODE_CONST || node->kind == NODE_GLOBAL || node->kind == NODE_LOCAL;
  return declares && node->value && is_literal(node->value) ? node->symbol : NULL;
}

/* What is done with a variable, in the order of the text and up to `goal`. */
typedef struct {
  const Symbol *variable;
  const Node *goal;
  const Node *literal; /* that it holds, unless something may have changed it since */
  bool is_over, has_other_use;
} Usage;

static bool
follow_usage(Node *node, void *context)
{
  Usage *usage = context;
  usage->is_over |= node == usage->goal;
  if (usage->is_over)
    return false;
  if (given_literal(node) == usage->variable) {
    usage->literal = node->value;
    return false;
  }
  if (name_given_by(node))
    return false;
  if (node->kind == NODE_NAME && node->symbol == usage->variable) {
    usage->literal = NULL;
    usage->has_other_use = true;
  }
  return true;
}

const Node *
asset_argument_literal(const Program *program, const Node *call, const Node *argument)
{
  const Node *value = argument ? node_ungrouped(argument) : NULL;
  if (!value || is_literal(value))
    return value;
  if (value->kind != NODE_NAME || !value->symbol || value->symbol->constant.kind)
    return NULL;
  Usage usage = {value->symbol, call};
  node_walk(program->statements, follow_usage, &usage);
  return usage.literal;
}

static bool
is_obstacle(const Node *node)
{
  const Symbol *symbol = node->kind == NODE_NAME || node->kind == NODE_CALL ? node->symbol : NULL;
  if (symbol && symbol->builtin)
    return node->kind == NODE_CALL && !(symbol->builtin->flags & BUILTIN_PURE);
  return symbol && (symbol->routine || symbol->kind == SYMBOL_ROUTINE);
}

bool
node_is_repeatable(const Node *first)
{
  return !node_find(first, is_obstacle);
}

bool
asset_call_is_repeatable(const Node *node)
{
  const Node *name = name_given_by(node);
  return name && node_ungrouped(name)->kind == NODE_STRING && node_is_repeatable(node->items) &&
         node_is_repeatable(node->properties);
}

static bool
is_argument(const Program *program, const Symbol *variable)
{
  AssetStatement statement;
  EACH_ITEM (const Asset, asset, &program->assets)
    if (describe(asset, &statement))
      EACH_NODE (argument, statement.call->items)
        if (argument->kind == NODE_NAME && argument->symbol == variable)
          return true;
  return false;
}

bool
asset_calls_own_assignment(const Program *program, const Node *statement)
{
  Usage usage = {given_literal(statement)};
  if (usage.variable && is_argument(program, usage.variable))
    node_walk(program->statements, follow_usage, &usage);
  return usage.literal && !usage.has_other_use;
}
