/* Reading and setting variables, items and fields. */
#include <math.h>

#include "lang/vm/compiler.h"

/* Something that can be set, with whatever leads to it worked out. */
typedef struct Place {
  const Node *node;
  Register whole, index;
  const Name *key; /* of a field, or of an index that is written as a string */
  /* A vector is a copy, so after a part of one is set, it goes back to where it came from. */
  const struct Place *origin;
} Place;

static bool
is_object_field(const Node *node)
{
  return node->kind == NODE_FIELD && node->property;
}

static Instruction
access(Compiler *compiler, const Place *place, bool sets)
{
  if (!place->key)
    return (Instruction){sets ? DO_SET_INDEX : DO_GET_INDEX, .b = place->whole, .c = place->index};
  Swizzle swizzle = place->node->kind == NODE_FIELD ? swizzle_of(place->key->text) : 0;
  return (Instruction){sets ? DO_SET_FIELD : DO_GET_FIELD,
                       .variant = swizzle == swizzle_of("x")   ? 1
                                  : swizzle == swizzle_of("y") ? 2
                                                               : 0,
                       .b = place->whole, .c = swizzle,
                       .string = string_constant(compiler, place->key)->string};
}

/* A built-in leaves its arguments as they are, so SPRITE(n) can be read and then set. */
static Register
load(Compiler *compiler, const Place *place, Register to)
{
  if (place->node->kind == NODE_NAME)
    return load_variable(compiler, place->node, place->node->symbol, to);
  if (is_object_field(place->node))
    return emit_object_access(compiler, place->node, false, place->whole, to);
  return emit_result(compiler, place->node, access(compiler, place, false), compiler->top, to);
}

static void
store_in_object(Compiler *compiler, const Place *place, Register from)
{
  if (from != place->index)
    emit(compiler, place->node, (Instruction){DO_MOVE, .a = place->index, .b = from});
  if (compiler->top == place->index)
    take_temporary(compiler);
  emit_object_access(compiler, place->node, true, place->whole, place->whole);
}

static void
store(Compiler *compiler, const Place *place, Register from)
{
  if (place->node->kind == NODE_NAME) {
    store_variable(compiler, place->node, place->node->symbol, from);
  } else if (is_object_field(place->node)) {
    store_in_object(compiler, place, from);
  } else {
    Instruction set = access(compiler, place, true);
    set.a = from;
    emit(compiler, place->node, set);
    /* What holds the part is needed again only if it has to go back to its origin. */
    Register temporaries = compiler->code->variables_end;
    fuse_instructions(compiler, place->origin ? place->whole + REGISTER_SIZE : temporaries);
  }

  if (place->origin) {
    Jumps is_shared = 0;
    emit_jump(compiler, place->node, (Instruction){DO_UNLESS_VECTOR, .a = place->whole},
              &is_shared);
    store(compiler, place->origin, place->whole);
    patch_jumps(compiler, is_shared);
  }
}

static bool
can_be_set(const Node *node)
{
  return node->kind == NODE_FIELD || node->kind == NODE_INDEX ||
         (node->kind == NODE_NAME && node->symbol->kind != SYMBOL_BUILTIN);
}

/* `value` is what will be put there, or NULL if the place is only read. */
static Place
find_place(Compiler *compiler, const Node *node, const Node *value)
{
  Place place = {node};
  if (node->kind == NODE_NAME)
    return place;
  if (is_object_field(node)) {
    place.whole = compiler->top;
    compile_all_to_top(compiler, node->target->items);
    place.index = compiler->top;
    return place;
  }

  const Node *target = node_ungrouped(node->target);
  place.key = node->kind == NODE_FIELD           ? node->name
              : node->value->kind == NODE_STRING ? node->value->string
                                                 : NULL;
  if (value && node->kind == NODE_FIELD && swizzle_of(place.key->text) && can_be_set(target)) {
    Place origin = find_place(compiler, target, value);
    place.whole = load(compiler, &origin, ANYWHERE);
    if (target->kind != NODE_NAME || variable_register(compiler, target->symbol) == ANYWHERE)
      place.origin = arena_copy(&compiler->unit->arena, &origin, sizeof origin);
    return place;
  }

  Node both = {.kind = NODE_BINARY, .left = place.key ? NULL : node->value, .right = (Node *)value};
  place.whole = compile_operand(compiler, target, &both);
  if (!place.key)
    place.index = compile_operand(compiler, node->value, value);
  return place;
}

