#include "lang/assist/place.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/assist/tokens.h"
#include "lang/shader/shader.h"

enum { MOST_LINES_BACK = 50 };

typedef struct {
  const Program *program;
  uint32_t base;       /* where the tokens start in the file */
  const Token *first;  /* of the statement */
  const Token *cursor; /* the word being typed, or else the end */
  Place *place;
} Reading;

const Builtin *
library_find(const Library *library, const char *name, BuiltinFlags where)
{
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++)
      if (row->flags & where && (ascii_equal_ignoring_case(row->name, name) ||
                                 (row->alias && ascii_equal_ignoring_case(row->alias, name))))
        return row;
  return NULL;
}

static bool
find_scope(Node *node, void *context)
{
  Place *place = context;
  if (node->kind == NODE_INCLUDE)
    return true;
  bool is_inside = node->span.file == place->word.file && node->span.start < place->word.end &&
                   (place->word.end < node->span.end || node->flags & NODE_IS_UNCLOSED);
  if (is_inside && node->kind == NODE_ROUTINE)
    place->routine = node;
  if (is_inside && node->kind == NODE_BEHAVIOR)
    place->where = BUILTIN_IN_BEHAVIOR;
  if (is_inside && node->kind == NODE_SHADER) {
    place->shader = node;
    place->where = BUILTIN_IN_SHADER;
  }
  return is_inside;
}

/* The start of the cursor's line, or of an earlier one that plainly goes on to it. */
static uint32_t
start_of_lines(const Source *source, uint32_t offset)
{
  uint32_t line = source_position(source, offset).line;
  for (int back = 0; line > 1 && back < MOST_LINES_BACK; back++, line--) {
    Span before = source_line(source, line - 1);
    while (before.end > before.start && source->text[before.end - 1] == ' ')
      before.end--;
    if (before.end == before.start || !strchr(",([{_", source->text[before.end - 1]))
      break;
  }
  return source_line(source, line).start;
}

static const Token *
start_of_statement(const Token *first, const Token *cursor)
{
  int depth = 0;
  for (const Token *token = first; token < cursor; token++) {
    depth += token_opens(token->kind) - token_closes(token->kind);
    if (depth <= 0 && (token->kind == TOKEN_COLON || token->kind == TOKEN_NEWLINE ||
                       token_is_word(token, WORD_THEN) || token_is_word(token, WORD_ELSE))) {
      first = token + 1;
      depth = 0;
    }
  }
  return first;
}

/* The bracket that is still open at `token`, and how many commas stand between them. */
static const Token *
open_bracket(const Reading *reading, const Token *token, size_t *commas)
{
  *commas = 0;
  for (int depth = 0; token-- > reading->first;) {
    depth += token_closes(token->kind) - token_opens(token->kind);
    if (depth < 0)
      return token;
    *commas += depth == 0 && token->kind == TOKEN_COMMA;
  }
  return NULL;
}

static const Builtin *
find_builtin(const Reading *reading, const char *name)
{
  BuiltinFlags where = reading->place->where;
  if (where == BUILTIN_IN_BEHAVIOR)
    where |= BUILTIN_IN_PROGRAM;
  return library_find(reading->program->library, name, where);
}

static const Node *
find_routine(const Reading *reading, const Name *written)
{
  const Name *name = names_find(&reading->program->names, written->text, written->size);
  if (name && reading->place->shader) {
    EACH_NODE (line, reading->place->shader->body)
      if (line->kind == NODE_ROUTINE && line->name == name)
        return line;
    return NULL;
  }
  return name && name->routine ? name->routine->definition : NULL;
}

/* The built-in that the statement starts with, and how many words its name has. */
static const Builtin *
find_command(const Reading *reading, int *words)
{
  const Token *first = reading->first;
  if (first == reading->cursor || first->kind != TOKEN_NAME)
    return NULL;
  if (first + 1 < reading->cursor && first[1].kind == TOKEN_NAME) {
    Buffer name = {0};
    buffer_format(&name, "%s %s", first[0].name->text, first[1].name->text);
    const Builtin *command = find_builtin(reading, buffer_text(&name));
    buffer_free(&name);
    *words = 2;
    if (command)
      return command;
  }
  *words = 1;
  return find_builtin(reading, first->name->text);
}

