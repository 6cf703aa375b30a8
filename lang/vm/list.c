#include "lang/vm/machine.h"

enum { LEAST_CAPACITY = 4, ITEMS_AN_EFFORT = 8, LEAST_DEQUE = 64 };

List *
list_new(Vm *vm, size_t capacity)
{
  bool fits_cell = capacity <= (HEAP_LARGEST_CELL - sizeof(List)) / sizeof(Value);
  if (!fits_cell && !vm_has_room(vm, (double)capacity * sizeof(Value)))
    return NULL;
  List *list =
      heap_take(&vm->heap, KINDS_LIST, sizeof *list + (fits_cell ? capacity * sizeof(Value) : 0));
  list->count = list->walks = list->skipped = 0;
  list->capacity = (uint32_t)capacity;
  list->items = fits_cell ? list->own
                          : heap_move_items(&vm->heap, &list->object, list->own, 0, 0,
                                            capacity * sizeof(Value));
  return list;
}

List *
list_of(Vm *vm, const Value *items, size_t count)
{
  List *list = list_new(vm, count ? count : LEAST_CAPACITY);
  if (list) {
    memcpy(list->items, items, count * sizeof *items);
    list->count = (uint32_t)count;
  }
  return list;
}

Value
value_list(Vm *vm)
{
  return value_of(&list_new(vm, LEAST_CAPACITY)->object);
}

size_t
list_count(const List *list)
{
  return list->count;
}

Value
list_get(const List *list, size_t index)
{
  return list->items[index];
}

/* A FOR EACH goes through the list itself until that changes. Then it is given a copy. */
bool
list_will_change(Vm *vm, List *list)
{
  List *copy = NULL;
  for (const Activation *call = vm->call; list->walks > 0; call--) {
    Value *first = call->registers + call->code->variables_end / REGISTER_SIZE;
    bool is_calling = call < vm->call &&
                      (call->at->plain == DO_CALL || call->at->plain == DO_CALL_VALUE) &&
                      call[1].registers == call->registers + call->at->b / REGISTER_SIZE;
    Value *end = call->registers + (is_calling ? call->at->b : call->code->size) / REGISTER_SIZE;
    for (Value *value = first; value < end; value++) {
      if (value->kind != KINDS_WALK || value->walk.list != list)
        continue;
      copy = copy ? copy : list_of(vm, list->items, list->count);
      if (!copy)
        return false;
      value->walk.list = copy;
      copy->walks++;
    }
    if (call == vm->calls)
      list->walks = 0;
  }
  return true;
}

void
list_set(Vm *vm, List *list, size_t index, Value item)
{
  heap_write_barrier(&vm->heap, &item);
  if (list_will_change(vm, list))
    list->items[index] = item;
}

/* No places are skipped in front. */
static bool
enlarge(Vm *vm, List *list, size_t capacity)
{
  size_t old_size = list->capacity * sizeof(Value);
  if (!vm_has_room(vm, (double)capacity * sizeof(Value)))
    return false;
  list->items = heap_move_items(&vm->heap, &list->object, list->items, old_size, old_size,
                                capacity * sizeof(Value));
  list->capacity = (uint32_t)capacity;
  return true;
}

static bool
grow(Vm *vm, List *list)
{
  bool makes_room = list->skipped > list->count / 4;
  /* Some is left in front, or adding at both ends in turn would move the items each time. */
  uint32_t shift = makes_room ? (list->skipped + 1) / 2 : list->skipped;
  if (shift > 0)
    list->items = memmove(list->items - shift, list->items, list->count * sizeof(Value));
  list->capacity += shift;
  list->skipped -= shift;
  if (makes_room)
    return true;

  size_t old = list->capacity;
  size_t more = old * sizeof(Value) < LIMIT_DATA_BYTES / 8 ? old : old / 16;
  return enlarge(vm, list, old + LEAST_CAPACITY + more);
}

bool
list_push(Vm *vm, List *list, Value item)
{
  if (list->count == list->capacity && !grow(vm, list))
    return false;
  heap_write_barrier(&vm->heap, &item);
  list->items[list->count++] = item;
  return true;
}

/* Moves the items to the middle of a block that has half as many places again on either side. */
static bool
make_room_in_front(Vm *vm, List *list)
{
  size_t room = list->count / 2, capacity = list->count + 2 * room;
  if (capacity > list->capacity && !enlarge(vm, list, capacity))
    return false;
  list->items = memmove(list->items + room, list->items, list->count * sizeof(Value));
  list->skipped = (uint32_t)room;
  list->capacity -= (uint32_t)room;
  return true;
}

static bool
push_in_front(Vm *vm, List *list, Value item)
{
  if (list->skipped == 0 && !make_room_in_front(vm, list))
    return false;
  heap_write_barrier(&vm->heap, &item);
  *--list->items = item;
  list->skipped--;
  list->capacity++;
  list->count++;
  return true;
}

List *
list_join(Vm *vm, const List *first, const List *second)
{
  List *joined = list_new(vm, (size_t)first->count + second->count);
  if (joined) {
    memcpy(joined->items, first->items, first->count * sizeof(Value));
    memcpy(joined->items + first->count, second->items, second->count * sizeof(Value));
    joined->count = first->count + second->count;
  }
  return joined;
}

bool
list_insert(Vm *vm, List *list, size_t index, Value item)
{
  size_t after = list->count - index;
  if (!list_will_change(vm, list))
    return false;
  if (index == 0 && after >= LEAST_DEQUE && after * sizeof(Value) < LIMIT_DATA_BYTES / 4)
    return push_in_front(vm, list, item);
  if (!list_push(vm, list, item))
    return false;
  memmove(list->items + index + 1, list->items + index, after * sizeof item);
  list->items[index] = item;
  vm_charge(vm, after / ITEMS_AN_EFFORT);
  return true;
}

bool
list_remove(Vm *vm, List *list, size_t index)
{
  if (!list_will_change(vm, list))
    return false;
  size_t after = --list->count - index;
  /* So that a list makes a quick queue. */
  if (index == 0 && after > 0) {
    list->items++;
    list->skipped++;
    list->capacity--;
    return true;
  }
  memmove(list->items + index, list->items + index + 1, after * sizeof(Value));
  vm_charge(vm, after / ITEMS_AN_EFFORT);
  return true;
}
