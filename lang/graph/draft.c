#include "lang/graph/draft.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/reading.h"
#include "lang/shader/shader.h"

void
graph_change_free(GraphChange *change)
{
  ARRAY_FREE(&change->edits);
  ARRAY_FREE(&change->opened);
  program_unref(change->program);
  arena_free(&change->arena);
  *change = (GraphChange){0};
}

Draft
draft_begin(const Graph *graph, GraphChange *change)
{
  graph_change_free(change);
  return (Draft){graph, graph->shader->source, change, .removed = GRAPH_NONE};
}

bool
draft_refuse(Draft *draft, const char *format, ...)
{
  if (draft->is_refused)
    return false;
  va_list arguments;
  va_start(arguments, format);
  problem_set(&draft->change->refusal, "%s",
              arena_vformat(&draft->change->arena, format, arguments));
  va_end(arguments);
  draft->is_refused = true;
  return false;
}

const char *
draft_format(Draft *draft, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(&draft->change->arena, format, arguments);
  va_end(arguments);
  return text;
}

/* An insertion at either end of a span is no part of it. */
static bool
is_inside(Span inner, Span outer)
{
  return inner.start == inner.end ? inner.start > outer.start && inner.end < outer.end
                                  : inner.start >= outer.start && inner.end <= outer.end;
}

void
draft_replace(Draft *draft, Span span, const char *text)
{
  GraphChange *change = draft->change;
  size_t kept = 0, place = 0;
  EACH_ITEM (TextEdit, edit, &change->edits) {
    if (is_inside(edit->span, span))
      continue;
    if (edit->span.end <= span.start)
      place++;
    else if (edit->span.start < span.end)
      draft_refuse(draft, _("this is too tangled to change in one step; edit the code instead"));
    change->edits.items[kept++] = *edit;
  }
  change->edits.count = kept + 1;
  TextEdit *edits = ARRAY_RESERVE(&change->edits, kept + 1);
  memmove(edits + place + 1, edits + place, (kept - place) * sizeof *edits);
  edits[place] = (TextEdit){span, draft_format(draft, "%s", text)};
}

static void
write_edited(const Draft *draft, Span span, Buffer *out)
{
  uint32_t at = span.start;
  EACH_ITEM (TextEdit, edit, &draft->change->edits) {
    if (!is_inside(edit->span, span) || edit->span.start < at)
      continue;
    buffer_add(out, draft->source->text + at, edit->span.start - at);
    buffer_add_text(out, edit->text);
    at = edit->span.end;
  }
  buffer_add(out, draft->source->text + at, span.end - at);
}

static const char *
keep(Draft *draft, Buffer *text)
{
  const char *kept = draft_format(draft, "%s", buffer_text(text));
  buffer_free(text);
  return kept;
}

const char *
draft_text(Draft *draft, Span span)
{
  Buffer text = {0};
  write_edited(draft, span, &text);
  return keep(draft, &text);
}

/* The program's own sources, with the draft's edits. Its assets are taken on trust. */
typedef struct {
  Files files;
  const Draft *draft;
} EditedFiles;

static bool
edited_exists(Files *files, const char *path)
{
  return true;
}

static void
edited_list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
}

static bool
edited_read(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  const Draft *draft = ((EditedFiles *)files)->draft;
  const Program *program = draft->graph->program;
  const Source *source = program_find_source(program, path);
  EACH_ITEM (Source *, other, &program->sources)
    if (!source && ascii_equal_ignoring_case((*other)->path, path))
      source = *other;
  if (!source)
    return problem_set(problem,
                       _("the graph cannot add a file to the program; edit the code instead"));
  if (source == draft->source)
    write_edited(draft, (Span){source->file, 0, source->size}, contents);
  else
    buffer_add(contents, source->text, source->size);
  return true;
}

