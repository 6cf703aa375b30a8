/* Strings that name something: files, images, shaders and the like. A name may also be made at run
 * time, so what is wrong here is a warning, and the run has the last word. */
#include <string.h>

#include "base/suggest.h"
#include "base/utf8.h"
#include "lang/check/checker.h"

static const Node *
plain_string(const Node *value)
{
  value = node_ungrouped(value);
  const Symbol *constant = value->kind == NODE_NAME ? value->symbol : NULL;
  if (constant && constant->constant.kind == KINDS_STRING &&
      constant->definition->value->kind == NODE_STRING)
    return constant->definition->value;
  return value->kind == NODE_STRING ? value : NULL;
}

/* `name` is NULL if it is made at run time. */
static void
note_name(Checker *checker, Role role, const Node *name)
{
  uint16_t bit = (uint16_t)(1 << role);
  if (name)
    names_add_folded(&checker->program->names, name->string->text, name->string->size)->roles |=
        bit;
  else
    checker->roles_named_late |= bit;
}

void
assets_define(Checker *checker, Asset asset)
{
  ARRAY_PUSH(&checker->program->assets, asset);
  note_name(checker, asset.role, asset.name);
}

static void
note_group(Checker *checker, const Node *name)
{
  if (name)
    ARRAY_PUSH(&checker->groups, name->string);
  note_name(checker, ROLE_GROUP, name);
}

/* The value that a call gives for its first argument that is a file, or that defines a name. */
static const Node *
find_argument(const Node *call, bool wants_file)
{
  size_t index = 0;
  EACH_NODE (value, call->items) {
    const Argument *described = builtin_argument(call->symbol->builtin, index++);
    if (described && (wants_file ? described->role == ROLE_FILE : described->defines))
      return value;
  }
  return NULL;
}

static void
note_definition(Checker *checker, Role role, const Node *name, const Node *call)
{
  const Node *file = find_argument(call, true);
  Asset asset = {role, plain_string(name), file ? plain_string(file) : NULL, call};
  assets_define(checker, asset);

  Program *program = checker->program;
  Path exact;
  if (role != ROLE_SHADER || !asset.name || !asset.file ||
      !files_find(checker->files, asset.file->string->text, &exact, NULL))
    return;
  const Name *folded =
      names_add_folded(&program->names, asset.name->string->text, asset.name->string->size);
  Shader *shader = shader_load_glsl(program, checker->files, folded, exact.text, asset.file->span);
  ARRAY_PUSH(&program->shaders, shader);
}

static void
note_file(Checker *checker, const Node *value, const Node *statement)
{
  const Node *file = plain_string(value);
  Problem problem;
  if (statement->kind != NODE_CALL || !find_argument(statement, false))
    ARRAY_PUSH(&checker->program->assets,
               (Asset){.role = ROLE_FILE, .file = file, .statement = statement});
  if (file && checker->diagnostics->warning_count < LIMIT_DIAGNOSTICS &&
      !files_find(checker->files, file->string->text, &(Path){0}, &problem))
    checker_warning(checker, value->span, "%s", problem.message);
}

void
assets_note_argument(Checker *checker, const Argument *described, const Node *value,
                     const Node *statement)
{
  if (described->defines && described->role == ROLE_GROUP) {
    note_group(checker, plain_string(value));
  } else if (described->defines) {
    note_definition(checker, described->role, value, statement);
  } else if (described->role == ROLE_FILE) {
    note_file(checker, value, statement);
  } else if (described->role >= ROLE_GROUP || described->choices) {
    bool is_solid = described->role == ROLE_MAP && described->kinds & KINDS_LIST;
    const Node *first = value->kind == NODE_LIST ? value->items : value;
    for (const Node *item = first; item; item = item == value ? NULL : item->next)
      if (item->kind == NODE_STRING)
        ARRAY_PUSH(&checker->mentions,
                   (Mention){described->role, item, described->choices, is_solid});
  }
}

/* What a shader may read besides images. */
static bool
names_a_canvas(const char *folded)
{
  return strcmp(folded, "last frame") == 0 || strncmp(folded, "layer ", strlen("layer ")) == 0;
}

