/* How strings, lists and maps are laid out, for the VM and its library. */
#pragma once

#include <math.h>
#include <string.h>

#include "lang/vm/value.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* The kind of the register in which a FOR EACH keeps its place. Programs never see it. */
#define KINDS_WALK ((Kinds)(1 << 9))
#define KINDS_OBJECT (KINDS_STRING | KINDS_LIST | KINDS_MAP)
#define KINDS_COLLECTED (KINDS_OBJECT | KINDS_ROUTINE) /* those that point into the heap */
#define KINDS_KEY (KINDS_NUMBER | KINDS_STRING | KINDS_PAIR)

struct Object {
  uint8_t kind; /* Kinds; 0 for a free cell */
  bool is_marked;
  bool owns_block; /* its items have outgrown its cell, and are in a block from malloc */
  uint32_t stamp;  /* 0, except while values are being packed or printed */
};

/* A string never changes. So that += takes linear time, a long one is the start of a `store`, which
 * has room to spare: whichever string ends where the store does can be added to without a copy. */
struct String {
  Object object;
  uint32_t size, length; /* in bytes, and in code points */
  uint32_t hash;         /* 0 until it is needed */
  uint32_t capacity;     /* of `own` */
  char *text;
  String *store; /* NULL if `text` is `own` */
  char own[];
};

struct List {
  Object object;
  uint32_t count, capacity;
  Value *items;
  uint32_t walks;   /* FOR EACH loops that need a copy before any item changes */
  uint32_t skipped; /* places before `items` that were left when the first item was removed */
  Value own[];
};

/* An object's address, or the inverted bits of a number, which never look like one. */
typedef uint64_t Key;

typedef struct {
  Key key; /* 0 once it has been removed */
  Value item;
} Entry;

/* Entries stand in the order in which they were added. A small map is searched from end to end, and
 * a larger one has a hash index after its entries. */
struct Map {
  Object object;
  uint32_t used, capacity; /* `used` counts removed entries too */
  Entry *entries;
  uint32_t count;
  uint32_t first; /* all the entries before this one have been removed */
  Entry own[];
};

enum { MAP_SMALL = 12 };

static inline Value
value_of(Object *object)
{
  return (Value){.object = object, .kind = object->kind};
}

static inline Value
value_routine(String *name, uint32_t hint)
{
  return (Value){.routine = {name, hint}, .kind = KINDS_ROUTINE};
}

static inline size_t
value_width(Value value)
{
  return value.kind & KINDS_NUMERIC ? (size_t)__builtin_ctz(value.kind) + 1 : 0;
}

static inline bool
value_is_true(Value value)
{
  return value.kind == KINDS_NUMBER   ? value.number != 0
         : value.kind == KINDS_STRING ? value.string->size > 0
                                      : value.kind != KINDS_NOTHING;
}

/* Strings. Those that give NULL have reported that the result would be too large. */

/* The caller fills in `size` bytes of text. */
String *string_new(Vm *vm, size_t size, size_t length);

/* `text` is well formed. */
String *string_of(Vm *vm, const char *text, size_t size);

/* The values one after another, as PRINT writes them. */
String *string_join(Vm *vm, const Value *values, size_t count);

/* At most `count` code points from number `first` on, counting from 0. */
String *string_slice(Vm *vm, String *string, size_t first, size_t count);

/* Where code point number `index` starts. It takes constant time on average. */
size_t string_offset(Vm *vm, const String *string, size_t index);

int string_compare(const String *a, const String *b);
uint32_t string_make_hash(String *string);

static inline uint32_t
string_hash(String *string)
{
  return string->hash ? string->hash : string_make_hash(string);
}

static inline bool
string_equal(const String *a, const String *b)
{
  return a == b ||
         (a->size == b->size && a->text[0] == b->text[0] &&
          memcmp(a->text, b->text, a->size) == 0) ||
         (a->size | b->size) == 0;
}

/* Lists. */

/* An empty one with room for that many. NULL after reporting that there is no such room. */
List *list_new(Vm *vm, size_t capacity);
List *list_of(Vm *vm, const Value *items, size_t count);
List *list_join(Vm *vm, const List *first, const List *second);

/* To be called before an item that is there changes or moves. */
bool list_will_change(Vm *vm, List *list);

static inline void
list_exchange(List *list, size_t one, size_t other)
{
  Value item = list->items[one];
  list->items[one] = list->items[other];
  list->items[other] = item;
}

bool list_insert(Vm *vm, List *list, size_t index, Value item);
bool list_remove(Vm *vm, List *list, size_t index);

/* Maps. Here a key may also be a list or a map, which stands for itself. */

Map *map_new(Vm *vm, size_t capacity);
Entry *map_look_up(const Map *map, const Value *key);

/* The first entry whose key is `name`, which is in lower case, in any ASCII letter case. */
Entry *map_find_ignoring_case(Vm *vm, const Map *map, const String *name);

void map_remove(Map *map, Entry *entry);
List *map_keys(Vm *vm, const Map *map);
size_t map_block_size(size_t capacity);

/* Passing a whole Value to a function would copy it in wide pieces, which is slow. */
static inline Entry *
map_find(const Map *map, Value key)
{
  return map_look_up(map, &key);
}

static inline bool
key_is_nan(Value key)
{
  return (key.kind & (KINDS_NUMBER | KINDS_PAIR) && isnan(key.pair[0])) ||
         (key.kind == KINDS_PAIR && isnan(key.pair[1]));
}

static inline bool
key_is_object(Key key)
{
  return key >> 52 == 0;
}

static inline Object *
key_object(Key key)
{
  return (Object *)(uintptr_t)key;
}

Value key_value(Key key);
