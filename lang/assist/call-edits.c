#include "lang/assist/call-edits.h"

#include <assert.h>
#include <string.h>

#include "lang/assist/format.h"
#include "lang/check/shaders.h"

const Node *
call_argument(const Node *call, size_t index)
{
  const Node *argument = call->items;
  while (argument && index-- > 0)
    argument = argument->next;
  return argument;
}

const Node *
call_property(const Node *call, const char *name)
{
  const Node *value = NULL;
  EACH_NODE (property, call->properties)
    if (strcmp(property->name->text, name) == 0)
      value = property->value;
  return value;
}

Constant
node_constant(const Node *value)
{
  return value ? constant_evaluate(value) : (Constant){0};
}

static Span
end_of(Span span)
{
  return (Span){span.file, span.end, span.end};
}

static const Node *
last_of(const Node *node)
{
  while (node && node->next)
    node = node->next;
  return node;
}

static bool
reads(const Program *program, Span span, const char *text)
{
  return strlen(text) == span.end - span.start &&
         memcmp(program_source(program, span)->text + span.start, text, strlen(text)) == 0;
}

static void
replace(const Program *program, Span span, const char *text, Edits *edits)
{
  if (!reads(program, span, text))
    edits_add(edits, span, text);
}

/* Two insertions at one place have no order, so they become one. */
static void
insert(Span place, const char *text, Edits *edits)
{
  EACH_ITEM (TextEdit, edit, &edits->list)
    if (memcmp(&edit->span, &place, sizeof place) == 0) {
      edit->text = arena_format(&edits->texts, "%s%s", edit->text, text);
      return;
    }
  edits_add(edits, place, text);
}

void
call_set_argument(const Program *program, const Node *call, size_t index, const char *text,
                  Edits *edits)
{
  const Node *argument = call_argument(call, index);
  if (argument) {
    replace(program, argument->span, text, edits);
    return;
  }
  Span place = end_of(call->items ? last_of(call->items)->span : node_name_span(call));
  if (!call->items && call->flags & NODE_IS_BRACKETED) {
    const char *rest = program_source(program, place)->text + place.start;
    place.start = place.end += (uint32_t)strcspn(rest, "(") + 1;
  } else {
    insert(place, call->items ? ", " : " ", edits);
  }
  insert(place, text, edits);
}

static const PropertyText *
find_text(const Node *property, const PropertyText *properties, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (strcmp(properties[i].name, property->name->text) == 0)
      return &properties[i];
  return NULL;
}

/* Where the blanks and the !! before the first property start. */
static uint32_t
start_of_properties(const Program *program, const Node *call)
{
  const char *text = program_source(program, call->span)->text;
  uint32_t at = last_of(call->items)->span.end;
  if (call->flags & NODE_IS_BRACKETED)
    at += (uint32_t)strcspn(text + at, ")") + 1;
  return at;
}

void
call_set_properties(const Program *program, const Node *call, const PropertyText *properties,
                    size_t count, Edits *edits)
{
  Buffer added = {0};
  for (size_t i = 0; i < count; i++)
    if (properties[i].value && !call_property(call, properties[i].name))
      buffer_format(&added, " %s(%s)", properties[i].name, properties[i].value);

  /* One that goes takes the gap before it, or the gap after it if all before it have gone. */
  Span all = {call->span.file, start_of_properties(program, call), call->span.end};
  const Node *kept = NULL, *previous = NULL;
  for (const Node *property = call->properties; property; property = property->next) {
    const PropertyText *wanted = find_text(property, properties, count);
    bool goes = wanted && !wanted->value;
    if (goes && kept)
      edits_add(edits, (Span){all.file, previous->span.end, property->span.end}, "");
    if (!goes && !kept && previous)
      edits_add(edits, (Span){all.file, call->properties->span.start, property->span.start}, "");
    if (wanted && !goes)
      replace(program, property->value->span, wanted->value, edits);
    kept = goes ? kept : property;
    previous = property;
  }

  if (!kept && call->properties)
    edits_add(edits, all, "");
  if (!kept && added.size > 0)
    insert(end_of(all), " !!", edits);
  if (added.size > 0)
    insert(end_of(all), added.data, edits);
  buffer_free(&added);
}

