/* Items, keys and fields of every kind of value, with their errors. */
#include <math.h>

#include "base/number.h"
#include "lang/vm/machine.h"

enum { LIMIT_DIMENSIONS = 16 };

Swizzle
swizzle_of(const char *name)
{
  size_t count = strlen(name);
  const char *letters = strspn(name, "xyzw") == count ? "xyzw" : "rgba";
  if (count > 4 || strspn(name, letters) < count)
    return 0;
  Swizzle swizzle = (Swizzle)count;
  for (size_t i = 0; i < count; i++)
    swizzle |= (Swizzle)(strchr(letters, name[i]) - letters) << (8 + 2 * i);
  return swizzle;
}

static bool
fill_dimensions(Vm *vm, const Value *lasts, size_t count, Value filling, Value *result)
{
  size_t length = (size_t)(floor(lasts->number) + 1);
  List *list = list_new(vm, length);
  if (!list)
    return false;
  for (; list->count < length; list->count++) {
    list->items[list->count] = filling;
    if (count > 1 && !fill_dimensions(vm, lasts + 1, count - 1, filling, &list->items[list->count]))
      return false;
  }
  *result = value_of(&list->object);
  return true;
}

bool
vm_make_dimensions(Vm *vm, const Value *lasts, size_t count, Value *result)
{
  if (count > LIMIT_DIMENSIONS)
    return vm_fail(vm, _("DIM makes at most %d dimensions. Use fewer"), LIMIT_DIMENSIONS);
  double lists = 1, bytes = 0;
  const Node *node = vm_node(vm)->items;
  for (size_t i = 0; i < count; i++, node = node->next) {
    if (lasts[i].kind != KINDS_NUMBER)
      return vm_fail_kind(vm, node, lasts[i], N_("DIM needs the last index as a number"),
                          N_("Write it as in DIM a(10)"));
    if (!(lasts[i].number >= -1))
      return vm_fail_at(
          vm, node->span,
          _("the last index cannot be %s. Make it 0 or more, or -1 for an empty list"),
          number_format(lasts[i].number).text);
    double length = floor(lasts[i].number) + 1;
    bytes += lists * (sizeof(List) + length * sizeof(Value));
    lists *= length;
  }
  return vm_has_room(vm, bytes) && fill_dimensions(vm, lasts, count, lasts[count], result);
}

bool
vm_check_key(Vm *vm, const Node *node, Value key)
{
  vm_charge_reading(vm, &key, 2);
  if (key_is_nan(key))
    return vm_fail_at(
        vm, node->span,
        _("%s is not a number (nan), so it cannot be a key. Look at the sum that made it"),
        vm_quote(vm, node).text);
  return key.kind & KINDS_KEY ||
         vm_fail_kind(vm, node, key, N_("a map’s keys are strings, numbers or pairs"),
                      N_("STR turns any value into a string"));
}

bool
vm_check_index(Vm *vm, const Node *list_node, const Node *node, size_t count, size_t spare,
               Value index)
{
  if (index.kind != KINDS_NUMBER)
    return vm_fail_kind(vm, node, index, N_("a list’s items are found by number"),
                        index.kind & KINDS_VECTOR ? N_("For a grid, write grid[p.x, p.y]")
                                                  : N_("To find values by name, use a map: {}"));
  if (index.number >= 0 && index.number < (double)(count + spare))
    return true;

  NumberText asked = number_format(floor(index.number));
  if (count + spare == 0)
    return vm_fail_at(
        vm, node->span,
        _("there is no item %s, because %s is empty. Add items with PUSH, or test its LEN first"),
        asked.text, vm_quote(vm, list_node).text);
  return vm_fail_at(
      vm, node->span,
      _("the index %s is out of range: %s has the places 0 to %zu. Keep the index within those, or add items with PUSH"),
      asked.text, vm_quote(vm, list_node).text, count + spare - 1);
}

static bool
refuse_whole(Vm *vm, Value whole)
{
  const Node *node = vm_node(vm);
  if (node->kind == NODE_FIELD)
    return vm_fail_kind(
        vm, node->target, whole, N_("only a map or a vector has parts after a dot"),
        whole.kind == KINDS_LIST
            ? N_("Pick one of its items first, as in a[0].x, add one with PUSH(a, item), or count them with LEN(a)")
        : whole.kind == KINDS_NUMBER
            ? N_("For a sprite, write SPRITE(n).x. Otherwise make it one first, as in p = (0, 0) or m = {}")
            : N_("Make it one first, as in p = (0, 0) or m = {}"));
  return vm_fail_kind(vm, node->target, whole, N_("only a list or a map has items"),
                      whole.kind == KINDS_STRING ? N_("MID(text, place, 1) gives one character")
                      : whole.kind & KINDS_VECTOR
                          ? N_("Its parts are .x, .y, .z and .w")
                          : N_("Make it one first, as in a = [], DIM a(10) or m = {}"));
}

