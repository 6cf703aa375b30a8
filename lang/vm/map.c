#include "base/utf8.h"
#include "lang/vm/machine.h"

enum { LEAST_CAPACITY = 4 };

/* The index has a slot for each entry and as many again. A slot holds an entry's number plus 1, and
 * in the bits that are left over, those of its hash. */
static size_t
slot_count(size_t capacity)
{
  return capacity <= MAP_SMALL ? 0 : (size_t)4 << (31 - __builtin_clz((unsigned)capacity - 1));
}

static uint32_t *
slots_of(const Map *map)
{
  return (uint32_t *)(map->entries + map->capacity);
}

size_t
map_block_size(size_t capacity)
{
  return capacity * sizeof(Entry) + slot_count(capacity) * sizeof(uint32_t);
}

static Key
key_of(Value value)
{
  return value.kind == KINDS_NUMBER ? ~value_number(value.number + 0.0).bits
                                    : (Key)(uintptr_t)value.object;
}

Value
key_value(Key key)
{
  if (!key_is_object(key))
    return (Value){.bits = ~key, .kind = KINDS_NUMBER};
  Value value = value_of(key_object(key));
  if (value.kind == KINDS_PAIR)
    memcpy(value.pair, ((const String *)key_object(key))->text, sizeof value.pair);
  return value;
}

/* A pair does not fit a Key, so it is kept as a String of its bytes, with a kind of its own. */
static Value
box_pair(Vm *vm, Value pair)
{
  String *box = string_new(vm, sizeof pair.pair, sizeof pair.pair);
  memcpy(box->text, (double[]){pair.pair[0] + 0.0, pair.pair[1] + 0.0}, sizeof pair.pair);
  box->object.kind = KINDS_PAIR;
  return (Value){.string = box, .kind = KINDS_STRING};
}