static void
trim_to_difference(Draft *draft, TextEdit *edit)
{
  const char *old = draft->source->text;
  Span *span = &edit->span;
  size_t size = strlen(edit->text), same = 0;
  while (same < size && span->start + same < span->end &&
         edit->text[same] == old[span->start + same])
    same++;
  while (same > 0 && utf8_is_continuation(edit->text[same]))
    same--;
  edit->text += same;
  span->start += (uint32_t)same;
  size -= same;

  same = 0;
  while (same < size && span->start + same < span->end &&
         edit->text[size - 1 - same] == old[span->end - 1 - same])
    same++;
  while (same > 0 && utf8_is_continuation(edit->text[size - same]))
    same--;
  edit->text = draft_format(draft, "%.*s", (int)(size - same), edit->text);
  span->end -= (uint32_t)same;
}

/* Joins edits that touch, since their order would otherwise be lost. */
static void
tidy_edits(Draft *draft)
{
  TextEdit *edits = draft->change->edits.items;
  size_t count = 0, kept = 0;
  EACH_ITEM (TextEdit, edit, &draft->change->edits) {
    TextEdit *last = count ? &edits[count - 1] : NULL;
    if (last && last->span.end == edit->span.start)
      *last = (TextEdit){span_join(last->span, edit->span),
                         draft_format(draft, "%s%s", last->text, edit->text)};
    else
      edits[count++] = *edit;
  }
  for (size_t i = 0; i < count; i++) {
    trim_to_difference(draft, &edits[i]);
    if (edits[i].text[0] || edits[i].span.start < edits[i].span.end)
      edits[kept++] = edits[i];
  }
  draft->change->edits.count = kept;
}

bool
draft_finish(Draft *draft)
{
  GraphChange *change = draft->change;
  const Program *program = draft->graph->program;
  ARRAY_FREE(&draft->new_names);
  ARRAY_FREE(&draft->hoists);
  ARRAY_FREE(&draft->moved);
  if (!draft->is_refused) {
    EditedFiles files = {{edited_exists, edited_list, edited_read}, draft};
    change->program = program_load(&files.files, program->sources.items[0]->path, program->library);
    EACH_ITEM (Diagnostic, diagnostic, &change->program->diagnostics.list)
      if (diagnostic->severity == SEVERITY_ERROR)
        draft_refuse(draft, "%s", diagnostic->message);
    if (!program_find_shader(change->program, draft->graph->shader->name->text))
      draft_refuse(draft, _("this would end the shader early; edit the code instead"));
  }
  if (draft->is_refused)
    change->edits.count = 0;
  tidy_edits(draft);
  return !draft->is_refused;
}

Phrase
draft_phrase(Draft *draft, const Node *expression)
{
  const char *text = draft_text(draft, expression->span);
  if (expression->kind != NODE_BINARY && expression->kind != NODE_UNARY)
    return (Phrase){text, PRECEDENCE_ATOM};
  /* It may owe its line breaks to brackets that stay behind. */
  if (strpbrk(text, "\r\n"))
    return (Phrase){draft_format(draft, "(%s)", text), PRECEDENCE_ATOM};
  return (Phrase){text, operator_precedence(expression->op)};
}

static int
least_precedence(Operator op, bool is_right)
{
  if (op == OP_NONE)
    return 0;
  /* a < b = c would be read correctly, but only by the parser. */
  return operator_precedence(op) + (is_right || operator_compares(op));
}

const char *
draft_operand(Draft *draft, Phrase phrase, Operator op, bool is_right)
{
  bool is_exponent_sign = op == OP_POWER && is_right && phrase.text[0] == '-' &&
                          phrase.text[1 + strspn(phrase.text + 1, "0123456789.")] == '\0';
  return phrase.precedence >= least_precedence(op, is_right) || is_exponent_sign
             ? phrase.text
             : draft_format(draft, "(%s)", phrase.text);
}

typedef struct {
  const Node *wanted, *outermost, *parent;
} Surroundings;

static bool
find_surroundings(const Node *node, const Node *parent, void *context)
{
  Surroundings *found = context;
  if (!found->outermost && node_ungrouped(node) == found->wanted)
    *found = (Surroundings){found->wanted, node, parent};
  return !found->outermost;
}

