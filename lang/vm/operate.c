/* Operators, conditions and loops on every kind of value, with their errors. */
#include <stdio.h>

#include "lang/maths.h"
#include "lang/vm/machine.h"

/* The two sides of the running operator. A CASE has only one side of its own. */
static const Node *
operand_node(const Vm *vm, bool is_right)
{
  const Node *node = vm_node(vm);
  return node->kind == NODE_BINARY || node->kind == NODE_ASSIGN ? node->children[is_right] : node;
}

static bool
refuse_operand(Vm *vm, Operator op, bool is_right, Value value)
{
  Phrase need;
  snprintf(need.text, sizeof need.text, _("“%s” works on numbers and vectors"), operator_text(op));
  return vm_fail_kind(vm, operand_node(vm, is_right), value, need.text,
                      value.kind == KINDS_STRING ? N_("VAL turns a string into a number")
                      : value.kind == KINDS_LIST
                          ? N_("Use one of its items, as in a[0], or add to it with PUSH")
                          : N_("Use one of its values, as in m.x"));
}

static bool
refuse_division(Vm *vm, bool is_by_vector)
{
  const Node *divisor = operand_node(vm, true);
  if (divisor->kind == NODE_NUMBER)
    return vm_fail_at(vm, divisor->span,
                      _("nothing can be divided by zero. Write another number here"));
  return vm_fail_at(
      vm, divisor->span,
      is_by_vector
          ? _("this divides by zero, because a part of %s is 0. Test for that with IF first")
          : _("this divides by zero, because %s is 0. Test for that with IF first"),
      vm_quote(vm, divisor).text);
}

bool
vm_operate(Vm *vm, unsigned variant, Value left, Value right, Value *result)
{
  if (variant & VARIANT_SWAPPED)
    return vm_operate(vm, variant & ~VARIANT_SWAPPED, right, left, result);
  if (variant & VARIANT_SQUARE)
    return vm_operate(vm, OP_POWER, left, value_number(2), result);
  Operator op = variant;
  if (op == OP_ADD && (left.kind | right.kind) & KINDS_STRING) {
    String *joined = string_join(vm, (Value[]){left, right}, 2);
    if (joined)
      *result = value_of(&joined->object);
    return joined;
  }
  if (op == OP_ADD && left.kind == KINDS_LIST && right.kind == KINDS_LIST) {
    List *joined = list_join(vm, left.list, right.list);
    if (joined)
      *result = value_of(&joined->object);
    return joined;
  }

  double a[4], b[4], parts[4];
  size_t a_count = value_parts(left, a), b_count = value_parts(right, b);
  if (a_count == 0 || b_count == 0)
    return refuse_operand(vm, op, a_count > 0, a_count > 0 ? right : left);
  if (a_count != b_count && a_count > 1 && b_count > 1)
    return vm_fail(
        vm,
        _("“%s” needs vectors of one length, but these have %zu and %zu parts. Pick the parts that you mean, as in v.xy or c.rgb"),
        operator_text(op), a_count, b_count);

  size_t count = a_count > b_count ? a_count : b_count;
  for (size_t i = 0; i < count; i++) {
    double second = b[b_count > 1 ? i : 0];
    if (second == 0 && op >= OP_DIVIDE && op <= OP_MOD)
      return refuse_division(vm, b_count > 1);
    parts[i] = maths_operate(op, a[a_count > 1 ? i : 0], second);
  }
  *result = value_from_parts(parts, count);
  return true;
}

bool
vm_negate(Vm *vm, Value value, Value *result)
{
  double parts[4];
  size_t count = value_parts(value, parts);
  if (count == 0)
    return vm_fail_kind(vm, vm_node(vm)->value, value,
                        N_("a minus sign needs a number or a vector"),
                        N_("Remove the sign, or use a number"));
  for (size_t i = 0; i < count; i++)
    parts[i] = -parts[i];
  *result = value_from_parts(parts, count);
  return true;
}

static bool
refuse_order(Vm *vm, Operator op, Value left, Value right)
{
  bool is_right = left.kind & (KINDS_NUMBER | KINDS_STRING);
  if (is_right && right.kind == KINDS_NUMBER)
    is_right = false;
  Value value = is_right ? right : left;
  Phrase need;
  snprintf(need.text, sizeof need.text, _("“%s” compares two numbers or two strings"),
           operator_text(op));
  const Node *node = vm_node(vm);
  if (node->kind == NODE_SELECT)
    return vm_fail_kind(vm, node->value, left,
                        N_("a CASE with TO or IS compares two numbers or two strings"),
                        N_("Give SELECT CASE and its cases values of one kind"));
  return vm_fail_kind(vm, operand_node(vm, is_right), value, need.text,
                      value.kind & KINDS_VECTOR ? N_("Compare one part, as in v.x, or its LENGTH")
                      : value.kind == KINDS_STRING ? N_("VAL turns a string into a number")
                                                   : N_("Compare one of its values, or its LEN"));
}

