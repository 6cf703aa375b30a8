#include "lang/assist/lists.h"

#include "lang/assist/values.h"
#include "lang/shader/imported.h"

static const Node *
find_item(const Shader *shader, const Parameter *list, size_t index)
{
  const Node *use = shader->node->body;
  while (use->span.start != list->span.start)
    use = use->next;
  const Node *item = use->value->items;
  while (index-- > 0)
    item = item->next;
  return item;
}

bool
list_holds_colors(const Shader *shader, const Parameter *list)
{
  if (shader->imported) {
    size_t index = (size_t)(shader_find_parameter(shader, list->spelling) - shader->parameters);
    return shader->imported->parameters[index].is_color;
  }
  if (list->item_count == 0 || list->value.kind != KINDS_QUAD)
    return false;
  const Node *first = find_item(shader, list, 0);
  return first->kind == NODE_COLOR || first->kind == NODE_CALL;
}

size_t
list_fewest_items(const Shader *shader, const Parameter *list)
{
  return shader->imported ? list->item_count : 1;
}

size_t
list_most_items(const Shader *shader, const Parameter *list)
{
  size_t room = LIMIT_SHADER_VALUES;
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const Parameter *other = shader->parameters[i].parameter;
    if (other != list)
      room -= other->use == USE_LIST ? other->item_count : other->use != USE_IMAGE;
  }
  return shader->imported ? list->item_count : room;
}

/* In the manner of the item that stands there, or else of the last. */
static void
write_item(const Shader *shader, const Parameter *list, size_t index, const Constant *value,
           Buffer *out)
{
  Span old = find_item(shader, list, index < list->item_count ? index : list->item_count - 1)->span;
  if (list_holds_colors(shader, list))
    color_write_like(shader->source->text + old.start, value, out);
  else
    constant_write(value, out);
}

Span
list_write_items(const Shader *shader, const Parameter *list, const Constant *items, size_t count,
                 Buffer *out)
{
  if (shader->imported) {
    imported_write_numbers(shader, list, items, count, out);
    return list->default_span;
  }

  /* The items from `first` up to `old_end` give way to those up to `end`. */
  size_t first = 0, end = count, old_end = list->item_count;
  while (first < end && first < old_end && constant_equal(&items[first], &list->items[first]))
    first++;
  for (; first < end && first < old_end; end--, old_end--)
    if (!constant_equal(&items[end - 1], &list->items[old_end - 1]))
      break;

  /* Where items only come or go, so does a comma: the one before them, or at the start after. */
  bool has_comma = first == end || first == old_end;
  for (size_t i = first; i < end; i++) {
    buffer_add_text(out, i > first || (has_comma && first > 0) ? ", " : "");
    write_item(shader, list, i, &items[i], out);
  }
  if (has_comma && first == 0) {
    Span start = find_item(shader, list, 0)->span;
    buffer_add_text(out, first < end ? ", " : "");
    return (Span){start.file, start.start, find_item(shader, list, old_end)->span.start};
  }
  Span last = find_item(shader, list, old_end - 1)->span;
  return (Span){last.file,
                has_comma ? find_item(shader, list, first - 1)->span.end
                          : find_item(shader, list, first)->span.start,
                last.end};
}