Register
compile_part(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  double k;
  if (node->kind == NODE_INDEX && known_number(node->value, &k) && k >= 0 && k <= INT32_MAX &&
      k == floor(k)) {
    Register whole = compile_expression(compiler, node->target, ANYWHERE);
    return emit_result(compiler, node, (Instruction){DO_GET_INDEX_K, .b = whole, .c = (int32_t)k},
                       mark, to);
  }
  Place place = find_place(compiler, node, NULL);
  compiler->top = mark;
  return load(compiler, &place, to);
}

/* Copies a vector from its origin again, so that storing it back undoes no other change to it. */
static void
reload_vector(Compiler *compiler, const Place *place)
{
  if (!place->origin)
    return;
  Jumps is_shared = 0;
  emit_jump(compiler, place->node, (Instruction){DO_UNLESS_VECTOR, .a = place->whole}, &is_shared);
  reload_vector(compiler, place->origin);
  load(compiler, place->origin, place->whole);
  patch_jumps(compiler, is_shared);
}

void
compile_assignment(Compiler *compiler, const Node *statement)
{
  const Node *target = statement->target;
  Place place = find_place(compiler, target, statement->value);
  Register mark = compiler->top;
  Register to = target->kind == NODE_NAME ? variable_register(compiler, target->symbol) : ANYWHERE;
  Register value;
  if (statement->op == OP_NONE) {
    value = compile_expression(compiler, statement->value, to);
  } else {
    Register old = target->kind == NODE_NAME ? compile_operand(compiler, target, statement->value)
                                             : load(compiler, &place, ANYWHERE);
    value = compile_operator(compiler, statement, old, statement->value, mark, to);
  }
  if (place.origin && node_find(statement->value, is_routine_call))
    reload_vector(compiler, &place);
  store(compiler, &place, value);
}

/* Works out all that leads to a place, once, into temporaries that nothing else can change. */
static Place
pin_place(Compiler *compiler, const Node *node)
{
  if (node->kind == NODE_NAME || is_object_field(node))
    return find_place(compiler, node, NULL);

  const Node *target = node_ungrouped(node->target);
  Place place = {node, .key = node->kind == NODE_FIELD ? node->name : NULL};
  if (place.key && swizzle_of(place.key->text) && can_be_set(target)) {
    Place origin = pin_place(compiler, target);
    place.origin = arena_copy(&compiler->unit->arena, &origin, sizeof origin);
    return place;
  }
  place.whole = compile_to_top(compiler, target);
  if (!place.key)
    place.index = compile_to_top(compiler, node->value);
  return place;
}

/* A pinned place as load and store want it: with its vector as that is by now, and with an object's
 * arguments on top. */
static Place
reach_place(Compiler *compiler, const Place *pinned)
{
  Place place = *pinned;
  if (pinned->origin) {
    Place origin = reach_place(compiler, pinned->origin);
    place.whole = load(compiler, &origin, ANYWHERE);
    place.origin = arena_copy(&compiler->unit->arena, &origin, sizeof origin);
  } else if (is_object_field(pinned->node)) {
    place.whole = compiler->top;
    for (Register from = pinned->whole; from < pinned->index; from += REGISTER_SIZE)
      emit_result(compiler, pinned->node, (Instruction){DO_MOVE, .b = from}, compiler->top,
                  ANYWHERE);
    place.index = compiler->top;
  }
  return place;
}

void
compile_swap(Compiler *compiler, const Node *one, const Node *other)
{
  Place first = pin_place(compiler, one);
  const Place pinned[] = {first, pin_place(compiler, other)};
  Register values[COUNT_OF(pinned)];

  for (size_t i = 0; i < COUNT_OF(pinned); i++) {
    values[i] = take_temporary(compiler);
    Place place = reach_place(compiler, &pinned[i]);
    load(compiler, &place, values[i]);
    compiler->top = values[i] + REGISTER_SIZE;
  }
  for (size_t i = 0; i < COUNT_OF(pinned); i++) {
    Place place = reach_place(compiler, &pinned[i]);
    store(compiler, &place, values[1 - i]);
    compiler->top = values[1] + REGISTER_SIZE;
  }
}
