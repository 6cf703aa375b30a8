#include "lang/assist/complete.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/shader/shader.h"

typedef struct {
  const Program *program;
  const Place *place;
  Proposals *proposals;
  const char *typed; /* in lower case */
  bool prefixed_only;
  Files *files;
  const char *folder; /* the one being listed, with its slash */
} Completion;

#define EVERYWHERE (BUILTIN_IN_PROGRAM | BUILTIN_IN_SHADER | BUILTIN_IN_BEHAVIOR)
#define IN_CODE (BUILTIN_IN_PROGRAM | BUILTIN_IN_SHADER)

/* Those that something must follow end in a space. */
static const struct {
  PlaceKind kind;
  BuiltinFlags where;
  const char *words; /* with bars between them */
} keywords[] = {
    {PLACE_STATEMENT, IN_CODE,
     "IF |ELSE|ELSEIF |END IF|FOR |NEXT|EXIT FOR|CONTINUE|SELECT CASE |CASE |CASE ELSE|END SELECT|"
     "DO|DO WHILE |DO UNTIL |LOOP|LOOP WHILE |LOOP UNTIL |EXIT DO|WHILE |WEND|EXIT WHILE|FOR EACH |"
     "FUNCTION |END FUNCTION|RETURN|CONST |LET |USE NUMBER |USE VECTOR |USE COLOR |END"},
    {PLACE_STATEMENT, BUILTIN_IN_PROGRAM,
     "SUB |END SUB|EXIT SUB|EXIT FUNCTION|DIM |GLOBAL |LOCAL |CALL |INCLUDE |SHADER |BEHAVIOR "},
    {PLACE_STATEMENT, BUILTIN_IN_SHADER,
     "WHEN DRAWING|END WHEN|SET COLOR |USE IMAGE |USE LIST |END SHADER"},
    {PLACE_STATEMENT, BUILTIN_IN_BEHAVIOR, "END BEHAVIOR"},
    {PLACE_VALUE, EVERYWHERE, "NOT "},
    {PLACE_AFTER_VALUE, EVERYWHERE, "THEN|ELSE|AND |OR |MOD |TO |STEP |IN |DEFAULT |FROM "},
};

static bool
starts_with(const char *text, const char *lower)
{
  for (; *lower; text++, lower++)
    if (ascii_lower(*text) != *lower)
      return false;
  return true;
}

static void
propose(Completion *completion, Proposal proposal)
{
  proposal.is_prefixed = starts_with(proposal.text, completion->typed);
  bool matches = proposal.is_prefixed;
  if (!completion->prefixed_only)
    for (const char *rest = proposal.text; *rest && !matches; rest++)
      matches = starts_with(rest, completion->typed);
  if (!matches)
    return;
  /* With nothing typed, the order of the alphabet is more use. */
  if (*completion->typed)
    proposal.left_to_type = (int)(strlen(proposal.text) - strlen(completion->typed));
  Proposals *proposals = completion->proposals;
  proposals->is_whole |= ascii_equal_ignoring_case(proposal.text, completion->typed);
  proposal.text = arena_copy(&proposals->texts, proposal.text, strlen(proposal.text));
  proposal.closing = proposal.closing ? proposal.closing : "";
  ARRAY_PUSH(&proposals->list, proposal);
}

static void
propose_keywords(Completion *completion, PlaceKind kind)
{
  for (size_t i = 0; i < COUNT_OF(keywords); i++) {
    if (keywords[i].kind != kind || !(keywords[i].where & completion->place->where))
      continue;
    for (const char *word = keywords[i].words; *word; word += *word == '|') {
      size_t size = strcspn(word, "|");
      bool goes_on = word[size - 1] == ' ';
      const char *text = arena_copy(&completion->proposals->texts, word, size - goes_on);
      propose(completion, (Proposal){PROPOSAL_KEYWORD, text, goes_on ? " " : ""});
      word += size;
    }
  }
}

static const char *
closing_for(const Builtin *builtin)
{
  bool has_arguments = builtin_most_arguments(builtin) > 0;
  switch (builtin->form) {
  case BUILTIN_VALUE: return "";
  case BUILTIN_COMMAND: return builtin_least_arguments(builtin) > 0 ? " " : "";
  default: return has_arguments ? "(" : "()";
  }
}

static void
propose_builtins(Completion *completion, bool as_statement)
{
  BuiltinFlags where = completion->place->where;
  if (where == BUILTIN_IN_BEHAVIOR && !as_statement)
    where = BUILTIN_IN_PROGRAM;
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(completion->program->library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++) {
      bool acts = row->form != BUILTIN_VALUE && !(row->flags & BUILTIN_PURE);
      bool is_value = row->form == BUILTIN_OBJECT || (row->form != BUILTIN_COMMAND && row->result);
      if (row->flags & where && (as_statement ? acts || row->setter : is_value))
        propose(completion,
                (Proposal){PROPOSAL_BUILTIN, row->name, closing_for(row), .builtin = row});
    }
}

