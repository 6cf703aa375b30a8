/* Checks a shader's pictures and lists. */
#include "lang/shader/checker.h"

Term *
shader_picture(Checker *checker, const Node *node, uint32_t picture)
{
  Term *term = shader_new_term(checker, TERM_PICTURE, node, 4);
  term->picture = picture;
  return term;
}

static Term *
new_list(Checker *checker, const Node *node, List model)
{
  List *list = ARENA_NEW(&checker->program->arena, List);
  *list = model;
  list->number = checker->code->list_count++;
  list->next = checker->code->lists;
  checker->code->lists = list;

  Term *term = shader_new_term(checker, TERM_LIST, node, list->width);
  term->list = list;
  term->is_constant = !list->parameter;
  return term;
}

Term *
shader_parameter_list(Checker *checker, const ShaderParameter *parameter)
{
  return new_list(checker, NULL, (List){.width = parameter->width, .parameter = parameter});
}

static bool
check_item_count(Checker *checker, const Node *list)
{
  size_t count = node_count(list->items);
  if (count == 0)
    shader_error(checker, list->span,
                 _("a list in a shader needs at least one item, which tells the size of them all"));
  else if (count > LIMIT_CONSTANT_ITEMS)
    shader_error(checker, list->span,
                 _("a list in a shader can have at most %d items. Keep more in an image"),
                 LIMIT_CONSTANT_ITEMS);
  return count > 0 && count <= LIMIT_CONSTANT_ITEMS;
}

static void
report_odd_item(Checker *checker, const Node *item, uint32_t first, uint32_t width)
{
  shader_error(checker, item->span,
               _("this list starts with %s, but this is %s. Make all its items the same size"),
               shader_describe_width(first), shader_describe_width(width));
}

Term *
shader_check_row(Checker *checker, Node *node)
{
  if (!check_item_count(checker, node))
    return shader_fault(checker);
  Term *items = shader_check_values(checker, node->items);
  Term *row = shader_with_operands(shader_new_term(checker, TERM_ROW, NULL, items->width), items);
  const Node *written = node->items;
  for (const Term *item = items; item && row->width; item = item->next, written = written->next)
    if (item->width != row->width) {
      report_odd_item(checker, written, row->width, item->width);
      return shader_fault(checker);
    }
  return row;
}

Term *
shader_constant_list(Checker *checker, Node *node)
{
  const Term *row = shader_check_row(checker, node);
  if (!row->width)
    return shader_fault(checker);
  ShaderValue *items =
      ARENA_NEW_MANY(&checker->program->arena, ShaderValue, node_count(node->items));
  uint32_t count = 0;
  const Node *written = node->items;
  for (const Term *item = row->operands; item; item = item->next, written = written->next) {
    if (!item->is_constant) {
      shader_error(
          checker, written->span,
          _("this is not known until the shader runs, and a list holds constants. For values that change, add a USE LIST"));
      return shader_fault(checker);
    }
    if (!shader_literal(checker, written, items[count++] = term_evaluate(item))->width)
      return shader_fault(checker);
  }
  return new_list(checker, node, (List){.width = row->width, .items = items, .count = count});
}

/* The program's checker has given its names their symbols, and its numbers have more digits. */
static Term *
convert_list(Checker *checker, const Node *node)
{
  if (!check_item_count(checker, node))
    return shader_fault(checker);
  ShaderValue *items =
      ARENA_NEW_MANY(&checker->program->arena, ShaderValue, node_count(node->items));
  uint32_t count = 0;
  EACH_NODE (item, node->items) {
    items[count] = shader_value_of_constant(constant_evaluate(item));
    if (!items[count].width) {
      shader_error(
          checker, item->span,
          _("a shader reads this list, so each of its items must be a plain number, vector or color"));
      return shader_fault(checker);
    }
    if (items[count].width != items[0].width) {
      report_odd_item(checker, item, items[0].width, items[count].width);
      return shader_fault(checker);
    }
    count++;
  }
  return new_list(checker, NULL, (List){.width = items[0].width, .items = items, .count = count});
}

const Term *
shader_top_level_list(Checker *checker, Symbol *symbol)
{
  const Node *value = symbol->kind == SYMBOL_CONSTANT ? symbol->definition->value : NULL;
  if (!value || node_ungrouped(value)->kind != NODE_LIST)
    return NULL;
  EACH_ITEM (Member, known, &checker->top_lists)
    if (known->node == symbol->definition)
      return known->constant;
  const Term *list = convert_list(checker, node_ungrouped(value));
  if (list->width)
    ARRAY_PUSH(&checker->top_lists, (Member){(Node *)symbol->definition, .constant = list});
  return list;
}

Term *
shader_refuse_handle(Checker *checker, const Node *node, Term *term)
{
  if (!term_is_handle(term))
    return term;
  node = node_ungrouped(node);
  const char *name = node->kind == NODE_NAME ? shader_spelling(checker, node) : NULL;
  if (!name)
    shader_error(
        checker, node->span,
        _("a variable of a shader cannot hold a list. Name it with CONST, or pick one item, as in [1, 2][i]"));
  else if (term->kind == TERM_PICTURE)
    shader_error(checker, node->span,
                 _("“%s” is a picture. Read a color from it with TEXTURE(%s, UV)"), name, name);
  else
    shader_error(checker, node->span,
                 _("“%s” is a list. Pick one item, as in %s[0], or go through it with FOR EACH"),
                 name, name);
  return shader_fault(checker);
}

Term *
shader_check_picture(Checker *checker, Node *node)
{
  Term *term = node->kind == NODE_NAME ? shader_read_picture_name(checker, node) : NULL;
  if (!term && node->kind != NODE_STRING)
    term = shader_check_argument(checker, node);
  if (term && term->kind == TERM_PICTURE) {
    shader_spend(checker, node->span, (Cost){.pictures = 1U << term->picture});
    return term;
  }
  if (!term || term->width)
    shader_error(
        checker, node->span,
        _("this must be a picture: OWN, BEHIND, the name of a pass, or a parameter such as USE IMAGE mask DEFAULT \"clouds\""));
  return shader_fault(checker);
}

Term *
shader_check_list(Checker *checker, Node *node)
{
  Term *term = shader_check_argument(checker, node);
  if (term->kind == TERM_LIST)
    return term;
  if (term->width)
    shader_error(
        checker, node->span,
        _("this must be a list: a USE LIST, or a constant such as CONST weights = [1, 2, 1]. The parts of a vector are .x, .y, .z and .w"));
  return shader_fault(checker);
}

Term *
shader_list_size(Checker *checker, const Node *node, const Term *list)
{
  Term *term = shader_new_term(checker, TERM_BUILTIN, node, 1);
  term->intrinsic = INTRINSIC_LEN;
  return shader_with_operands(term, shader_copy_term(checker, NULL, list));
}

Term *
shader_item(Checker *checker, const Node *node, const Term *list, Term *index)
{
  Term *handle = shader_copy_term(checker, NULL, list);
  handle->next = index;
  return shader_with_operands(shader_new_term(checker, TERM_ITEM, node, list->width), handle);
}
