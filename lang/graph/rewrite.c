#include "lang/graph/rewrite.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/reading.h"
#include "lang/graph/spreading.h"
#include "lang/shader/imported.h"

void
graph_change_free(GraphChange *change)
{
  ARRAY_FREE(&change->edits);
  ARRAY_FREE(&change->opened);
  ARRAY_FREE(&change->offered);
  program_unref(change->program);
  arena_free(&change->arena);
  *change = (GraphChange){0};
}

Rewrite
rewrite_begin(const Graph *graph, GraphChange *change)
{
  graph_change_free(change);
  return (Rewrite){graph, graph->shader->source, change};
}

bool
rewrite_refuse(Rewrite *rewrite, const char *format, ...)
{
  if (rewrite->is_refused)
    return false;
  va_list arguments;
  va_start(arguments, format);
  problem_set(&rewrite->change->refusal, "%s",
              arena_vformat(&rewrite->change->arena, format, arguments));
  va_end(arguments);
  rewrite->is_refused = true;
  return false;
}

const char *
rewrite_format(Rewrite *rewrite, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(&rewrite->change->arena, format, arguments);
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
rewrite_replace(Rewrite *rewrite, Span span, const char *text)
{
  GraphChange *change = rewrite->change;
  size_t kept = 0, place = 0;
  EACH_ITEM (TextEdit, edit, &change->edits) {
    if (is_inside(edit->span, span))
      continue;
    if (edit->span.end <= span.start)
      place++;
    else if (edit->span.start < span.end)
      rewrite_refuse(rewrite,
                     _("this is too tangled to change in one step; edit the code instead"));
    change->edits.items[kept++] = *edit;
  }
  change->edits.count = kept + 1;
  TextEdit *edits = ARRAY_RESERVE(&change->edits, kept + 1);
  memmove(edits + place + 1, edits + place, (kept - place) * sizeof *edits);
  edits[place] = (TextEdit){span, rewrite_format(rewrite, "%s", text)};
}

static void
write_edited(const Rewrite *rewrite, Span span, Buffer *out)
{
  uint32_t at = span.start;
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits) {
    if (!is_inside(edit->span, span) || edit->span.start < at)
      continue;
    buffer_add(out, rewrite->source->text + at, edit->span.start - at);
    buffer_add_text(out, edit->text);
    at = edit->span.end;
  }
  buffer_add(out, rewrite->source->text + at, span.end - at);
}

const char *
rewrite_keep(Rewrite *rewrite, Buffer *text)
{
  const char *kept = rewrite_format(rewrite, "%s", buffer_text(text));
  buffer_free(text);
  return kept;
}

const char *
rewrite_text(Rewrite *rewrite, Span span)
{
  Buffer text = {0};
  write_edited(rewrite, span, &text);
  return rewrite_keep(rewrite, &text);
}

/* The program's own sources, with the rewrite's edits. Its assets are taken on trust. */
typedef struct {
  Files files;
  const Rewrite *rewrite;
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
refuse_new_file(Problem *problem)
{
  return problem_set(problem,
                     _("the graph cannot add a file to the program; edit the code instead"));
}

static bool
edited_read(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  const Rewrite *rewrite = ((EditedFiles *)files)->rewrite;
  const Program *program = rewrite->graph->program;
  const Source *source = program_find_source(program, path);
  EACH_ITEM (Source *, other, &program->sources)
    if (!source && ascii_equal_ignoring_case((*other)->path, path))
      source = *other;
  if (!source)
    return refuse_new_file(problem);
  if (source == rewrite->source)
    write_edited(rewrite, (Span){source->file, 0, source->size}, contents);
  else
    buffer_add(contents, source->text, source->size);
  return true;
}

/* Loading a program imports only its GLSL files, which no rewrite changes. */
static bool
edited_import(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  EACH_ITEM (Shader *, shader, &((EditedFiles *)files)->rewrite->graph->program->shaders) {
    const ImportedShader *known = (*shader)->imported;
    if (known && known->stored && ascii_equal_ignoring_case((*shader)->source->path, path)) {
      buffer_add(&imported->stored, known->stored, known->stored_size);
      return true;
    }
  }
  return refuse_new_file(problem);
}

static void
trim_to_difference(Rewrite *rewrite, TextEdit *edit)
{
  const char *old = rewrite->source->text;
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
  edit->text = rewrite_format(rewrite, "%.*s", (int)(size - same), edit->text);
  span->end -= (uint32_t)same;
}

/* Joins edits that touch, since their order would otherwise be lost. */
static void
tidy_edits(Rewrite *rewrite)
{
  TextEdit *edits = rewrite->change->edits.items;
  size_t count = 0, kept = 0;
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits) {
    TextEdit *last = count ? &edits[count - 1] : NULL;
    if (last && last->span.end == edit->span.start)
      *last = (TextEdit){span_join(last->span, edit->span),
                         rewrite_format(rewrite, "%s%s", last->text, edit->text)};
    else
      edits[count++] = *edit;
  }
  for (size_t i = 0; i < count; i++) {
    trim_to_difference(rewrite, &edits[i]);
    if (edits[i].text[0] || edits[i].span.start < edits[i].span.end)
      edits[kept++] = edits[i];
  }
  rewrite->change->edits.count = kept;
}