/* The blanks that the line of a place starts with. */
static void
add_indent(const Program *program, Span place, Buffer *out)
{
  const Source *source = program_source(program, place);
  const char *line =
      source->text + source_line(source, source_position(source, place.start).line).start;
  buffer_add(out, line, strspn(line, " \t"));
}

static bool
has_line_end(const Program *program, uint32_t file, uint32_t start, uint32_t end)
{
  return memchr(program->sources.items[file]->text + start, '\n', end - start);
}

static void
rewrite_literal(const Program *program, const Node *literal, const char *const *items, size_t count,
                bool wants_lines, Edits *edits)
{
  Buffer text = {0};
  for (size_t i = 0; i < count; i++) {
    buffer_add_text(&text, i == 0 ? "" : wants_lines ? "," : ", ");
    if (wants_lines) {
      buffer_add_char(&text, '\n');
      add_indent(program, literal->span, &text);
      buffer_format(&text, "%*s", INDENT_WIDTH, "");
    }
    buffer_add_text(&text, items[i]);
  }
  if (wants_lines) {
    buffer_add_char(&text, '\n');
    add_indent(program, literal->span, &text);
  }
  replace(program, (Span){literal->span.file, literal->span.start + 1, literal->span.end - 1},
          buffer_text(&text), edits);
  buffer_free(&text);
}

void
literal_set_items(const Program *program, const Node *literal, const char *const *items,
                  size_t count, bool wants_lines, Edits *edits)
{
  uint32_t file = literal->span.file;
  const Node *last = NULL;
  size_t done = 0, had = node_count(literal->items);

  if (count == 0 || had == 0 || (had == 1 && count > 1 && wants_lines)) {
    rewrite_literal(program, literal, items, count, wants_lines && count > 1, edits);
    return;
  }
  uint32_t gap_start = literal->span.start;
  for (const Node *item = literal->items; item && done < count; last = item, item = item->next) {
    gap_start = last ? last->span.end : gap_start;
    replace(program, item->span, items[done++], edits);
  }
  assert(last);
  if (last->next)
    edits_add(edits, (Span){file, last->span.end, last_of(last)->span.end}, "");

  bool has_lines = has_line_end(program, file, gap_start, last->span.start);
  Buffer more = {0};
  for (; done < count; done++) {
    buffer_add_text(&more, has_lines ? ",\n" : ", ");
    if (has_lines)
      add_indent(program, last->span, &more);
    buffer_add_text(&more, items[done]);
  }
  if (more.size > 0)
    insert(end_of(last->span), more.data, edits);
  buffer_free(&more);
}

void
asset_unused_name(const Program *program, AssetKind kind, const char *stem, Buffer *out)
{
  size_t start = out->size;
  AssetStatement taken;
  buffer_add_text(out, stem);
  for (int number = 2; asset_statement_named(program, kind, out->data + start, &taken); number++) {
    buffer_truncate(out, start);
    buffer_format(out, "%s%d", stem, number);
  }
}

void
statement_insert_before(const Program *program, const Node *statement, const char *lines,
                        Edits *edits)
{
  const Source *source = program_source(program, statement->span);
  uint32_t start = source_line(source, source_position(source, statement->span.start).line).start;
  Buffer text = {0};
  for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
    add_indent(program, statement->span, &text);
    buffer_add(&text, lines, (size_t)(end + 1 - lines));
  }
  insert((Span){source->file, start, start}, buffer_text(&text), edits);
  buffer_free(&text);
}

void
statement_remove(const Program *program, const Node *statement, Edits *edits)
{
  const char *text = program_source(program, statement->span)->text;
  Span span = statement->span, lines = span;
  while (lines.start > 0 && strchr(" \t", text[lines.start - 1]))
    lines.start--;
  lines.end += (uint32_t)strspn(text + lines.end, " \t\r");
  bool is_alone =
      (lines.start == 0 || text[lines.start - 1] == '\n') && strchr("\n", text[lines.end]);
  lines.end += text[lines.end] == '\n';
  edits_add(edits, is_alone ? lines : span, "");
}