static bool
is_known(Checker *checker, const Mention *mention)
{
  const Name *written = mention->string->string;
  for (const char *const *choice = mention->built_in; choice && *choice; choice++)
    if (ascii_equal_ignoring_case(*choice, written->text))
      return true;
  if (mention->role < ROLE_GROUP)
    return false;

  const Name *folded = names_add_folded(&checker->program->names, written->text, written->size);
  int roles = 1 << mention->role | mention->may_be_group << ROLE_GROUP;
  return written->size == 0 || (folded->roles | checker->roles_named_late) & roles ||
         (mention->role == ROLE_IMAGE && names_a_canvas(folded->text));
}

static Suggestion
nearest_name(const Checker *checker, const Mention *mention)
{
  Suggestion near = suggestion_for(mention->string->string->text);
  for (const char *const *choice = mention->built_in; choice && *choice; choice++)
    suggestion_consider(&near, *choice);
  EACH_ITEM (Asset, asset, &checker->program->assets)
    if (asset->role == mention->role && asset->name)
      suggestion_consider(&near, asset->name->string->text);
  if (mention->role == ROLE_GROUP || mention->may_be_group)
    EACH_ITEM (const Name *, group, &checker->groups)
      suggestion_consider(&near, (*group)->text);
  return near;
}

static void
report_unknown(Checker *checker, const Mention *mention)
{
  typedef struct {
    const char *alone, *with_suggestion;
  } Wording;
  static const Wording for_solids = {
      N_("no map or group is named “%s”. Load a map with LOADMAP, or give sprites a group(…)"),
      N_("no map or group is named “%s”. Did you mean “%s”?")};
  static const Wording messages[] = {
      [ROLE_NONE] = {N_("“%s” is not one of the words that can stand here. The manual lists them"),
                     N_("“%s” is not one of the words that can stand here. Did you mean “%s”?")},
      [ROLE_GROUP] =
          {N_("no sprite is put in a group “%s”. Give some sprites that name with !! group(…)"),
           N_("no sprite is put in a group “%s”. Did you mean “%s”?")},
      [ROLE_IMAGE] = {N_("no image is named “%s”. Load one under that name with LOADIMG"),
                      N_("no image is named “%s”. Did you mean “%s”?")},
      [ROLE_FONT] = {N_("no font is named “%s”. Load one under that name with LOADFONT"),
                     N_("no font is named “%s”. Did you mean “%s”?")},
      [ROLE_SOUND] = {N_("no sound is named “%s”. Load or make one under that name first"),
                      N_("no sound is named “%s”. Did you mean “%s”?")},
      [ROLE_MAP] = {N_("no map is named “%s”. Load one under that name with LOADMAP"),
                    N_("no map is named “%s”. Did you mean “%s”?")},
      [ROLE_SHADER] = {N_("no shader is named “%s”. Write a SHADER block with that name"),
                       N_("no shader is named “%s”. Did you mean “%s”?")},
      [ROLE_BEHAVIOR] = {N_("no behavior is named “%s”. Write a BEHAVIOR block with that name"),
                         N_("no behavior is named “%s”. Did you mean “%s”?")},
      [ROLE_BUTTON] = {N_("no button is named “%s”. Define it first"),
                       N_("no button is named “%s”. Did you mean “%s”?")},
  };

  const Node *string = mention->string;
  Suggestion near = nearest_name(checker, mention);
  Role role = mention->role < ROLE_GROUP ? ROLE_NONE : mention->role;
  Wording wording = mention->may_be_group ? for_solids : messages[role];
  checker_warning(checker, string->span, _(near.best ? wording.with_suggestion : wording.alone),
                  near.written, near.best);
  if (near.best && !strchr(near.best, '"'))
    diagnostics_offer_name(checker->diagnostics,
                           (Span){string->span.file, string->span.start + 1, string->span.end - 1},
                           near.best);
}

void
assets_check_mentions(Checker *checker)
{
  /* An error may have swallowed the statement that gives the name. */
  if (!program_has_errors(checker->program))
    EACH_ITEM (Mention, mention, &checker->mentions)
      if (checker->diagnostics->warning_count < LIMIT_DIAGNOSTICS && !is_known(checker, mention))
        report_unknown(checker, mention);
  ARRAY_FREE(&checker->mentions);
  ARRAY_FREE(&checker->groups);
}