static void
propose_symbol(Completion *completion, const Symbol *symbol)
{
  const Node *definition = symbol->definition;
  Span word = completion->place->word;
  if (!definition || definition->kind == NODE_BEHAVIOR ||
      span_touches(node_name_span(definition), word.file, word.end))
    return;
  if (definition->kind != NODE_ROUTINE)
    propose(completion, (Proposal){PROPOSAL_VARIABLE, symbol->spelling, .symbol = symbol});
  else if (definition->flags & NODE_IS_FUNCTION || completion->place->kind == PLACE_STATEMENT)
    propose(completion, (Proposal){PROPOSAL_ROUTINE, symbol->spelling,
                                   definition->items ? "(" : "()", .symbol = symbol});
}

static void
propose_routines(Completion *completion)
{
  EACH_ITEM (Routine *, routine, &completion->program->routines) {
    const Node *node = (*routine)->node;
    if (node->kind == NODE_ROUTINE)
      propose(completion,
              (Proposal){PROPOSAL_ROUTINE, node->symbol->spelling, .symbol = node->symbol});
  }
}

/* A shader's function sees its own variables, and WHEN DRAWING sees its own. */
static bool
propose_in_shader(Node *node, void *context)
{
  Completion *completion = context;
  switch (node->kind) {
  case NODE_WHEN:
    if (node->symbol)
      propose_symbol(completion, node->symbol);
    return !completion->place->routine;
  case NODE_ROUTINE:
  case NODE_NAME:
  case NODE_USE:
  case NODE_CONST:
  case NODE_LOCAL:
  case NODE_FOR:
  case NODE_FOR_EACH:
    if (node->symbol && node->symbol->definition == node)
      propose_symbol(completion, node->symbol);
    return node->kind != NODE_ROUTINE || node == completion->place->routine;
  default: return true;
  }
}

static void
propose_symbols(Completion *completion)
{
  const Program *program = completion->program;
  const Place *place = completion->place;
  EACH_ITEM (Symbol *, global, &program->globals)
    if (!place->shader || (*global)->kind != SYMBOL_GLOBAL)
      propose_symbol(completion, *global);
  if (place->shader) {
    node_walk(place->shader->body, propose_in_shader, completion);
    return;
  }
  EACH_ITEM (Routine *, routine, &program->routines) {
    if ((*routine)->node->symbol)
      propose_symbol(completion, (*routine)->node->symbol);
    if ((*routine)->node == place->routine)
      EACH_ITEM (Symbol *, local, &(*routine)->locals)
        propose_symbol(completion, *local);
  }
}

static void
propose_properties(Completion *completion, const Builtin *owner, bool after_dot)
{
  for (const Property *const *at = owner->properties; at && *at; at++)
    if (after_dot || !(*at)->read_only)
      propose(completion, (Proposal){PROPOSAL_PROPERTY, (*at)->value.name, after_dot ? "" : "(",
                                     .property = *at});
}

/* The keys that maps have anywhere in the program. */
static bool
propose_key(Node *node, void *context)
{
  Completion *completion = context;
  const Name *key = NULL;
  if (node->kind == NODE_ENTRY && node->target->kind == NODE_STRING &&
      program_source(completion->program, node->span)->text[node->span.start] != '"')
    key = node->target->string;
  if (node->kind == NODE_ASSIGN && node->target->kind == NODE_FIELD && !node->target->property &&
      !span_touches(node->target->span, completion->place->word.file, completion->place->word.end))
    key = node->target->name;
  if (key)
    propose(completion, (Proposal){PROPOSAL_PROPERTY, key->text});
  return true;
}

static void
propose_fields(Completion *completion)
{
  static const char *const parts[] = {"x", "y", "z", "w", "r", "g", "b", "a", "xy", "rgb"};
  const Place *place = completion->place;
  const Symbol *variable = place->variable ? place->variable->global : NULL;
  if (place->owner && !variable) {
    propose_properties(completion, place->owner, true);
    return;
  }

  Kinds kinds = KINDS_ANY;
  if (place->shader)
    kinds = KINDS_VECTOR;
  else if (variable && variable->kinds && !place->routine)
    kinds = variable->kinds;
  else if (!variable && place->variable && place->variable->builtins)
    kinds = place->variable->builtins->builtin->result | KINDS_PAIR;
  if (kinds & KINDS_MAP)
    node_walk(completion->program->statements, propose_key, completion);
  size_t count = kinds & KINDS_MAP || !(kinds & KINDS_COLOR) ? 2 : COUNT_OF(parts);
  for (size_t i = 0; kinds & KINDS_VECTOR && i < count; i++)
    propose(completion, (Proposal){PROPOSAL_PROPERTY, parts[i]});
}

static void
propose_parameters(Completion *completion, const char *closing)
{
  const Place *place = completion->place;
  if (!place->property || !property_names_parameters(place->property))
    return;
  EACH_ITEM (Shader *, shader, &completion->program->shaders)
    for (size_t i = 0; i < (*shader)->parameter_count; i++)
      if (!place->named_shader || *shader == place->named_shader)
        propose(completion, (Proposal){PROPOSAL_VARIABLE,
                                       (*shader)->parameters[i].parameter->spelling, closing});
}

