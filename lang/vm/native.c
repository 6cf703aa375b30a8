/* Calling built-ins, and what they may ask of the VM. */
#include <math.h>
#include <stdio.h>

#include "base/suggest.h"
#include "base/utf8.h"
#include "lang/vm/machine.h"

enum { LISTED_CHOICES = 12 };

static const Node *
nth(const Node *first, size_t index, const Node *otherwise)
{
  for (; first && index > 0; index--)
    first = first->next;
  return first ? first : otherwise;
}

/* The running node is a call, or the SPRITE(n).x that is being read or set. */
static const Node *
argument_node(const Vm *vm, size_t index)
{
  const Node *node = vm_node(vm);
  const Node *call = node->kind == NODE_FIELD ? node->target : node;
  return call->kind == NODE_CALL ? nth(call->items, index, node) : node;
}

static const Node *
property_node(const Vm *vm, size_t index)
{
  const Node *node = vm_node(vm);
  const Node *property = node->kind == NODE_CALL ? nth(node->properties, index, NULL) : NULL;
  if (property)
    return property->value;
  const Node *statement = vm_statement(vm);
  return statement && statement->kind == NODE_ASSIGN && statement->target == node ? statement->value
                                                                                  : node;
}

#define FAIL_AT(call, node, format)                         \
  va_list arguments;                                        \
  va_start(arguments, format);                              \
  vm_vfail_at((call)->vm, (node)->span, format, arguments); \
  va_end(arguments);                                        \
  return false

bool
native_fail(NativeCall *call, const char *format, ...)
{
  FAIL_AT(call, vm_node(call->vm), format);
}

bool
native_fail_argument(NativeCall *call, size_t index, const char *format, ...)
{
  FAIL_AT(call, argument_node(call->vm, index), format);
}

bool
native_fail_property(NativeCall *call, size_t index, const char *format, ...)
{
  FAIL_AT(call, property_node(call->vm, index), format);
}

Span
native_span(const NativeCall *call)
{
  return vm_node(call->vm)->span;
}

bool
native_index(NativeCall *call, size_t argument, const List *list, size_t spare, size_t *index)
{
  Value value = call->arguments[argument];
  if (!vm_check_index(call->vm, argument_node(call->vm, 0), argument_node(call->vm, argument),
                      list->count, spare, value))
    return false;
  *index = (size_t)value.number;
  return true;
}

bool
native_key(NativeCall *call, size_t argument)
{
  return vm_check_key(call->vm, argument_node(call->vm, argument), call->arguments[argument]);
}

/* Marks the argument or property that the string was given as. */
static const Node *
node_giving(const NativeCall *call, const String *string)
{
  for (size_t i = 0; i < call->property_count; i++)
    if (call->property_values[i].kind == KINDS_STRING && call->property_values[i].string == string)
      return property_node(call->vm, i);
  for (size_t i = 0; i < call->count; i++)
    if (call->arguments[i].kind == KINDS_STRING && call->arguments[i].string == string)
      return argument_node(call->vm, i);
  return vm_node(call->vm);
}

bool
native_choice(NativeCall *call, const Argument *described, Value string, size_t *index)
{
  const char *text = string_text(call->vm, string.string);
  for (*index = 0; described->choices[*index]; ++*index)
    if (ascii_equal_ignoring_case(described->choices[*index], text))
      return true;

  Suggestion near = suggestion_for(text);
  Buffer listed = {0}, given = {0};
  for (size_t i = 0; described->choices[i]; i++) {
    suggestion_consider(&near, described->choices[i]);
    if (i < LISTED_CHOICES)
      buffer_format(&listed, "%s\"%s\"", i > 0 ? ", " : "", described->choices[i]);
    else if (i == LISTED_CHOICES)
      buffer_add_text(&listed, ", …");
  }
  value_summarize(string, 60, &given);
  vm_fail_at(call->vm, node_giving(call, string.string)->span,
             near.best ? _("“%s” cannot be %s. Did you mean \"%s\"?")
                       : _("“%s” cannot be %s. Write one of %s"),
             described->name, given.data, near.best ? near.best : buffer_text(&listed));
  buffer_free(&listed);
  buffer_free(&given);
  return false;
}