static bool
is_word_byte(char byte)
{
  return (uint8_t)byte >= 0x80 || ascii_is_digit(byte) || byte == '_' || byte == '$' ||
         ascii_lower(byte) != ascii_upper(byte);
}

void
draft_put(Draft *draft, const Node *statement, const Node *expression, Phrase phrase)
{
  Surroundings around = {expression};
  reading_walk(statement, NULL, find_surroundings, &around);
  const Node *parent = around.parent;
  const char *old = draft->source->text, *text = phrase.text;
  if (parent->kind == NODE_BINARY || parent->kind == NODE_UNARY)
    text = draft_operand(draft, phrase, parent->op, around.outermost != parent->left);
  else if (parent->kind == NODE_FIELD && phrase.precedence < PRECEDENCE_ATOM)
    text = draft_format(draft, "(%s)", text);

  /* Brackets stay if they hold a line break, or only ever stood round a plain value. */
  Span span = around.outermost->span;
  bool was_plain = reading_name(expression) || reading_literal(expression).node;
  if (around.outermost != expression &&
      (was_plain || span.start + strcspn(old + span.start, "\r\n") < span.end)) {
    span = expression->span;
    text = phrase.text;
  }
  draft_replace(draft, span,
                draft_format(draft, "%s%s%s", is_word_byte(old[span.start - 1]) ? " " : "", text,
                             is_word_byte(old[span.end]) ? " " : ""));
}

typedef struct {
  const char *text;
  int lead; /* of whole numbers with a point over those without */
} Habit;

static bool
count_points(const Node *node, const Node *parent, void *context)
{
  Habit *habit = context;
  if (node->kind == NODE_NUMBER && node->number < 1e9 && node->number == (int)node->number)
    habit->lead +=
        memchr(habit->text + node->span.start, '.', node->span.end - node->span.start) ? 1 : -1;
  return true;
}

const char *
draft_in_style(Draft *draft, const char *text)
{
  Habit habit = {draft->source->text};
  reading_walk(draft->graph->block, NULL, count_points, &habit);
  Buffer styled = {0};
  while (*text) {
    size_t size = 1;
    while ((is_word_byte(*text) || *text == '#') && (is_word_byte(text[size]) || text[size] == '.'))
      size++;
    buffer_add(&styled, text, size);
    if (habit.lead > 0 && strspn(text, "0123456789") == size)
      buffer_add_text(&styled, ".0");
    text += size;
  }
  return keep(draft, &styled);
}

static bool
look_for_name(const Node *node, const Node *parent, void *context)
{
  const Name **wanted = context;
  bool is_builtin_call = node->kind == NODE_CALL && node->symbol && node->symbol->builtin;
  if (node->name == *wanted && parent && node->kind != NODE_FIELD && !is_builtin_call)
    *wanted = NULL;
  return *wanted != NULL;
}

bool
draft_has_name(const Draft *draft, const char *name)
{
  EACH_ITEM (const char *, taken, &draft->new_names)
    if (ascii_equal_ignoring_case(*taken, name))
      return true;
  const Name *wanted = names_find(&draft->graph->program->names, name, strlen(name));
  if (!wanted)
    return false;
  reading_walk(draft->graph->block, NULL, look_for_name, &wanted);
  return !wanted;
}

const char *
draft_new_name(Draft *draft, const char *wanted)
{
  const char *name = wanted;
  for (int number = 2;; number++) {
    /* A constant of the program would come first in a line such as `name += 1`. */
    const Name *known = names_find(&draft->graph->program->names, name, strlen(name));
    bool is_constant = known && known->global && known->global->kind != SYMBOL_GLOBAL;
    if (!is_constant && !draft_has_name(draft, name))
      break;
    name = draft_format(draft, "%s%d", wanted, number);
  }
  ARRAY_PUSH(&draft->new_names, name);
  return name;
}