bool
vm_compare(Vm *vm, unsigned variant, Value left, Value right, bool *holds)
{
  if (variant & VARIANT_SWAPPED)
    return vm_compare(vm, variant & ~VARIANT_SWAPPED, right, left, holds);
  Operator op = variant;
  if (left.kind != KINDS_STRING || right.kind != KINDS_STRING)
    return refuse_order(vm, op, left, right);

  int order = string_compare(left.string, right.string);
  vm_charge_reading(vm, &left, 1);
  *holds = op == OP_LESS         ? order < 0
           : op == OP_LESS_EQUAL ? order <= 0
           : op == OP_GREATER    ? order > 0
                                 : order >= 0;
  return true;
}

bool
vm_test_truth(Vm *vm, const Node *node, Value value, bool *is_true)
{
  if (value.kind & KINDS_VECTOR)
    return vm_fail_kind(vm, node, value, N_("a condition is true or false"),
                        N_("Test one part, as in v.x > 0, or compare it, as in v <> (0, 0)"));
  *is_true = value_is_true(value);
  return true;
}

bool
vm_make_vector(Vm *vm, const Value *values, size_t count, Value *result)
{
  double parts[4 * 4];
  size_t width = 0;
  const Node *item = vm_node(vm)->items;
  for (size_t i = 0; i < count; i++, item = item->next) {
    if (!(values[i].kind & KINDS_NUMERIC))
      return vm_fail_kind(vm, item, values[i], N_("a vector is made of numbers"),
                          N_("For other values, make a list with [ and ]"));
    width += value_parts(values[i], parts + width);
  }
  if (width > 4)
    return vm_fail(
        vm,
        _("a vector has at most 4 numbers, but this would have %zu. Leave some out, or make a list with [ and ]"),
        width);
  *result = value_from_parts(parts, width);
  return true;
}

bool
vm_check_counting(Vm *vm, const Value *counter, const Value *limit_and_step)
{
  static const char need[] = N_("FOR counts with numbers");
  static const char advice[] = N_("To go through a list or a map, write FOR EACH item IN list");
  const Node *loop = vm_node(vm);
  bool is_start = vm->call->at->variant;
  if (counter->kind != KINDS_NUMBER)
    return vm_fail_kind(vm, is_start ? loop->from : loop, *counter, need,
                        is_start ? advice : N_("Use another variable inside the loop"));
  if (limit_and_step[0].kind != KINDS_NUMBER)
    return vm_fail_kind(vm, loop->limit, limit_and_step[0], need, advice);
  if (limit_and_step[1].kind != KINDS_NUMBER)
    return vm_fail_kind(vm, loop->step, limit_and_step[1], need, advice);
  return vm_fail_at(
      vm, loop->step->span,
      _("this STEP is 0, so the loop would never reach its end. Give it another step"));
}

bool
vm_start_walk(Vm *vm, Value through, Value *walk)
{
  if (!(through.kind & (KINDS_LIST | KINDS_MAP)))
    return vm_fail_kind(
        vm, vm_node(vm)->value, through, N_("FOR EACH goes through a list or a map"),
        through.kind == KINDS_STRING ? N_("SPLIT(text, \"\") gives a list of its characters")
                                     : N_("To count, write FOR i = 1 TO 10"));
  List *list = through.kind == KINDS_LIST ? through.list : map_keys(vm, through.map);
  if (!list)
    return false;
  list->walks++;
  *walk = (Value){.walk = {list, 0, list->count}, .kind = KINDS_WALK};
  return true;
}

bool
vm_add_text(Vm *vm, Value value, Buffer *text)
{
  bool is_string = value.kind == KINDS_STRING;
  if (text->size + (is_string ? value.string->size : 0) > LIMIT_DATA_BYTES)
    return vm_has_room(vm, INFINITY);
  return value_print(value, is_string ? SIZE_MAX : text->size + LIMIT_VALUE_TEXT_BYTES, text) ||
         vm_fail(
             vm,
             _("as text, this list or map would be longer than the limit of %d MiB. Take a part of it"),
             LIMIT_VALUE_TEXT_BYTES >> 20);
}

bool
vm_print_value(Vm *vm, const Value *value, char after)
{
  Buffer *text = &vm->scratch;
  buffer_truncate(text, 0);
  bool fits = !value || vm_add_text(vm, *value, text);
  if (after)
    buffer_add_char(text, after);
  if (fits && vm->options.print)
    vm->options.print(vm->options.host, buffer_text(text), text->size);
  vm_charge(vm, 50 + text->size);
  if (text->capacity > UINT16_MAX)
    buffer_free(text);
  return fits;
}
