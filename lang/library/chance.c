#include <math.h>

#include "lang/library/library.h"

static bool
call_rnd(NativeCall *call)
{
  double from = call->count == 2 ? call->arguments[0].number : 0;
  double to = call->count > 0 ? call->arguments[call->count - 1].number : 1;
  double number = from + (to - from) * vm_random(call->vm);
  /* Rounding can reach the end that is left out. */
  return native_give_number(call, number == to ? nextafter(to, from) : number);
}

static bool
call_randomize(NativeCall *call)
{
  vm_seed(call->vm, call->arguments[0].number);
  return true;
}

static const Builtin builtins[] = {
    {"RND", CHANGING_FUNCTION,
     .arguments = {{"a", KINDS_NUMBER, .optional = true}, {"b", KINDS_NUMBER, .optional = true}},
     .result = KINDS_NUMBER, .intrinsic = INTRINSIC_RND, .call = call_rnd,
     .help = N_(
         "A random number: from 0 up to 1, from 0 up to a, or from a up to b. It is never the upper end, and is not rounded."),
     .example = "die = FLOOR(RND(1, 7))\nPRINT die >= 1 AND die <= 6   ' expect: 1\n"},
    {"RANDOMIZE", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"seed", KINDS_NUMBER}}, .call = call_randomize,
     .help = N_(
         "Starts the random numbers over. One seed always gives the same numbers, on every computer."),
     .example = "RANDOMIZE 7\nfirst = RND()\nRANDOMIZE 7\nPRINT RND() = first   ' expect: 1\n"},
};

const Topic chance_topic = {N_("Chance"), builtins, COUNT_OF(builtins)};
