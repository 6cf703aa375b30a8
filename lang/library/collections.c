#include <math.h>

#include "base/utf8.h"
#include "lang/library/library.h"

static bool
call_push(NativeCall *call)
{
  return list_push(call->vm, call->arguments[0].list, call->arguments[1]);
}

static bool
give_removed(NativeCall *call, List *list, size_t index)
{
  call->result = list->items[index];
  return list_remove(call->vm, list, index);
}

static bool
call_pop(NativeCall *call)
{
  List *list = call->arguments[0].list;
  if (list->count == 0)
    return native_fail_argument(
        call, 0, _("POP has nothing to take, because this list is empty. Test its LEN first"));
  return give_removed(call, list, list->count - 1);
}

static bool
call_insert(NativeCall *call)
{
  List *list = call->arguments[0].list;
  size_t index;
  return native_index(call, 1, list, 1, &index) &&
         list_insert(call->vm, list, index, call->arguments[2]);
}

static bool
call_remove(NativeCall *call)
{
  Value from = call->arguments[0], which = call->arguments[1];
  if (from.kind == KINDS_LIST && which.kind & KINDS_OBJECT)
    return native_fail_argument(
        call, 1,
        _("REMOVE takes the index of a list’s item, and not the item. Write REMOVE(list, FIND(list, item))"));
  size_t index;
  if (from.kind == KINDS_LIST)
    return native_index(call, 1, from.list, 0, &index) && give_removed(call, from.list, index);

  if (!native_key(call, 1))
    return false;
  Entry *entry = map_find(from.map, which);
  if (entry) {
    call->result = entry->item;
    map_remove(from.map, entry);
  }
  return true;
}

static double
index_of(NativeCall *call)
{
  const List *list = call->arguments[0].list;
  Value wanted = call->arguments[1];
  size_t at = 0;
  if (wanted.kind & (KINDS_LIST | KINDS_MAP))
    while (at < list->count &&
           !(list->items[at].kind == wanted.kind && list->items[at].object == wanted.object))
      at++;
  else
    while (at < list->count && !value_equal(list->items[at], wanted))
      at++;
  native_charge(call, at / 4);
  vm_charge_reading(call->vm, &wanted, at + 1);
  return at < list->count ? (double)at : -1;
}

static bool
call_find(NativeCall *call)
{
  return native_give_number(call, index_of(call));
}

static bool
call_has(NativeCall *call)
{
  if (call->arguments[0].kind == KINDS_LIST)
    return native_give_number(call, index_of(call) >= 0);
  return native_key(call, 1) &&
         native_give_number(call, map_find(call->arguments[0].map, call->arguments[1]) != NULL);
}

static bool
call_keys(NativeCall *call)
{
  return give_object(call, map_keys(call->vm, call->arguments[0].map));
}

static bool
call_copy(NativeCall *call)
{
  Value value = call->arguments[0], key, item;
  if (value.kind == KINDS_LIST)
    return give_object(call, list_of(call->vm, value.list->items, value.list->count));
  if (value.kind != KINDS_MAP)
    return native_give(call, value);

  Map *copy = map_new(call->vm, value.map->count);
  for (size_t cursor = 0; copy && map_next(value.map, &cursor, &key, &item);)
    map_set(call->vm, copy, key, item);
  native_charge(call, value.map->used);
  return give_object(call, copy);
}

/* Places outside the list count, and hold nothing, as in MID. */
static bool
call_slice(NativeCall *call)
{
  const List *list = call->arguments[0].list;
  double from = floor(call->arguments[1].number);
  double end = call->count > 2 ? from + floor(call->arguments[2].number) : INFINITY;
  size_t first = from > 0 ? (size_t)fmin(from, list->count) : 0;
  size_t last = end > (double)first ? (size_t)fmin(end, list->count) : first;
  return give_object(call, list_of(call->vm, list->items + first, last - first));
}

static bool
call_reverse(NativeCall *call)
{
  List *list = call->arguments[0].list;
  if (!list_will_change(call->vm, list))
    return false;
  for (size_t i = 0; i < list->count / 2; i++)
    list_exchange(list, i, list->count - 1 - i);
  native_charge(call, list->count / 2);
  return true;
}

/* What an item is sorted by, and where it was. */
typedef struct {
  union {
    double number;
    const String *string;
  };
  uint32_t index;
} Ranked;

static inline bool
comes_before(const Ranked *a, const Ranked *b, bool are_strings)
{
  return are_strings ? string_compare(a->string, b->string) < 0 : a->number < b->number;
}

/* A merge sort, which is stable, and gives the same order with every C library. */
static void
sort_ranked(Ranked *items, Ranked *spare, size_t count, bool are_strings)
{
  if (count < 2)
    return;
  size_t half = count / 2;
  sort_ranked(items, spare, half, are_strings);
  sort_ranked(items + half, spare, count - half, are_strings);
  if (!comes_before(&items[half], &items[half - 1], are_strings))
    return;
  memcpy(spare, items, half * sizeof *items);
  for (size_t left = 0, right = half, out = 0; left < half; out++)
    items[out] = right < count && comes_before(&items[right], &spare[left], are_strings)
                     ? items[right++]
                     : spare[left++];
}

