#include "lang/glsl/declarations.h"

#include <string.h>

#include "lang/glsl/defaults.h"

typedef struct {
  GlslDeclarations *found;
  const char *text;
  const GlslToken *token;
  bool in_comments;
} Scanner;

static bool
is_at(const Scanner *scanner, const char *words)
{
  return glsl_range_is_one_of(scanner->text, scanner->token->range, words);
}

static bool
accept(Scanner *scanner, const char *words)
{
  bool is_there = is_at(scanner, words);
  scanner->token += is_there;
  return is_there;
}

/* To the next of `marks` that is outside brackets, or to the end of the statement. */
static void
skip_to(Scanner *scanner, const char *marks)
{
  for (int depth = 0; scanner->token->kind != GLSL_END && !is_at(scanner, " ; ");
       scanner->token++) {
    if (depth == 0 && is_at(scanner, marks))
      return;
    depth += is_at(scanner, " ( [ { ") - is_at(scanner, " ) ] } ");
  }
}

static void
accept_length(Scanner *scanner, GlslDeclaration *declaration)
{
  if (!accept(scanner, " [ "))
    return;
  const GlslToken *first = scanner->token;
  skip_to(scanner, " ] ");
  double length;
  bool is_plain = scanner->token == first + 1 &&
                  glsl_scan_number(scanner->text + first->range.start, &length) && length >= 1 &&
                  length <= LIMIT_GLSL_ITEMS;
  declaration->length = is_plain ? (uint32_t)length : UINT32_MAX;
  accept(scanner, " ] ");
}

/* Whether a comment that starts with = stands at `at`, or after the spaces there. */
static bool
find_comment_value(const char *text, uint32_t at, GlslDeclaration *declaration)
{
  at += (uint32_t)strspn(text + at, " \t");
  if (text[at] != '/' || (text[at + 1] != '/' && text[at + 1] != '*'))
    return false;
  at += 2 + (uint32_t)strspn(text + at + 2, " \t");
  if (text[at] != '=')
    return false;
  at += 1 + (uint32_t)strspn(text + at + 1, " \t");
  size_t size = glsl_default_size(text + at);
  if (size > 0) {
    declaration->notation = GLSL_AS_COMMENT;
    declaration->value = (GlslRange){at, at + (uint32_t)size};
  }
  return size > 0;
}

/* name [length] [= value] */
static void
scan_declarator(Scanner *scanner, GlslDeclaration declaration)
{
  declaration.name = scanner->token++->range;
  accept_length(scanner, &declaration);
  uint32_t end = scanner->token[-1].range.end;
  declaration.value = (GlslRange){end, end};
  if (accept(scanner, " = ")) {
    const GlslToken *first = scanner->token;
    skip_to(scanner, " , ");
    declaration.notation = GLSL_AS_INITIALIZER;
    declaration.equals = first[-1].range.start;
    end = scanner->token[-1].range.end;
    declaration.value = (GlslRange){scanner->token > first ? first->range.start : end, end};
  } else {
    find_comment_value(scanner->text, end, &declaration);
  }
  enum { LONGEST_NOTES = 200 };
  declaration.notes = (GlslRange){end, end};
  while (declaration.notes.end < end + LONGEST_NOTES &&
         !strchr("\r\n", scanner->text[declaration.notes.end]))
    declaration.notes.end++;
  ARRAY_PUSH(&scanner->found->list, declaration);
}

/* From the type to the semicolon. A comment after that holds for each name that has no default. */
static void
scan_statement(Scanner *scanner, GlslDeclaration shared)
{
  while (accept(scanner, " lowp mediump highp LOVE_HIGHP_OR_MEDIUMP flat smooth "))
    continue;
  if (scanner->token->kind != GLSL_WORD)
    return;
  shared.type = scanner->token++->range;
  accept_length(scanner, &shared);
  if (scanner->in_comments ||
      glsl_range_is_one_of(scanner->text, shared.type, " sampler2D texture2D Image "))
    shared.notation = GLSL_AS_COMMENT;

  size_t first = scanner->found->list.count;
  while (scanner->token->kind == GLSL_WORD) {
    scan_declarator(scanner, shared);
    if (!accept(scanner, " , "))
      break;
  }
  if (!accept(scanner, " ; "))
    return;
  for (size_t i = first; i < scanner->found->list.count; i++) {
    GlslDeclaration *declaration = &scanner->found->list.items[i];
    if (declaration->value.start == declaration->value.end)
      find_comment_value(scanner->text, scanner->token[-1].range.end, declaration);
  }
}

