/* Finding a place in a program again after the text has been edited. */
#include "base/hash.h"
#include "lang/asset-statements.h"
#include "lang/vm/state.h"

enum {
  WEIGHT_OF_SELF = 2,   /* the statement or call itself reads the same */
  WEIGHT_OF_NUMBER = 2, /* nothing was added or removed before it, or nothing after it */
  SURE_SCORE = 3,
  SCORE_IF_ALONE = 2, /* enough where there is no other candidate */
};

static uint64_t
mix(uint64_t hash, uint64_t more)
{
  hash = (hash ^ more) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 29;
}

static uint64_t
mix_name(uint64_t hash, const Name *name)
{
  return name ? hash_bytes(hash, name->text, name->size) : hash;
}

static uint64_t
mix_constant(uint64_t hash, const Constant *constant)
{
  return mix_name(hash_bytes(hash, constant->parts, sizeof constant->parts), constant->string);
}

static uint64_t
hash_node(const Node *node, bool with_body)
{
  const unsigned meaning =
      NODE_IS_UNTIL | NODE_TESTS_LAST | NODE_THEN_JOIN | NODE_THEN_TAB | NODE_IS_REFERENCE;
  uint64_t hash = mix_name(
      mix(HASH_START, node->kind | node->op << 8 | (node->flags & meaning) << 16), node->name);
  if (node->kind == NODE_NUMBER)
    hash = mix(hash, value_number(node->number).bits);
  else if (node->kind == NODE_COLOR)
    hash = mix(hash, node->color);
  else if (node->kind == NODE_STRING)
    hash = mix_name(hash, node->string);
  else if (node->kind == NODE_NAME && node->symbol && node->symbol->constant.kind && with_body)
    hash = mix_constant(hash, &node->symbol->constant);
  else if (asset_call_is_repeatable(node)) /* its edits take effect by themselves */
    return hash;

  for (size_t i = 0; i < COUNT_OF(node->children); i++) {
    hash = mix(hash, i);
    if (with_body || &node->children[i] != &node->body)
      EACH_NODE (child, node->children[i])
        hash = mix(hash, hash_node(child, with_body));
  }
  return hash;
}

uint64_t
node_fingerprint(const Node *node)
{
  return hash_node(node, true);
}

static uint32_t
mark_of(const Node *node)
{
  return node ? (uint32_t)hash_node(node, false) | 1 : 0;
}

/* Several stops may share an instruction. The innermost call prefers the one that an edit is least
 * likely to take away. */
static int
preference(const Vm *vm, const Activation *call, const Stop *stop)
{
  if (call != vm->call)
    return stop->kind == STOP_CALL;
  if (vm->is_retry)
    return stop->kind == STOP_RETRY;
  return stop->kind == STOP_LOOP_END    ? 3
         : stop->kind == STOP_STATEMENT ? 2
                                        : stop->kind != STOP_RETRY;
}

const Stop *
stop_of_call(const Vm *vm, const Activation *call)
{
  const Stop *best = code_find_stop(call->code, call->at);
  for (const Stop *stop = best;
       stop < call->code->stops + call->code->stop_count && stop->at == best->at; stop++)
    if (preference(vm, call, stop) >= preference(vm, call, best))
      best = stop;
  return best;
}

static uint64_t
subject_of(const Stop *stop)
{
  if (stop->kind == STOP_CALL || stop->kind == STOP_RETRY || stop->kind == STOP_RESUME)
    return mix_name(HASH_START, stop->node->symbol->name);
  return 0;
}

/* The arguments of a call that is under way have become the routine's own. */
static uint32_t
temporaries_of(const Code *code, const Stop *stop, bool is_innermost)
{
  return is_innermost
             ? stop->temporaries
             : (uint32_t)((code->instructions[stop->at].b - code->variables_end) / REGISTER_SIZE);
}

Landmark
landmark_of(const Code *code, const Stop *stop, bool is_innermost)
{
  const Node *statement = stop->statement;
  const Node *loop = stop->kind == STOP_LOOP_END ? stop->node : stop->loop;
  const Node *first = loop ? loop->body : NULL, *last = first;
  while (stop->kind == STOP_LOOP_END && last && last->next)
    last = last->next;
  return (Landmark){
      .subject = subject_of(stop),
      .kind = stop->kind,
      .layout = stop->layout,
      .temporaries = temporaries_of(code, stop, is_innermost),
      .number = (uint32_t)(stop - code->stops),
      .total = code->stop_count,
      .marks = {stop->kind == STOP_ENTRY ? 1 : mark_of(stop->node), mark_of(stop->previous),
                mark_of(statement ? statement->next : NULL), mark_of(stop->loop), mark_of(first),
                mark_of(first ? first->next : NULL), mark_of(last == first ? statement : last)}};
}

static bool
is_candidate(const Landmark *landmark, const Code *code, const Stop *stop, bool is_innermost)
{
  return stop->kind == landmark->kind && stop->layout == landmark->layout &&
         subject_of(stop) == landmark->subject &&
         temporaries_of(code, stop, is_innermost) == landmark->temporaries;
}

static int
likeness(const Landmark *a, const Landmark *b)
{
  bool is_in_place = a->number == b->number || a->total - a->number == b->total - b->number;
  int score = is_in_place ? WEIGHT_OF_NUMBER : 0;
  for (size_t i = 0; i < LANDMARK_MARKS; i++)
    if (a->marks[i] && a->marks[i] == b->marks[i])
      score += i == 0 ? WEIGHT_OF_SELF : 1;
  return score;
}

const Stop *
landmark_find(const Landmark *landmark, const Code *code, bool is_innermost, bool is_same_code)
{
  if (is_same_code && landmark->number < code->stop_count &&
      is_candidate(landmark, code, &code->stops[landmark->number], is_innermost))
    return &code->stops[landmark->number];

  const Stop *best = NULL;
  int best_score = 0, candidates = 0;
  for (const Stop *stop = code->stops; stop < code->stops + code->stop_count; stop++) {
    if (!is_candidate(landmark, code, stop, is_innermost))
      continue;
    Landmark other = landmark_of(code, stop, is_innermost);
    int score = likeness(landmark, &other);
    candidates++;
    if (score > best_score) {
      best = stop;
      best_score = score;
    }
  }
  return best_score >= (candidates == 1 ? SCORE_IF_ALONE : SURE_SCORE) ? best : NULL;
}