static void
propose_file(void *context, const char *name)
{
  Completion *completion = context;
  if (name[0] == '.' || strchr(name, '"'))
    return;
  const char *path = arena_format(&completion->proposals->texts, "%s%s", completion->folder, name);
  /* Files has no way to tell a folder from a file, but a game's files all have an extension. */
  propose(completion, (Proposal){PROPOSAL_FILE, path, strchr(name, '.') ? "\"" : "/"});
}

static void
propose_files(Completion *completion)
{
  Span typed = completion->proposals->typed;
  const char *slash = strrchr(completion->typed, '/');
  const char *text = program_source(completion->program, typed)->text + typed.start;
  size_t size = slash ? (size_t)(slash + 1 - completion->typed) : 0;
  completion->folder = arena_copy(&completion->proposals->texts, text, size);
  Path folder = {""};
  if (size == 0 || files_find(completion->files, completion->folder, &folder, NULL))
    completion->files->list(completion->files, folder.text, propose_file, completion);
}

static void
propose_asset(const Mention *mention, void *context)
{
  Completion *completion = context;
  if (mention->kind == MENTION_ASSET && mention->defines &&
      mention->role == completion->place->role)
    propose(completion, (Proposal){PROPOSAL_NAME, mention->string->text, "\""});
}

static void
propose_strings(Completion *completion)
{
  const Place *place = completion->place;
  for (const char *const *choice = place->choices; choice && *choice; choice++)
    if (**choice)
      propose(completion, (Proposal){PROPOSAL_NAME, *choice, "\""});
  if (place->role == ROLE_FILE)
    propose_files(completion);
  else if (place->role >= ROLE_IMAGE)
    mentions_visit(completion->program, propose_asset, completion);
  propose_parameters(completion, "\"");
}

static void
start_at(Completion *completion, uint32_t start)
{
  Span typed = completion->place->word;
  typed.start = start;
  completion->proposals->typed = typed;
  char *text =
      arena_copy(&completion->proposals->texts,
                 program_source(completion->program, typed)->text + start, typed.end - start);
  for (char *letter = text; *letter; letter++)
    *letter = ascii_lower(*letter);
  completion->typed = text;
}

/* Whether the statement so far begins one of two words, such as SET SPRITE or END IF. */
static bool
propose_second_word(Completion *completion)
{
  start_at(completion, completion->place->statement);
  completion->prefixed_only = true;
  propose_keywords(completion, PLACE_STATEMENT);
  propose_builtins(completion, true);
  completion->prefixed_only = false;
  return completion->proposals->list.count > 0;
}

static void
propose_for_place(Completion *completion)
{
  const Place *place = completion->place;
  start_at(completion, place->word.start);
  propose_keywords(completion, place->kind);
  switch (place->kind) {
  case PLACE_STATEMENT:
  case PLACE_VALUE:
    propose_symbols(completion);
    propose_builtins(completion, place->kind == PLACE_STATEMENT);
    break;
  case PLACE_PROPERTY:
    if (place->owner)
      propose_properties(completion, place->owner, false);
    break;
  case PLACE_FIELD: propose_fields(completion); break;
  case PLACE_REFERENCE: propose_routines(completion); break;
  case PLACE_KEY: propose_parameters(completion, ": "); break;
  case PLACE_STRING: propose_strings(completion); break;
  default: break;
  }
}

static int
compare_proposals(const void *left, const void *right)
{
  const Proposal *a = left, *b = right;
  if (a->is_prefixed != b->is_prefixed)
    return b->is_prefixed - a->is_prefixed;
  if (a->kind != b->kind)
    return (int)a->kind - (int)b->kind;
  return a->left_to_type != b->left_to_type ? a->left_to_type - b->left_to_type
                                            : strcmp(a->text, b->text);
}

static void
sort_and_trim(Proposals *proposals)
{
  Proposal *items = proposals->list.items;
  if (!items)
    return;
  qsort(items, proposals->list.count, sizeof *items, compare_proposals);
  size_t kept = 1;
  for (size_t i = 1; i < proposals->list.count && kept < LIMIT_PROPOSALS; i++)
    if (compare_proposals(&items[i], &items[kept - 1]) != 0)
      items[kept++] = items[i];
  proposals->list.count = kept;
}

Proposals
complete_at(const Program *program, const Place *place, Files *files)
{
  Proposals proposals = {0};
  Completion completion = {program, place, &proposals, .files = files};
  bool may_be_phrase = place->is_second_word && place->kind != PLACE_STRING;
  if (!may_be_phrase || !propose_second_word(&completion))
    propose_for_place(&completion);
  sort_and_trim(&proposals);
  return proposals;
}

void
proposals_free(Proposals *proposals)
{
  ARRAY_FREE(&proposals->list);
  arena_free(&proposals->texts);
  *proposals = (Proposals){0};
}

void
describe_proposal(const Program *program, const Proposal *proposal, Description *out)
{
  if (proposal->symbol)
    describe_symbol(program, proposal->symbol, out);
  else if (proposal->builtin)
    describe_builtin(proposal->builtin, out);
  else if (proposal->property)
    describe_property(proposal->property, out);
  out->active_start = out->active_end = 0;
}