/* Its keys are then the third argument: see compile_sort. */
static bool
has_key_routine(const NativeCall *call)
{
  return call->count > 1 && call->arguments[1].kind == KINDS_ROUTINE;
}

/* A key ignores letter case as it does after a dot, unless the map has it as it is written. */
static Value
sort_key(const NativeCall *call, Value item, Value folded)
{
  Value key = call->arguments[1];
  if (item.kind == KINDS_MAP) {
    const Entry *entry = map_find(item.map, key);
    if (!entry && folded.kind == KINDS_STRING && !(entry = map_find(item.map, folded)))
      entry = map_find_ignoring_case(call->vm, item.map, folded.string);
    return entry ? entry->item : value_nothing();
  }
  if (item.kind == KINDS_LIST && key.kind == KINDS_NUMBER && key.number >= 0 &&
      key.number < item.list->count)
    return item.list->items[(size_t)key.number];

  double parts[4];
  size_t width = value_parts(item, parts);
  Swizzle swizzle = folded.kind == KINDS_STRING ? swizzle_of(folded.string->text) : 0;
  return width > 1 && swizzle_count(swizzle) == 1 && swizzle_part(swizzle, 0) < width
             ? value_number(parts[swizzle_part(swizzle, 0)])
             : value_nothing();
}

static Value
fold_case(Vm *vm, Value key)
{
  String *folded =
      key.kind == KINDS_STRING ? string_new(vm, key.string->size, key.string->length) : NULL;
  if (!folded)
    return key;
  for (size_t i = 0; i < folded->size; i++)
    folded->text[i] = ascii_lower(key.string->text[i]);
  return value_of(&folded->object);
}

static bool
refuse_sort(NativeCall *call, size_t index, Value by)
{
  Buffer kind = {0};
  kinds_describe(by.kind, &kind);
  if (has_key_routine(call))
    native_fail_argument(
        call, 1,
        _("SORT orders numbers or strings, all of one kind, but for item %zu this routine gives %s. Have it RETURN one kind for every item"),
        index, kind.data);
  else if (call->count > 1)
    native_fail_argument(
        call, 1,
        _("SORT orders numbers or strings, all of one kind, but in item %zu this key holds %s. Give every item that key"),
        index, kind.data);
  else
    native_fail_argument(
        call, 0,
        _("SORT orders numbers or strings, all of one kind, but item %zu is %s. For maps, name the key to sort by, as in SORT(list, \"score\")"),
        index, kind.data);
  buffer_free(&kind);
  return false;
}

static bool
rank_items(NativeCall *call, const List *list, Ranked *ranked, Kinds *kinds)
{
  Value folded = call->count > 1 ? fold_case(call->vm, call->arguments[1]) : value_nothing();
  for (uint32_t i = 0; i < list->count; i++) {
    Value by = has_key_routine(call) ? call->arguments[2].list->items[i]
               : call->count > 1     ? sort_key(call, list->items[i], folded)
                                     : list->items[i];
    *kinds &= by.kind;
    vm_charge_reading(call->vm, &by, 8);
    if (!*kinds)
      return refuse_sort(call, i, by);
    if (key_is_nan(by))
      return native_fail_argument(
          call, call->count > 1,
          _("item %zu would be sorted by nan, which is neither less nor more than a number. Look at the sum that made it"),
          (size_t)i);
    ranked[i] = by.kind == KINDS_STRING ? (Ranked){.string = by.string, .index = i}
                                        : (Ranked){.number = by.number, .index = i};
  }
  return true;
}

/* Follows each cycle of moves round, so that no second list is needed. */
static void
reorder(List *list, Ranked *ranked)
{
  for (uint32_t start = 0; start < list->count; start++) {
    Value first = list->items[start];
    for (uint32_t at = start, from; (from = ranked[at].index) != at; at = from) {
      list->items[at] = from == start ? first : list->items[from];
      ranked[at].index = at;
    }
  }
}

static bool
call_sort(NativeCall *call)
{
  List *list = call->arguments[0].list;
  if (has_key_routine(call) && call->arguments[2].list->count != list->count)
    return native_fail_argument(
        call, 1,
        _("this routine took items out of the list that is being sorted. Have it only give a key"));
  if ((call->count > 1 && !has_key_routine(call) && !native_key(call, 1)) ||
      !list_will_change(call->vm, list))
    return false;
  Ranked *ranked = NEW_MANY(Ranked, list->count + list->count / 2 + 1);
  Kinds kinds = KINDS_NUMBER | KINDS_STRING;
  bool can_sort = rank_items(call, list, ranked, &kinds);
  if (can_sort) {
    sort_ranked(ranked, ranked + list->count, list->count, kinds == KINDS_STRING);
    reorder(list, ranked);
  }
  free(ranked);
  native_charge(call, (size_t)list->count * 8);
  return can_sort;
}