/* From after its opening brace. GLSL allows its members no initializers. */
static void
scan_block(Scanner *scanner)
{
  size_t first = scanner->found->list.count;
  while (scanner->token->kind != GLSL_END && !accept(scanner, " } ")) {
    const GlslToken *start = scanner->token;
    if (!start->is_in_directive)
      scan_statement(scanner, (GlslDeclaration){.is_uniform = true, .notation = GLSL_AS_COMMENT});
    scanner->token += scanner->token == start;
  }
  for (size_t i = first; i < scanner->found->list.count; i++)
    scanner->found->list.items[i].is_qualified = scanner->token->kind == GLSL_WORD;
}

static void
scan_code(Scanner *scanner)
{
  int brackets = 0;
  bool is_in_vertex_block = false;
  while (scanner->token->kind != GLSL_END) {
    if (scanner->token->is_in_directive) {
      if (accept(scanner, " @ ") && is_at(scanner, " vs end "))
        is_in_vertex_block = is_at(scanner, " vs ");
      scanner->token = glsl_next_line(scanner->token);
    } else if (!is_in_vertex_block && accept(scanner, " uniform extern ")) {
      if (scanner->token->kind == GLSL_WORD &&
          glsl_range_is(scanner->text, scanner->token[1].range, "{")) {
        scanner->token += 2;
        scan_block(scanner);
      } else {
        scan_statement(scanner, (GlslDeclaration){.is_uniform = true});
      }
    } else if (brackets == 0 && accept(scanner, " in varying ")) {
      scan_statement(scanner, (GlslDeclaration){0});
    } else {
      brackets += is_at(scanner, " ( ") - (brackets > 0 && is_at(scanner, " ) "));
      scanner->token++;
    }
  }
}

static void
scan_header(GlslDeclarations *found)
{
  uint32_t at = glsl_json_find_header(found->text);
  const GlslJson *header = at ? glsl_json_parse(&found->arena, found->text, &at) : NULL;
  EACH_JSON (input, glsl_json_member(header, "INPUTS")) {
    const GlslJson *name = glsl_json_member(input, "NAME");
    const GlslJson *value = glsl_json_member(input, "DEFAULT");
    if (name && name->kind == GLSL_JSON_STRING)
      ARRAY_PUSH(&found->list,
                 (GlslDeclaration){.is_uniform = true,
                                   .name = {name->range.start + 1, name->range.end - 1},
                                   .notation = GLSL_AS_JSON,
                                   .value = value ? value->range
                                                  : (GlslRange){name->range.end, name->range.end},
                                   .input = input});
  }
}

GlslDeclarations
glsl_declarations_scan(const char *text, bool in_comments)
{
  GlslDeclarations found = {text};
  GlslToken *tokens = glsl_tokenize(text);
  scan_header(&found);
  scan_code(&(Scanner){&found, text, tokens, in_comments});
  free(tokens);
  return found;
}

void
glsl_declarations_free(GlslDeclarations *declarations)
{
  ARRAY_FREE(&declarations->list);
  arena_free(&declarations->arena);
}

const GlslDeclaration *
glsl_declarations_find_uniform(const GlslDeclarations *declarations, const char *name)
{
  const GlslDeclaration *found = NULL;
  EACH_ITEM (const GlslDeclaration, declaration, &declarations->list) {
    if (!declaration->is_uniform || !glsl_range_is(declarations->text, declaration->name, name))
      continue;
    if (found)
      return NULL;
    found = declaration;
  }
  return found;
}