static uint32_t
hash_of_bits(Key key)
{
  return (uint32_t)((key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static uint32_t
hash_of(Key key)
{
  if (key_is_object(key) && key_object(key)->kind & (KINDS_STRING | KINDS_PAIR))
    return string_hash((String *)key_object(key));
  return hash_of_bits(key);
}

/* Every string that is a key has its hash. */
static inline bool
is_same_text(Key key, const String *text)
{
  const String *other = (String *)key_object(key);
  return key && key_is_object(key) && other->object.kind == text->object.kind &&
         other->hash == text->hash && string_equal(other, text);
}

/* Made twice over, so that other keys do not pay for comparing text. */
static inline __attribute__((always_inline)) Entry *
search(const Map *map, Key wanted, const String *text, uint32_t hash)
{
  if (map->capacity <= MAP_SMALL) {
    for (Entry *entry = map->entries; entry < map->entries + map->used; entry++)
      if (entry->key == wanted || (text && is_same_text(entry->key, text)))
        return entry;
    return NULL;
  }

  const uint32_t *slots = slots_of(map);
  uint32_t mask = (uint32_t)slot_count(map->capacity) - 1;
  for (uint32_t at = hash & mask; slots[at]; at = (at + 1) & mask) {
    if ((slots[at] ^ hash) & ~mask)
      continue;
    Entry *entry = &map->entries[(slots[at] & mask) - 1];
    if (entry->key == wanted || (text && is_same_text(entry->key, text)))
      return entry;
  }
  return NULL;
}

static __attribute__((noinline)) Entry *
look_up_pair(const Map *map, const Value *pair)
{
  double parts[] = {pair->pair[0] + 0.0, pair->pair[1] + 0.0};
  String box = {{KINDS_PAIR}, .size = sizeof parts, .text = (char *)parts};
  return search(map, (uintptr_t)&box, &box, string_hash(&box));
}

Entry *
map_look_up(const Map *map, const Value *key)
{
  if (key->kind == KINDS_STRING)
    return search(map, (uintptr_t)key->string, key->string, string_hash(key->string));
  if (UNLIKELY(key->kind == KINDS_PAIR))
    return look_up_pair(map, key);
  return search(map, key_of(*key), NULL, hash_of_bits(key_of(*key)));
}

static bool
differs_only_in_case(Key key, const String *name)
{
  const String *text = (String *)key_object(key);
  if (!key || !key_is_object(key) || text->object.kind != KINDS_STRING || text->size != name->size)
    return false;
  size_t same = 0;
  while (same < name->size && ascii_lower(text->text[same]) == name->text[same])
    same++;
  return same == name->size;
}

/* Entries are only ever added at the end, so a search of a large map goes on where it left off. */
static CaseSearch *
resume_search(Vm *vm, const Map *map, const String *name)
{
  for (size_t i = 0; i < COUNT_OF(vm->case_searches); i++)
    if (vm->case_searches[i].map == map && vm->case_searches[i].name == name)
      return &vm->case_searches[i];
  CaseSearch *oldest = &vm->case_searches[vm->next_case_search++ % COUNT_OF(vm->case_searches)];
  *oldest = (CaseSearch){map, name, map->first};
  return oldest;
}

Entry *
map_find_ignoring_case(Vm *vm, const Map *map, const String *name)
{
  CaseSearch *resumed = map->capacity > MAP_SMALL ? resume_search(vm, map, name) : NULL;
  size_t at = resumed ? resumed->at : 0;
  while (at < map->used && !differs_only_in_case(map->entries[at].key, name))
    at++;
  if (resumed) {
    vm_charge(vm, at - resumed->at);
    resumed->at = at;
  }
  return at < map->used ? &map->entries[at] : NULL;
}

static void
add_entry(Map *map, Entry entry)
{
  uint32_t hash = hash_of(entry.key);
  map->entries[map->used++] = entry;
  if (map->capacity <= MAP_SMALL)
    return;
  uint32_t *slots = slots_of(map);
  size_t mask = slot_count(map->capacity) - 1, at = hash & mask;
  /* A removed entry's slot is taken over, or a key that comes and goes would leave a long trail. */
  while (slots[at] && (map->used - 1 <= map->count || map->entries[(slots[at] & mask) - 1].key))
    at = (at + 1) & mask;
  slots[at] = (hash & ~(uint32_t)mask) | map->used;
}

/* Closes the gaps that removed entries have left, and makes the index again. */
static bool
rebuild(Vm *vm, Map *map, size_t capacity)
{
  bool moves = capacity > map->capacity || (map->object.owns_block && capacity < map->capacity / 2);
  if (moves && !vm_has_room(vm, (double)capacity * sizeof(Entry)))
    return false;
  if (map->count < map->used && map->capacity > MAP_SMALL)
    memset(vm->case_searches, 0, sizeof vm->case_searches);
  size_t kept = 0;
  for (size_t i = map->first; i < map->used; i++)
    if (map->entries[i].key)
      map->entries[kept++] = map->entries[i];
  if (moves) {
    map->entries = heap_move_items(&vm->heap, &map->object, map->entries, kept * sizeof(Entry),
                                   map_block_size(map->capacity), map_block_size(capacity));
    map->capacity = (uint32_t)capacity;
  }

  memset(slots_of(map), 0, slot_count(map->capacity) * sizeof(uint32_t));
  map->used = map->first = 0;
  for (size_t i = 0; i < kept; i++)
    add_entry(map, map->entries[i]);
  return true;
}

Map *
map_new(Vm *vm, size_t capacity)
{
  size_t own = capacity == 0 ? LEAST_CAPACITY : capacity <= MAP_SMALL ? capacity : 0;
  Map *map = heap_take(&vm->heap, KINDS_MAP, sizeof *map + own * sizeof(Entry));
  map->used = map->count = map->first = 0;
  map->capacity = (uint32_t)own;
  map->entries = map->own;
  return own > 0 || rebuild(vm, map, capacity) ? map : NULL;
}

Value
value_map(Vm *vm)
{
  return value_of(&map_new(vm, 0)->object);
}

size_t
map_count(const Map *map)
{
  return map->count;
}

bool
map_set(Vm *vm, Map *map, Value key, Value item)
{
  Entry *entry = map_find(map, key);
  heap_write_barrier(&vm->heap, &item);
  if (entry) {
    entry->item = item;
    return true;
  }
  bool is_mostly_gaps = map->used > (size_t)map->count * 4 + 2 * MAP_SMALL;
  if ((map->used == map->capacity || is_mostly_gaps) &&
      !rebuild(vm, map, (size_t)map->count * 2 + 2))
    return false;
  if (key.kind == KINDS_PAIR)
    key = box_pair(vm, key);
  heap_write_barrier(&vm->heap, &key);
  add_entry(map, (Entry){key_of(key), item});
  map->count++;
  return true;
}

Value
map_get(const Map *map, Value key)
{
  const Entry *entry = map_find(map, key);
  return entry ? entry->item : value_nothing();
}

void
map_remove(Map *map, Entry *entry)
{
  *entry = (Entry){0, value_nothing()};
  map->count--;
  while (map->first < map->used && !map->entries[map->first].key)
    map->first++;
}

bool
map_next(const Map *map, size_t *cursor, Value *key, Value *item)
{
  for (size_t at = *cursor > map->first ? *cursor : map->first; at < map->used; at++) {
    if (map->entries[at].key) {
      *key = key_value(map->entries[at].key);
      *item = map->entries[at].item;
      *cursor = at + 1;
      return true;
    }
  }
  return false;
}

List *
map_keys(Vm *vm, const Map *map)
{
  List *keys = list_new(vm, map->count);
  Value key, item;
  for (size_t cursor = 0; keys && map_next(map, &cursor, &key, &item);)
    keys->items[keys->count++] = key;
  vm_charge(vm, (map->used - map->first) / 4);
  return keys;
}