bool
rewrite_finish(Rewrite *rewrite)
{
  GraphChange *change = rewrite->change;
  const Program *program = rewrite->graph->program;
  spreading_finish(rewrite);
  ARRAY_FREE(&rewrite->new_names);
  ARRAY_FREE(&rewrite->hoists);
  ARRAY_FREE(&rewrite->moved);
  ARRAY_FREE(&rewrite->removed);
  if (!rewrite->is_refused) {
    EditedFiles files = {{edited_exists, edited_list, edited_read, edited_import}, rewrite};
    change->program = program_load(&files.files, program->sources.items[0]->path, program->library);
    EACH_ITEM (Diagnostic, diagnostic, &change->program->diagnostics.list)
      if (diagnostic->severity == SEVERITY_ERROR)
        rewrite_refuse(rewrite, "%s", diagnostic->message);
    if (!program_find_shader(change->program, rewrite->graph->shader->name->text))
      rewrite_refuse(rewrite, _("this would end the shader early; edit the code instead"));
  }
  if (rewrite->is_refused)
    change->edits.count = 0;
  tidy_edits(rewrite);
  return !rewrite->is_refused;
}

Phrase
rewrite_phrase(Rewrite *rewrite, const Node *expression)
{
  const char *text = rewrite_text(rewrite, expression->span);
  if (expression->kind != NODE_BINARY && expression->kind != NODE_UNARY)
    return (Phrase){text, PRECEDENCE_ATOM};
  /* It may owe its line breaks to brackets that stay behind. */
  if (strpbrk(text, "\r\n"))
    return (Phrase){rewrite_format(rewrite, "(%s)", text), PRECEDENCE_ATOM};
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
rewrite_operand(Rewrite *rewrite, Phrase phrase, Operator op, bool is_right)
{
  bool is_exponent_sign = op == OP_POWER && is_right && phrase.text[0] == '-' &&
                          phrase.text[1 + strspn(phrase.text + 1, "0123456789.")] == '\0';
  return phrase.precedence >= least_precedence(op, is_right) || is_exponent_sign
             ? phrase.text
             : rewrite_format(rewrite, "(%s)", phrase.text);
}

const char *
rewrite_child(Rewrite *rewrite, Phrase phrase, const Node *parent, const Node *child)
{
  if (parent && (parent->kind == NODE_BINARY || parent->kind == NODE_UNARY))
    return rewrite_operand(rewrite, phrase, parent->op, child != parent->left);
  bool is_target = parent && (parent->kind == NODE_FIELD || parent->kind == NODE_INDEX) &&
                   child == parent->target;
  return is_target && phrase.precedence < PRECEDENCE_ATOM
             ? rewrite_format(rewrite, "(%s)", phrase.text)
             : phrase.text;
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
rewrite_put(Rewrite *rewrite, const Node *statement, const Node *expression, Phrase phrase)
{
  Surroundings around = {expression};
  reading_walk(statement, NULL, find_surroundings, &around);
  const char *old = rewrite->source->text;
  const char *text = rewrite_child(rewrite, phrase, around.parent, around.outermost);

  /* Brackets stay if they hold a line break, or only ever stood round a plain value. */
  Span span = around.outermost->span;
  bool was_plain = reading_is_plain(expression);
  if (around.outermost != expression &&
      (was_plain || span.start + strcspn(old + span.start, "\r\n") < span.end)) {
    span = expression->span;
    text = phrase.text;
  }
  rewrite_replace(rewrite, span,
                  rewrite_format(rewrite, "%s%s%s", is_word_byte(old[span.start - 1]) ? " " : "",
                                 text, is_word_byte(old[span.end]) ? " " : ""));
}

typedef struct {
  const char *text;
  int lead; /* of whole numbers with a point over those without */
} NumberStyle;

static bool
count_points(const Node *node, const Node *parent, void *context)
{
  NumberStyle *style = context;
  if (node->kind == NODE_NUMBER && node->number < 1e9 && node->number == (int)node->number)
    style->lead +=
        memchr(style->text + node->span.start, '.', node->span.end - node->span.start) ? 1 : -1;
  return true;
}

const char *
rewrite_in_style(Rewrite *rewrite, const char *text)
{
  NumberStyle style = {rewrite->source->text};
  reading_walk(rewrite->graph->block, NULL, count_points, &style);
  Buffer styled = {0};
  while (*text) {
    size_t size = 1;
    while ((is_word_byte(*text) || *text == '#') && (is_word_byte(text[size]) || text[size] == '.'))
      size++;
    buffer_add(&styled, text, size);
    if (style.lead > 0 && strspn(text, "0123456789") == size)
      buffer_add_text(&styled, ".0");
    text += size;
  }
  return rewrite_keep(rewrite, &styled);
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
rewrite_has_name(const Rewrite *rewrite, const char *name, NameReach reach)
{
  EACH_ITEM (const char *, taken, &rewrite->new_names)
    if (ascii_equal_ignoring_case(*taken, name))
      return true;
  const Name *wanted = names_find(&rewrite->graph->program->names, name, strlen(name));
  EACH_NODE (member, wanted ? rewrite->graph->block->body : NULL) {
    if (member->name == wanted)
      return true;
    if (reach == NAME_OF_MEMBER || member == rewrite->graph->routine)
      reading_walk(member, NULL, look_for_name, &wanted);
    if (!wanted)
      return true;
  }
  return false;
}

const char *
rewrite_new_name(Rewrite *rewrite, const char *wanted, NameReach reach)
{
  const char *name = wanted;
  int stem = (int)strlen(wanted);
  while (stem > 1 && ascii_is_digit(wanted[stem - 1]))
    stem--;
  for (int number = 2;; number++) {
    /* A constant of the program would come first in a line such as `name += 1`. */
    const Name *known = names_find(&rewrite->graph->program->names, name, strlen(name));
    bool is_constant = known && known->global && known->global->kind != SYMBOL_GLOBAL;
    if (!is_constant && !rewrite_has_name(rewrite, name, reach))
      break;
    name = rewrite_format(rewrite, "%.*s%d", stem, wanted, number);
  }
  ARRAY_PUSH(&rewrite->new_names, name);
  return name;
}