static bool
check_place(Vm *vm, Value whole, Value index)
{
  const Node *node = vm_node(vm);
  if (whole.kind == KINDS_MAP)
    return vm_check_key(vm, node->kind == NODE_ENTRY ? node->target : node->value, index);
  if (whole.kind == KINDS_LIST && node->kind == NODE_INDEX)
    return vm_check_index(vm, node->target, node->value, whole.list->count, 0, index);
  return refuse_whole(vm, whole);
}

bool
vm_get_index(Vm *vm, Value whole, Value index, Value *result)
{
  if (!check_place(vm, whole, index))
    return false;
  *result =
      whole.kind == KINDS_MAP ? map_get(whole.map, index) : whole.list->items[(size_t)index.number];
  return true;
}

bool
vm_set_index(Vm *vm, Value whole, Value index, Value item)
{
  if (!check_place(vm, whole, index))
    return false;
  if (whole.kind == KINDS_MAP)
    return map_set(vm, whole.map, index, item);
  list_set(vm, whole.list, (size_t)index.number, item);
  return vm->status != VM_FAILED;
}

/* Leaves the instruction and the map such that the next look finds the entry at once. */
static Entry *
find_field(Vm *vm, Instruction *instruction, const Map *map)
{
  Value key = value_of(&instruction->string->object);
  Entry *entry = map_find(map, key);
  if (entry) {
    heap_write_barrier(&vm->heap, &key);
    entry->key = (uintptr_t)instruction->string;
    instruction->hint = (uint8_t)(entry - map->entries);
  } else if (vm_node(vm)->kind == NODE_FIELD) {
    entry = map_find_ignoring_case(vm, map, instruction->string);
  }
  return entry;
}

static bool
check_swizzle(Vm *vm, Swizzle swizzle, Value whole)
{
  const Node *node = vm_node(vm);
  size_t width = value_width(whole);
  if (whole.kind == KINDS_LIST && node->kind == NODE_INDEX)
    return vm_check_index(vm, node->target, node->value, 0, 0,
                          value_of(&vm->call->at->string->object));
  if (width < 2 || node->kind != NODE_FIELD)
    return refuse_whole(vm, whole);
  bool has_all = swizzle != 0;
  for (size_t i = 0; i < swizzle_count(swizzle); i++)
    has_all &= swizzle_part(swizzle, i) < width;
  static const char *const parts[] = {".x .y", ".x .y .z (.r .g .b)", ".x .y .z .w (.r .g .b .a)"};
  return has_all ||
         vm_fail_at(vm, node_name_span(node), _("%s, which has no “.%s”. Its parts are %s"),
                    vm_describe(vm, node->target, whole).text, node->name->text, parts[width - 2]);
}

bool
vm_get_field(Vm *vm, Instruction *instruction, Value whole, Value *result)
{
  if (whole.kind == KINDS_MAP) {
    const Entry *entry = find_field(vm, instruction, whole.map);
    *result = entry ? entry->item : value_nothing();
    return true;
  }

  Swizzle swizzle = instruction->c;
  if (!check_swizzle(vm, swizzle, whole))
    return false;
  double parts[4], picked[4];
  value_parts(whole, parts);
  for (size_t i = 0; i < swizzle_count(swizzle); i++)
    picked[i] = parts[swizzle_part(swizzle, i)];
  *result = value_from_parts(picked, swizzle_count(swizzle));
  return true;
}

bool
vm_set_field(Vm *vm, Instruction *instruction, Value *whole, Value item)
{
  if (whole->kind == KINDS_MAP) {
    Entry *entry = find_field(vm, instruction, whole->map);
    heap_write_barrier(&vm->heap, &item);
    if (entry)
      entry->item = item;
    return entry || map_set(vm, whole->map, value_of(&instruction->string->object), item);
  }

  Swizzle swizzle = instruction->c;
  if (!check_swizzle(vm, swizzle, *whole))
    return false;
  double parts[4], given[4];
  size_t width = value_parts(*whole, parts), count = value_parts(item, given);
  if (count != 1 && count != swizzle_count(swizzle)) {
    Buffer wanted = {0}, found = {0};
    kinds_describe(KINDS_NUMBER << (swizzle_count(swizzle) - 1), &wanted);
    kinds_describe(item.kind, &found);
    vm_fail(
        vm,
        _("%s is part of a vector and takes %s, but is given %s. To hold other values, use a map"),
        vm_quote(vm, vm_node(vm)).text, wanted.data, found.data);
    buffer_free(&wanted);
    buffer_free(&found);
    return false;
  }
  for (size_t i = 0; i < swizzle_count(swizzle); i++)
    parts[swizzle_part(swizzle, i)] = given[count > 1 ? i : 0];
  *whole = value_from_parts(parts, width);
  return true;
}