static const Token *
find_kind(const Reading *reading, TokenKind kind)
{
  for (const Token *token = reading->first; token < reading->cursor; token++)
    if (token->kind == kind)
      return token;
  return NULL;
}

static bool
set_callee(const Reading *reading, const Token *name, const Builtin *builtin, size_t argument)
{
  Place *place = reading->place;
  place->callee = find_routine(reading, name->name);
  place->builtin = place->callee || !builtin || builtin->form == BUILTIN_VALUE ? NULL : builtin;
  place->argument = argument;
  place->call_start = reading->base + name->start;
  return place->callee || place->builtin;
}

static bool
is_assignment(const Token *first)
{
  return first[1].kind == TOKEN_UPDATE || first[1].kind == TOKEN_DOT ||
         (first[1].kind == TOKEN_OPERATOR && first[1].op == OP_EQUAL);
}

static void
read_call(const Reading *reading, const Builtin *command, int words)
{
  Place *place = reading->place;
  const Token *properties = find_kind(reading, TOKEN_PROPERTIES);
  size_t commas, outer_commas;
  const Token *bracket = reading->cursor;
  while ((bracket = open_bracket(reading, bracket, &commas))) {
    const Token *name = bracket - 1;
    if (bracket == reading->first || bracket->kind != TOKEN_OPEN_ROUND || name->kind != TOKEN_NAME)
      continue;
    if (properties && name > properties && !open_bracket(reading, name, &outer_commas)) {
      place->property = command ? builtin_property(command, name->name->text) : NULL;
      place->call_start = reading->base + name->start;
      return;
    }
    bool is_command = command && command->form == BUILTIN_COMMAND && name < reading->first + words;
    if (!is_command && set_callee(reading, name, find_builtin(reading, name->name->text), commas))
      return;
  }

  const Token *first = reading->first;
  if (properties || first == reading->cursor || first->kind != TOKEN_NAME || is_assignment(first))
    return;
  bool is_closed = first[1].kind == TOKEN_OPEN_ROUND && first[1].start == first->end &&
                   !(command && command->form == BUILTIN_COMMAND);
  if (!is_closed)
    set_callee(reading, first, command, commas);
}

/* The object that stands before the dot at `dot`, such as SPRITE(n). */
static const Builtin *
object_before(const Reading *reading, const Token *dot)
{
  size_t commas;
  const Token *name = dot - 1;
  if (dot > reading->first && name->kind == TOKEN_CLOSE_ROUND) {
    const Token *bracket = open_bracket(reading, name, &commas);
    name = bracket ? bracket - 1 : NULL;
  }
  if (!name || name < reading->first || name->kind != TOKEN_NAME)
    return NULL;
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(reading->program->library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++)
      if (row->form == BUILTIN_OBJECT && ascii_equal_ignoring_case(row->name, name->name->text))
        return row;
  return NULL;
}

static void
read_role(const Reading *reading)
{
  Place *place = reading->place;
  const Token *first = reading->first, *cursor = reading->cursor;
  const Argument *argument = NULL;
  if (place->property)
    argument = &place->property->value;
  else if (place->builtin)
    argument = builtin_argument(place->builtin, place->argument);

  /* SPRITE(n).image = "…" */
  if (cursor - first > 3 && cursor[-3].kind == TOKEN_DOT && cursor[-2].kind == TOKEN_NAME &&
      cursor[-1].kind == TOKEN_OPERATOR) {
    const Builtin *object = object_before(reading, cursor - 3);
    const Property *property = object ? builtin_property(object, cursor[-2].name->text) : NULL;
    argument = property ? &property->value : argument;
  }

  if (argument && !argument->defines) {
    place->role = argument->role;
    place->choices = argument->choices ? argument->choices : argument->usual;
  } else if (token_is_word(first, WORD_INCLUDE)) {
    place->role = ROLE_FILE;
  } else if (token_is_word(first, WORD_USE) && token_is_word(first + 1, WORD_IMAGE)) {
    place->role = ROLE_IMAGE;
  }
}

static void
read_named_shader(const Reading *reading)
{
  for (const Token *token = reading->first; token + 2 <= reading->cursor; token++) {
    const Token *name = token + 1 + (token[1].kind == TOKEN_OPEN_ROUND);
    if (token_is_word(token, WORD_SHADER) && name < reading->cursor && name->kind == TOKEN_STRING)
      reading->place->named_shader = program_find_shader(reading->program, name->name->text);
  }
}

