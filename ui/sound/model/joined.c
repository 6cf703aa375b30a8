#include "ui/sound/model/joined.h"

#include <string.h>

#include "lang/assist/literals.h"

/* Constants that each join the one before to itself soon come to more than any tune. */
enum { MOST_BYTES_AND_NODES = 1 << 18 };

static bool
is_join(const Node *value)
{
  return value->kind == NODE_BINARY && value->op == OP_ADD;
}

/* What is in its brackets, or what it is a constant for. Otherwise NULL. */
static const Node *
look_into(const Node *value)
{
  if (value->kind == NODE_NAME && value->symbol && value->symbol->kind == SYMBOL_CONSTANT)
    return value->symbol->definition->value;
  return value->kind == NODE_GROUP ? value->value : NULL;
}

/* Reading */

/* In a program with errors, a constant may stand for itself. */
static bool
read_within(const Node *value, int depth, size_t *node_count, Buffer *text)
{
  if (!value || depth > LIMIT_EXPRESSION_DEPTH || text->size + ++*node_count > MOST_BYTES_AND_NODES)
    return false;
  if (is_join(value))
    return read_within(value->left, depth + 1, node_count, text) &&
           read_within(value->right, depth + 1, node_count, text);
  if (value->kind != NODE_STRING)
    return read_within(look_into(value), depth + 1, node_count, text);
  buffer_add_text(text, value->string->text);
  return true;
}

bool
joined_read(const Node *value, Buffer *text)
{
  return read_within(value, 0, &(size_t){0}, text);
}

const Node *
joined_find(const Node *value)
{
  return look_into(value) ? joined_find(look_into(value)) : value;
}

typedef struct {
  const Node *node; /* a string, or the name of a constant that has other uses */
  const Node *join; /* that it is the whole right side of, or NULL */
  size_t start, end;
} Piece;

typedef struct {
  ARRAY(Piece) list;
  Buffer text;
} Pieces;

typedef struct {
  const Node *name;
  bool has_other;
} Uses;

static bool
find_other_use(Node *node, void *context)
{
  Uses *uses = context;
  uses->has_other |=
      node != uses->name && node->kind == NODE_NAME && node->symbol == uses->name->symbol;
  return !uses->has_other;
}

static bool
is_shared(const Program *program, const Node *value)
{
  Uses uses = {value};
  if (value->kind == NODE_NAME)
    node_walk(program->statements, find_other_use, &uses);
  return uses.has_other;
}

static void
add_pieces(Pieces *pieces, const Program *program, const Node *value, const Node *join)
{
  if (is_join(value)) {
    add_pieces(pieces, program, value->left, NULL);
    add_pieces(pieces, program, value->right, value);
  } else if (look_into(value) && !is_shared(program, value)) {
    add_pieces(pieces, program, look_into(value), join);
  } else {
    size_t start = pieces->text.size;
    joined_read(value, &pieces->text);
    ARRAY_PUSH(&pieces->list, (Piece){value, join, start, pieces->text.size});
  }
}

static Pieces
list_pieces(const Program *program, const Node *value)
{
  Pieces pieces = {0};
  add_pieces(&pieces, program, joined_find(value), NULL);
  return pieces;
}

static void
pieces_free(Pieces *pieces)
{
  ARRAY_FREE(&pieces->list);
  buffer_free(&pieces->text);
}

Seams
joined_list_seams(const Program *program, const Node *value)
{
  Pieces pieces = list_pieces(program, value);
  Seams seams = {0};
  for (size_t i = 1; i < pieces.list.count; i++)
    ARRAY_PUSH(&seams, pieces.list.items[i].start);
  pieces_free(&pieces);
  return seams;
}

/* Changing */

static bool
is_inside_character(char byte)
{
  return (byte & 0xC0) == 0x80;
}

/* Replaces only what lies between the start and the end that both have in common. */
static void
change_text(const Program *program, Span span, const Buffer *text, Edits *edits)
{
  const char *old = program_source(program, span)->text;
  const char *start = text->data, *end = text->data + text->size;

  for (; span.start < span.end && start < end && old[span.start] == *start; start++)
    span.start++;
  for (; is_inside_character(*start); start--)
    span.start--;
  for (; span.start < span.end && start < end && old[span.end - 1] == end[-1]; end--)
    span.end--;
  for (; is_inside_character(*end); end++)
    span.end++;
  edits_add(edits, span, arena_copy(&edits->texts, start, (size_t)(end - start)));
}

static bool
has_comment(const Program *program, const Node *join)
{
  const char *gap = program_source(program, join->span)->text + join->left->span.end;
  return strspn(gap, " \t\r\n+_") < join->right->span.start - join->left->span.end;
}

static void
change_piece(const Program *program, const Piece *piece, const char *text, Edits *edits)
{
  const Node *join = piece->join;
  if (!*text && join && !has_comment(program, join)) {
    edits_add(edits, (Span){join->span.file, join->left->span.end, join->span.end}, "");
    return;
  }
  Buffer literal = {0};
  string_literal_write(text, &literal);
  change_text(program, piece->node->span, &literal, edits);
  buffer_free(&literal);
}

void
joined_change(const Program *program, const Node *value, const char *text, const Seams *seams,
              Edits *edits)
{
  Pieces pieces = list_pieces(program, value);

  for (size_t i = 0, start = 0, end; i < pieces.list.count; i++, start = end) {
    const Piece *piece = &pieces.list.items[i];
    end = i < seams->count ? seams->items[i] : strlen(text);
    if (end - start != piece->end - piece->start ||
        memcmp(text + start, buffer_text(&pieces.text) + piece->start, end - start) != 0)
      change_piece(program, piece, arena_copy(&edits->texts, text + start, end - start), edits);
  }
  pieces_free(&pieces);
}
