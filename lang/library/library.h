/* The topics of the language's own built-ins. */
#pragma once

#include "lang/vm/machine.h"

extern const Topic basics_topic, numbers_topic, vectors_topic, patterns_topic, chance_topic,
    strings_topic, collections_topic, time_topic;

#define PURE_FUNCTION .form = BUILTIN_FUNCTION, .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE
#define CHANGING_FUNCTION .form = BUILTIN_FUNCTION, .flags = BUILTIN_IN_PROGRAM

/* For those that shaders have too. */
#define EVERYWHERE (BUILTIN_IN_PROGRAM | BUILTIN_IN_SHADER | BUILTIN_PURE)

/* For `return give_object(call, …)`, where NULL means that an error has been reported. */
static inline bool
give_object(NativeCall *call, void *object)
{
  return object && native_give(call, value_of(object));
}

/* Puts each argument's parts in a row of `parts`, with a number repeated. Gives the width that
 * they have in common, or 0 after reporting that they have none. */
size_t spread_arguments(NativeCall *call, double parts[][4]);

/* For the built-ins of maths_apply_to_vectors: with the arguments as they are, or joined. */
Native call_on_vectors, call_on_joined;
