#include "lang/syntax/tree.h"

static const struct {
  const char *text;
  int precedence;
} operators[] = {
    [OP_NONE] = {"", 0},      [OP_OR] = {"OR", 1},
    [OP_AND] = {"AND", 2},    [OP_NOT] = {"NOT", 3},
    [OP_EQUAL] = {"=", 4},    [OP_NOT_EQUAL] = {"<>", 4},
    [OP_LESS] = {"<", 4},     [OP_LESS_EQUAL] = {"<=", 4},
    [OP_GREATER] = {">", 4},  [OP_GREATER_EQUAL] = {">=", 4},
    [OP_ADD] = {"+", 5},      [OP_SUBTRACT] = {"-", 5},
    [OP_MOD] = {"MOD", 6},    [OP_FLOOR_DIVIDE] = {"\\", 7},
    [OP_MULTIPLY] = {"*", 8}, [OP_DIVIDE] = {"/", 8},
    [OP_NEGATE] = {"-", 9},   [OP_POWER] = {"^", 10},
};

const char *
operator_text(Operator op)
{
  return operators[op].text;
}

int
operator_precedence(Operator op)
{
  return operators[op].precedence;
}

size_t
node_count(const Node *first)
{
  size_t count = 0;
  for (; first; first = first->next)
    count++;
  return count;
}

const Node *
node_ungrouped(const Node *node)
{
  while (node->kind == NODE_GROUP)
    node = node->value;
  return node;
}

void
node_walk(Node *first, NodeVisitor *visit, void *context)
{
  EACH_NODE (node, first) {
    if (!visit(node, context))
      continue;
    for (size_t i = 0; i < COUNT_OF(node->children); i++)
      if (node->children[i])
        node_walk(node->children[i], visit, context);
  }
}

const Node *
node_find(const Node *first, bool (*test)(const Node *node))
{
  for (const Node *node = first; node; node = node->next) {
    const Node *found = test(node) ? node : NULL;
    for (size_t i = 0; !found && i < COUNT_OF(node->children); i++)
      found = node_find(node->children[i], test);
    if (found)
      return found;
  }
  return NULL;
}

const Node *
node_find_symbol(const Node *first, const Symbol *symbol)
{
  for (const Node *node = first; node; node = node->next) {
    if (node->kind == NODE_NAME && node->symbol == symbol)
      return node;
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
      const Node *found = node_find_symbol(node->children[i], symbol);
      if (found)
        return found;
    }
  }
  return NULL;
}