#define LIST           \
  {                    \
    "list", KINDS_LIST \
  }
#define COLLECTION                       \
  {                                      \
    "collection", KINDS_LIST | KINDS_MAP \
  }

static const Builtin builtins[] = {
    {"PUSH", CHANGING_FUNCTION, .arguments = {LIST, {"item", KINDS_ANY}},
     .intrinsic = INTRINSIC_PUSH, .call = call_push,
     .help = N_("Adds an item to the end of a list."),
     .example =
         "bag = [\"rope\"]\nPUSH(bag, \"key\")\nPRINT bag   ' expect: [\"rope\", \"key\"]\n"},
    {"POP", CHANGING_FUNCTION, .arguments = {LIST}, .result = KINDS_ANY, .call = call_pop,
     .help = N_("Takes the last item off a list, and gives it."),
     .example = "cards = [4, 9]\nPRINT POP(cards); \" \"; cards   ' expect: 9 [4]\n"},
    {"INSERT", CHANGING_FUNCTION, .arguments = {LIST, {"index", KINDS_NUMBER}, {"item", KINDS_ANY}},
     .call = call_insert,
     .help = N_("Puts an item into a list at an index. Those from there on move up by one."),
     .example = "queue = [1, 3]\nINSERT(queue, 1, 2)\nPRINT queue   ' expect: [1, 2, 3]\n"},
    {"REMOVE", CHANGING_FUNCTION, .arguments = {COLLECTION, {"index_or_key", KINDS_ANY}},
     .result = KINDS_ANY, .call = call_remove,
     .help = N_(
         "Takes the item at an index out of a list, or a key out of a map, and gives what was there. It is safe inside FOR EACH."),
     .example = "queue = [1, 2, 3]\nREMOVE(queue, 0)\nPRINT queue   ' expect: [2, 3]\n"},
    {"FIND", PURE_FUNCTION, .arguments = {LIST, {"item", KINDS_ANY}}, .result = KINDS_NUMBER,
     .call = call_find,
     .help = N_("The index at which an item first stands in a list, or -1 if it is not there."),
     .example = "PRINT FIND([\"rope\", \"key\"], \"key\")   ' expect: 1\n"},
    {"SORT", CHANGING_FUNCTION,
     .arguments = {LIST, {"key", KINDS_STRING | KINDS_NUMBER | KINDS_ROUTINE, .optional = true}},
     .intrinsic = INTRINSIC_SORT, .call = call_sort,
     .help = N_(
         "Puts a list of numbers or strings in rising order, or a list of maps in the order of one key. With @name as the key, it sorts by what that function gives for each item. Equal items keep their order."),
     .example =
         "scores = [{name: \"Bo\", points: 9}, {name: \"Al\", points: 4}]\nSORT(scores, \"points\")\nPRINT scores[0].name   ' expect: Al\n"},
    {"SLICE", PURE_FUNCTION,
     .arguments = {LIST, {"from", KINDS_NUMBER}, {"count", KINDS_NUMBER, .optional = true}},
     .result = KINDS_LIST, .call = call_slice,
     .help = N_(
         "A new list of the items from an index on, which counts from 0. Without a count, it goes to the end."),
     .example = "scores = [90, 70, 40, 10]\nPRINT SLICE(scores, 0, 3)   ' expect: [90, 70, 40]\n"},
    {"REVERSE", CHANGING_FUNCTION, .arguments = {LIST}, .call = call_reverse,
     .help = N_("Turns a list round, so that its last item comes first."),
     .example =
         "scores = [4, 9, 1]\nSORT(scores)\nREVERSE(scores)\nPRINT scores   ' expect: [9, 4, 1]\n"},
    {"KEYS", PURE_FUNCTION, .arguments = {{"map", KINDS_MAP}}, .result = KINDS_LIST,
     .call = call_keys,
     .help = N_("A list of a map’s keys, in the order in which they were added."),
     .example = "PRINT KEYS({x: 1, y: 2})   ' expect: [\"x\", \"y\"]\n"},
    {"HAS", PURE_FUNCTION, .arguments = {COLLECTION, {"key_or_item", KINDS_ANY}},
     .result = KINDS_NUMBER, .intrinsic = INTRINSIC_HAS, .call = call_has,
     .help = N_("Whether a map has a key, or a list has an item."),
     .example =
         "hero = {gold: 0}\nPRINT HAS(hero, \"gold\"); HAS(hero, \"sword\")   ' expect: 10\n"},
    {"COPY", PURE_FUNCTION, .arguments = {{"value", KINDS_ANY}}, .result = KINDS_ANY,
     .call = call_copy,
     .help =
         N_("A new list or map with the same items. Lists and maps inside it are still shared."),
     .example = "a = [1, 2]\nb = COPY(a)\nb[0] = 9\nPRINT a; b   ' expect: [1, 2][9, 2]\n"},
};

const Topic collections_topic = {N_("Lists and maps"), builtins, COUNT_OF(builtins)};
