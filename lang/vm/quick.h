/* The interpreter's small steps on the usual kinds of value. Values are copied a field at a time,
 * because a wide load that follows narrow stores stalls the processor. */
#pragma once

#include "lang/maths.h"
#include "lang/vm/machine.h"

#define INLINE static inline __attribute__((always_inline))

INLINE void
copy(Value *to, const Value *from)
{
  double first = from->pair[0], second = from->pair[1];
  Kinds kind = from->kind;
  to->pair[0] = first;
  to->pair[1] = second;
  to->kind = kind;
}

/* Into a list or map. */
INLINE void
store(Vm *vm, Value *to, const Value *from)
{
  copy(to, from);
  heap_write_barrier(&vm->heap, from);
}

INLINE void
set_number(Value *to, double number)
{
  to->number = number;
  to->kind = KINDS_NUMBER;
}

INLINE void
set_pair(Value *to, double x, double y)
{
  to->pair[0] = x;
  to->pair[1] = y;
  to->kind = KINDS_PAIR;
}

INLINE void
set_object(Value *to, void *object, Kinds kind)
{
  to->object = object;
  to->kind = kind;
}

/* Whether it is from 0 up to 2^32. Read as integers, such numbers come first. */
INLINE bool
is_index(const Value *value)
{
  return value->kind == KINDS_NUMBER && value->bits < UINT64_C(0x41F0000000000000);
}

/* The item, or NULL if the slow path is needed. */
INLINE Value *
item_at(const Value *list, const Value *index)
{
  if (UNLIKELY(list->kind != KINDS_LIST || !is_index(index)))
    return NULL;
  size_t place = (size_t)(int64_t)index->number;
  return LIKELY(place < list->list->count) ? &list->list->items[place] : NULL;
}

/* The field, if it is where it was last time. */
INLINE Value *
hinted_field(const Value *whole, const Instruction *at)
{
  if (whole->kind != KINDS_MAP || UNLIKELY(at->hint >= whole->map->used))
    return NULL;
  Entry *entry = &whole->map->entries[at->hint];
  return LIKELY(entry->key == (uintptr_t)at->string) ? &entry->item : NULL;
}

INLINE double
round_down(double number)
{
  if (UNLIKELY(!(fabs(number) < 0x1p52) || number == 0))
    return number;
  double whole = (double)(int64_t)number;
  return whole > number ? whole - 1 : whole;
}

INLINE double
whole_mod(double number, int64_t divisor)
{
  if (LIKELY(fabs(number) < 0x1p62) && LIKELY((double)(int64_t)number == number)) {
    int64_t rest = (int64_t)number % divisor;
    return (double)(rest < 0 ? rest + divisor : rest);
  }
  return maths_mod(number, (double)divisor);
}

INLINE bool
are_equal(Vm *vm, const Value *a, const Value *b)
{
  if (a->kind != b->kind)
    return false;
  if (a->kind != KINDS_STRING)
    return a->kind & KINDS_OBJECT ? a->object == b->object : value_equal(*a, *b);
  vm_charge_reading(vm, a, 1);
  return string_equal(a->string, b->string);
}

INLINE double
pair_length(double x, double y)
{
  return sqrt(x * x + y * y);
}

/* One that is quick to look up. */
INLINE bool
is_key(const Value *value)
{
  return value->kind == KINDS_STRING ? value->string->size < LONG_STRING
                                     : value->kind == KINDS_NUMBER && !isnan(value->number);
}

INLINE Entry *
entry_at(const Value *map, const Value *key)
{
  return map->kind == KINDS_MAP && is_key(key) ? map_look_up(map->map, key) : NULL;
}

INLINE Map *
make_map(Vm *vm, const Value *keys, const Value *items, uint32_t count)
{
  Map *map = heap_take(&vm->heap, KINDS_MAP, sizeof *map + count * sizeof(Entry));
  map->used = map->count = map->capacity = count;
  map->first = 0;
  map->entries = map->own;
  for (size_t i = 0; i < count; i++) {
    map->own[i].key = (uintptr_t)keys[i].string;
    copy(&map->own[i].item, &items[i]);
  }
  return map;
}
