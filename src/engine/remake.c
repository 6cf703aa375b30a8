#include "engine/remake.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "engine/core.h"
#include "lang/asset-statements.h"
#include "lang/vm/repeat.h"

typedef struct {
  uint64_t name;    /* see hash_name */
  uint64_t ordinal; /* of its statement, among those that give that name */
  uint64_t fingerprint;
} Made;

typedef struct {
  ARRAY(Made) made;
  AssetStatements statements; /* of engine_program */
  bool is_under_way;
} Remake;

static Remake *
remake_of(const Engine *engine)
{
  return engine_part(engine, PART_REMAKE);
}

static uint64_t
hash_name(const AssetStatement *statement)
{
  uint64_t hash = hash_byte(
      HASH_START, (uint8_t)(statement->kind == ASSET_SONG ? ASSET_SOUND : statement->kind));
  for (const char *letter = asset_statement_name(statement); *letter; letter++)
    hash = hash_byte(hash, (uint8_t)ascii_lower(*letter));
  return hash;
}

static Made
describe(const Engine *engine, const AssetStatement *statement)
{
  Made made = {hash_name(statement), 0, asset_call_fingerprint(engine->program, statement->call)};
  for (const AssetStatement *other = remake_of(engine)->statements.items; other < statement;
       other++)
    made.ordinal += asset_statements_agree(other, statement);
  return made;
}

static Made *
find_made(const Remake *remake, uint64_t name)
{
  EACH_ITEM (Made, made, &remake->made)
    if (made->name == name)
      return made;
  return NULL;
}

static void
note(Remake *remake, Made made)
{
  Made *known = find_made(remake, made.name);
  if (known)
    *known = made;
  else
    ARRAY_PUSH(&remake->made, made);
}

void
remake_note(const NativeCall *call)
{
  Remake *remake = remake_of(engine_of(call));
  const Node *running =
      remake->statements.count > 0 && !remake->is_under_way ? native_statement(call) : NULL;
  EACH_ITEM (const AssetStatement, statement, &remake->statements)
    if (statement->call == running)
      note(remake, describe(engine_of(call), statement));
}

bool
remake_is_under_way(const Engine *engine)
{
  return remake_of(engine)->is_under_way;
}

/* Several statements may give one name, as a SUB for each level does. Lines that were added may
 * have moved the one that ran among them. */
static bool
has_statement_of(const Engine *engine, const Made *made)
{
  EACH_ITEM (const AssetStatement, statement, &remake_of(engine)->statements)
    if (hash_name(statement) == made->name &&
        asset_call_fingerprint(engine->program, statement->call) == made->fingerprint)
      return true;
  return false;
}

typedef struct {
  AssetStatements remade;
  bool is_mentioned;
} Changes;

static bool
find_mention(Node *node, void *context)
{
  Changes *changes = context;
  EACH_ITEM (const AssetStatement, remade, &changes->remade)
    changes->is_mentioned |=
        node->kind == NODE_STRING &&
        ascii_equal_ignoring_case(node->string->text, asset_statement_name(remade));
  return !changes->is_mentioned;
}

/* A map is made of an image, and a song of sounds. */
static bool
is_made_of_changes(const AssetStatement *statement, Changes *changes)
{
  changes->is_mentioned = false;
  if (!statement->is_loaded && (statement->kind == ASSET_MAP || statement->kind == ASSET_SONG))
    node_walk(statement->call->items->next, find_mention, changes);
  return changes->is_mentioned;
}

static bool
is_due(Engine *engine, const AssetStatement *statement, Made now, Changes *changes)
{
  const Made *made = find_made(remake_of(engine), now.name);
  if (!made)
    return vm_has_passed(engine->vm, statement->call);
  if (made->fingerprint == now.fingerprint)
    return is_made_of_changes(statement, changes);
  return made->ordinal == now.ordinal && !has_statement_of(engine, made);
}

bool
remake_edited(Engine *engine, Problem *problem)
{
  Remake *remake = remake_of(engine);
  Changes changes = {0};
  bool is_fine = true;

  remake->is_under_way = true;
  EACH_ITEM (const AssetStatement, statement, &remake->statements) {
    Made now = describe(engine, statement);
    if (vm_error(engine->vm) || !is_due(engine, statement, now, &changes))
      continue;
    if (vm_repeat_asset_call(engine->vm, statement->call, problem)) {
      note(remake, now);
      ARRAY_PUSH(&changes.remade, *statement);
    } else {
      is_fine = false;
    }
  }
  remake->is_under_way = false;
  engine->revision += changes.remade.count > 0;
  ARRAY_FREE(&changes.remade);
  return is_fine;
}

static void
follow_program(Engine *engine, void *state)
{
  Remake *remake = state;
  remake->statements.count = 0;
  if (engine_options(engine)->live)
    asset_statements_list(engine->program, &remake->statements);
}

static void
release(void *state)
{
  Remake *remake = state;
  ARRAY_FREE(&remake->made);
  ARRAY_FREE(&remake->statements);
}

static void
save(const void *state, Buffer *out)
{
  SAVE_ARRAY(&((const Remake *)state)->made, out);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  RESTORE_ARRAY(&((Remake *)state)->made, in);
}

const GamePart remake_part = {.size = sizeof(Remake),
                              .release = release,
                              .save = save,
                              .restore = restore,
                              .follow_program = follow_program};
