/* What a built-in is given when a program calls it. By then the number of its arguments, and the
 * kind of each argument and property, have been checked against its row in the table. */
#pragma once

#include "lang/vm/vm.h"

struct NativeCall {
  Vm *vm;
  void *host; /* as given in VmOptions */
  const Builtin *builtin;

  const Value *arguments;
  size_t count; /* optional arguments that were left out are not counted */

  /* Those after !!, as written: properties[i] was given property_values[i]. */
  const Property *const *properties;
  const Value *property_values;
  size_t property_count;

  const Property *asked; /* for a BUILTIN_OBJECT: the property after the dot */
  bool is_retry;         /* this call asked for native_retry in the frame before */

  Value result; /* NOTHING unless it is set */
};

/* Reports a run-time error, worded as lang/diagnostic.h says. These give false, for
 * `return native_fail(...)`. They mark the whole call, one argument, or one property. */
PRINTF_LIKE(2, 3) bool native_fail(NativeCall *call, const char *format, ...);
PRINTF_LIKE(3, 4)
bool native_fail_argument(NativeCall *call, size_t index, const char *format, ...);
PRINTF_LIKE(3, 4)
bool native_fail_property(NativeCall *call, size_t index, const char *format, ...);

/* Where the call stands in vm_program. */
Span native_span(const NativeCall *call);

/* Gives false unless the call is part of such a statement. */
bool native_assignment(const NativeCall *call, VmAssignment *assignment);

/* A string argument, with a zero byte after it. */
static inline const char *
native_text(NativeCall *call, size_t index)
{
  return string_text(call->vm, call->arguments[index].string);
}

/* A number argument that may have been left out. */
static inline double
native_number_or(const NativeCall *call, size_t index, double otherwise)
{
  return index < call->count ? call->arguments[index].number : otherwise;
}

/* Finds a string among `described->choices`, in any letter case. If it is not there, reports an
 * error that suggests the nearest. */
bool native_choice(NativeCall *call, const Argument *described, Value string, size_t *index);

/* These set the result and give true, for `return native_give(...)`. */
static inline bool
native_give(NativeCall *call, Value result)
{
  call->result = result;
  return true;
}

static inline bool
native_give_number(NativeCall *call, double number)
{
  return native_give(call, value_number(number));
}

/* For statements that are flagged BUILTIN_WAITS. Both end the frame once the built-in returns, and
 * give false, having reported why, where a program cannot wait. */

/* The program goes on after the call, `frames` frames later. */
bool native_wait(NativeCall *call, double frames);

/* The same call is made again in the next frame, with `is_retry` set. */
bool native_retry(NativeCall *call);

/* Says that this call was slow, in units of about 10 ns, so that vm_run comes back sooner. It
 * changes nothing that the program can see. */
void native_charge(NativeCall *call, size_t effort);

/* Makes vm_run come back as soon as it can. The program cannot see that either. */
void native_yield(NativeCall *call);