bool
native_wait(NativeCall *call, double frames)
{
  if (call->vm->is_instant)
    return native_fail(
        call,
        _("%s lets frames go by, which cannot be done from here. Put it in the program’s own code"),
        call->builtin->name);
  if (frames >= 1) {
    call->vm->frames_to_wait = floor(frames) - 1;
    call->vm->status = VM_FRAME_ENDED;
  }
  return true;
}

bool
native_retry(NativeCall *call)
{
  return call->vm->is_retry = native_wait(call, 1);
}

void
native_charge(NativeCall *call, size_t effort)
{
  vm_charge(call->vm, effort);
}

void
native_yield(NativeCall *call)
{
  if (!call->vm->is_instant)
    vm_charge(call->vm, SIZE_MAX);
}

static bool
refuse_value(Vm *vm, const NativeSite *site, size_t index, Value value)
{
  bool is_property = index >= site->count;
  const Argument *described = is_property ? &site->properties[index - site->count]->value
                                          : builtin_argument(site->builtin, index);
  Buffer kinds = {0}, need = {0}, advice = {0};
  const char *how = argument_advice(described, value.kind);
  argument_describe(described, &kinds);
  if (is_property) {
    buffer_format(&need, _("“%s” needs %s"), described->name, kinds.data);
    if (!how)
      buffer_format(&advice, _("Give it %s"), kinds.data);
  } else {
    buffer_format(&need, _("%s needs %s for “%s”"), site->builtin->name, kinds.data,
                  described->name);
    buffer_add_text(&advice, _("It is written as "));
    builtin_signature(site->builtin, &advice);
  }
  if (how)
    buffer_format(&advice, "%s%s", advice.size ? ". " : "", how);
  vm_fail_kind(vm, is_property ? property_node(vm, index - site->count) : argument_node(vm, index),
               value, need.data, advice.data);
  buffer_free(&kinds);
  buffer_free(&need);
  buffer_free(&advice);
  return false;
}

bool
vm_call_native(Vm *vm, const NativeSite *site, const Value *values, Value *result)
{
  for (size_t i = 0; i < site->count + site->property_count; i++)
    if (UNLIKELY(!(values[i].kind & site->kinds[i])))
      return refuse_value(vm, site, i, values[i]);

  NativeCall call = {.vm = vm,
                     .host = vm->options.host,
                     .builtin = site->builtin,
                     .arguments = values,
                     .count = site->count,
                     .properties = site->properties,
                     .property_values = values + site->count,
                     .property_count = site->property_count,
                     .asked = site->asked,
                     .is_retry = vm->is_retry,
                     .result = value_nothing()};
  vm->is_retry = false;
  if (!site->builtin->call(&call) || vm->status == VM_FAILED)
    return vm_fail(vm, _("%s has failed"), site->builtin->name);
  if (!vm->is_retry) {
    result->pair[0] = call.result.pair[0];
    result->pair[1] = call.result.pair[1];
    result->kind = call.result.kind;
  }
  return true;
}

bool
vm_call_intrinsic(Vm *vm, const Instruction *instruction, Value *registers)
{
  const Node *node = vm_node(vm);
  const Register operands[] = {instruction->b, instruction->c, instruction->d};
  Value values[COUNT_OF(operands)] = {0};
  uint16_t kinds[COUNT_OF(operands)] = {0};
  NativeSite site = {.builtin = node->symbol->builtin, .kinds = kinds};
  for (const Node *item = node->items; item && site.count < COUNT_OF(operands);
       item = item->next, site.count++) {
    values[site.count] = registers[operands[site.count] / REGISTER_SIZE];
    kinds[site.count] = (uint16_t)builtin_argument(site.builtin, site.count)->kinds;
  }
  return vm_call_native(vm, &site, values, &registers[instruction->a / REGISTER_SIZE]);
}
