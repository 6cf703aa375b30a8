#include "lang/assist/rename.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/assist/tokens.h"
#include "lang/shader/shader.h"

typedef struct {
  const Program *program;
  const Mention *target;
  const char *name;
  const Node *scope; /* the routine or shader that the target belongs to; NULL for the program */
  Edits *edits;
  Problem *problem;
  bool refused;
} Renaming;

bool
rename_is_possible(const Program *program, const Mention *target, Problem *problem)
{
  Span definition;
  if (!mention_find_definition(program, target, &definition))
    return problem_set(problem, _("Only a name that the program defines can be renamed."));
  if (program_has_errors(program))
    return problem_set(problem, _("Mend the errors first, so that no use of the name is missed."));
  return true;
}

static bool
ends_in_dollar(const char *name)
{
  return name[0] && name[strlen(name) - 1] == '$';
}

static bool
check_spelling(const Mention *target, const char *name, Problem *problem)
{
  if (target->kind == MENTION_ASSET)
    return (name[0] && !strpbrk(name, "\"\r\n")) ||
           problem_set(problem, _("Give it a name without quotes in it."));

  Tokens tokens;
  tokens_read(&tokens, name, strlen(name));
  Token first = tokens.list.items[0];
  tokens_free(&tokens);
  if (token_is_reserved(&first) || ascii_equal_ignoring_case(name, "rem"))
    return problem_set(problem, _("“%s” is a reserved word."), name);
  if (first.kind != TOKEN_NAME || first.start > 0 || first.end < strlen(name))
    return problem_set(problem,
                       _("A name holds letters, digits and _, and does not start with a digit."));
  if (ends_in_dollar(name) != ends_in_dollar(target->symbol->name->text))
    return problem_set(problem, _("A closing $ makes a variable start as a string, so both names "
                                  "must have it or neither."));
  return true;
}

static const Node *
scope_of(const Program *program, const Mention *target)
{
  const Symbol *symbol = target->symbol;
  if (!symbol)
    return NULL;
  Span span = symbol->definition->span;
  const Shader *shader = program_shader_at(program, span.file, span.start);
  if (shader)
    return shader->node;
  return symbol->kind != SYMBOL_ROUTINE && symbol->routine ? symbol->routine->node : NULL;
}

/* Variables and routines have their own names, but for a(i), which could be either. */
static bool
share_names(const Mention *mention, const Symbol *symbol)
{
  bool is_routine = symbol->definition->kind == NODE_ROUTINE;
  bool is_called = mention->node->kind == NODE_CALL || mention->node->kind == NODE_ROUTINE;
  return symbol->is_dimmed || mention->symbol->kind != SYMBOL_BUILTIN || is_routine == is_called;
}

static bool
clashes(const Renaming *renaming, const Mention *mention)
{
  const Mention *target = renaming->target;
  if (mention->kind != target->kind)
    return false;
  if (mention->kind == MENTION_ASSET)
    return mention->role == target->role &&
           ascii_equal_ignoring_case(mention->string->text, renaming->name);
  if (renaming->scope &&
      !span_touches(renaming->scope->span, mention->span.file, mention->span.start))
    return false;
  return ascii_equal_ignoring_case(mention->symbol->name->text, renaming->name) &&
         share_names(mention, target->symbol);
}

static void
rename_mention(const Mention *mention, void *context)
{
  Renaming *renaming = context;
  bool agrees = mentions_agree(mention, renaming->target);
  if (renaming->refused || (!agrees && !clashes(renaming, mention)))
    return;
  if (agrees && !mention->is_ambiguous) {
    edits_add(renaming->edits, mention->span, renaming->name);
    return;
  }

  const Source *source = program_source(renaming->program, mention->span);
  unsigned line = source_position(source, mention->span.start).line;
  renaming->refused = true;
  if (agrees)
    problem_set(renaming->problem,
                _("Line %u of %s may mean the parameter of another shader. Name the shader there "
                  "first."),
                line, source->path);
  else
    problem_set(renaming->problem, _("“%s” is already used, on line %u of %s."), renaming->name,
                line, source->path);
}

bool
rename_mentions(const Program *program, const Mention *target, const char *name, Edits *edits,
                Problem *problem)
{
  if (!rename_is_possible(program, target, problem) || !check_spelling(target, name, problem))
    return false;
  Renaming renaming = {program, target, name, scope_of(program, target), edits, problem};
  mentions_visit(program, rename_mention, &renaming);
  edits_sort(edits);
  return !renaming.refused;
}

Rename
rename_describe(const Program *program, const Mention *target, const char *name)
{
  if (target->kind == MENTION_ASSET)
    return (Rename){RENAME_ASSET, target->role, .from = target->string->text, .to = name};

  const Node *scope = scope_of(program, target);
  RenameKind kind = scope && scope->kind == NODE_SHADER      ? RENAME_IN_SHADER
                    : scope                                  ? RENAME_LOCAL
                    : target->symbol->kind == SYMBOL_ROUTINE ? RENAME_ROUTINE
                                                             : RENAME_GLOBAL;
  return (Rename){kind, ROLE_NONE, scope ? scope->name->text : NULL, target->symbol->name->text,
                  name};
}