static bool
names_something_new(const Reading *reading)
{
  const Token *first = reading->first;
  if (first->kind != TOKEN_NAME)
    return false;
  switch (first->word) {
  case WORD_SUB:
  case WORD_FUNCTION: return true;
  case WORD_CONST:
  case WORD_DIM:
  case WORD_LOCAL: return reading->cursor == first + 1;
  case WORD_FOR: return reading->cursor == first + 2 && token_is_word(first + 1, WORD_EACH);
  case WORD_USE:
    return reading->cursor == first + 2 && reading->place->where != BUILTIN_IN_BEHAVIOR;
  default: return false;
  }
}

static PlaceKind
read_kind(const Reading *reading, const Builtin *command, int words)
{
  Place *place = reading->place;
  if (reading->cursor == reading->first)
    return PLACE_STATEMENT;
  if (names_something_new(reading))
    return PLACE_NOWHERE;

  const Token *before = reading->cursor - 1;
  while (before > reading->first && token_ends_line(before))
    before--;
  if (before->kind == TOKEN_AT)
    return PLACE_REFERENCE;
  if (before->kind == TOKEN_DOT) {
    place->owner = object_before(reading, before);
    if (before > reading->first && before[-1].kind == TOKEN_NAME)
      place->variable =
          names_find(&reading->program->names, before[-1].name->text, before[-1].name->size);
    return PLACE_FIELD;
  }

  size_t commas;
  const Token *bracket = open_bracket(reading, reading->cursor, &commas);
  if (!bracket && find_kind(reading, TOKEN_PROPERTIES)) {
    place->owner = command;
    return PLACE_PROPERTY;
  }
  if (bracket && bracket->kind == TOKEN_OPEN_CURLY &&
      (before == bracket || before->kind == TOKEN_COMMA))
    return PLACE_KEY;

  bool follows_command = before < reading->first + (command ? words : 1);
  bool follows_keyword = token_is_word(before, WORD_IN) || token_is_word(before, WORD_DEFAULT) ||
                         token_is_word(before, WORD_FROM) || token_is_word(before, WORD_STEP);
  return token_ends_value(before) && !follows_command && !follows_keyword ? PLACE_AFTER_VALUE
                                                                          : PLACE_VALUE;
}

Place
place_at(const Program *program, uint32_t file, uint32_t offset)
{
  Place place = {.word = {file, offset, offset}, .where = BUILTIN_IN_PROGRAM};
  node_walk(program->statements, find_scope, &place);

  const Source *source = program->sources.items[file];
  uint32_t base = start_of_lines(source, offset);
  Tokens tokens;
  tokens_read(&tokens, source->text + base, offset > base ? offset - base : 0);
  const Token *first = tokens.list.items, *cursor = &ARRAY_LAST(&tokens.list);
  const Token *last = cursor > first ? cursor - 1 : cursor;

  /* The lexer gives a string that is still open as a bad token. */
  bool in_string = last->kind == TOKEN_BAD && tokens.text[last->start] == '"';
  bool touches = last < cursor && base + last->end == offset;
  if (in_string || (touches && last->kind == TOKEN_NAME)) {
    cursor = last;
    place.word.start = base + last->start + in_string;
  }

  if (last->kind != TOKEN_COMMENT) {
    Reading reading = {program, base, start_of_statement(first, cursor), cursor, &place};
    int words = 0;
    const Builtin *command = find_command(&reading, &words);
    place.statement = reading.first < cursor ? base + reading.first->start : place.word.start;
    place.is_second_word = cursor == reading.first + 1 && reading.first->kind == TOKEN_NAME;
    place.kind = in_string ? PLACE_STRING : read_kind(&reading, command, words);
    if (touches && (last->kind == TOKEN_NUMBER || last->kind == TOKEN_COLOR ||
                    (last->kind == TOKEN_BAD && !in_string)))
      place.kind = PLACE_NOWHERE;
    if (reading.first < cursor && !names_something_new(&reading)) {
      read_call(&reading, command, words);
      read_role(&reading);
      read_named_shader(&reading);
    }
  }
  tokens_free(&tokens);
  return place;
}
