/* One line typed into the debugger, read against a program that is already loaded. */
#include <string.h>

#include "base/utf8.h"
#include "lang/check/checker.h"
#include "lang/syntax/parse.h"

static void
read_as(Snippet *snippet, const Routine *routine, bool as_expression)
{
  diagnostics_free(&snippet->diagnostics);
  ParseJob job = {
      .arena = &snippet->arena, .names = &snippet->names, .diagnostics = &snippet->diagnostics};
  snippet->is_expression = as_expression;
  snippet->node = as_expression ? parse_lone_expression(&job, snippet->source)
                                : parse_source(&job, snippet->source);
  if (snippet->diagnostics.error_count > 0)
    return;

  const Node *node = snippet->node;
  if (!as_expression &&
      (!node || node->next || (node->kind != NODE_ASSIGN && node->kind != NODE_CALL))) {
    diagnostics_error(&snippet->diagnostics, source_line(snippet->source, 1),
                      _("write one value, one assignment or one call here"));
    return;
  }

  Program *program = snippet->program;
  Checker checker = {.program = program,
                     .arena = &snippet->arena,
                     .diagnostics = &snippet->diagnostics,
                     .is_snippet = true,
                     .scope =
                         NEW_MANY(Symbol *, (size_t)program->names.count + snippet->names.count)};
  if (routine)
    scopes_enter(&checker, program->routines.items[routine->index]);
  if (as_expression)
    check_expression(&checker, snippet->node);
  else
    check_statement(&checker, snippet->node);
  free(checker.scope);
  ARRAY_FREE(&checker.scope_names);
}

Snippet *
snippet_load(Program *program, const Routine *routine, const char *text, bool prefer_statement)
{
  Snippet *snippet = NEW(Snippet);
  size_t size = utf8_valid_size(text, strlen(text));
  snippet->program = program_ref(program);
  snippet->source =
      source_new((uint32_t)program->sources.count, "", memory_copy(text, size), (uint32_t)size);
  snippet->names = (Names){.base = &program->names, .arena = &snippet->arena};

  /* `x = 1` reads both ways, so the caller chooses. If neither way works, the errors are those of
   * an expression. */
  if (prefer_statement) {
    read_as(snippet, routine, false);
    if (snippet->diagnostics.error_count == 0 && snippet->node->kind == NODE_ASSIGN)
      return snippet;
  }
  read_as(snippet, routine, true);
  if (snippet->diagnostics.error_count > 0)
    read_as(snippet, routine, false);
  if (snippet->diagnostics.error_count > 0)
    read_as(snippet, routine, true);
  return snippet;
}

void
snippet_free(Snippet *snippet)
{
  diagnostics_free(&snippet->diagnostics);
  names_free(&snippet->names);
  arena_free(&snippet->arena);
  source_free(snippet->source);
  program_unref(snippet->program);
  free(snippet);
}
