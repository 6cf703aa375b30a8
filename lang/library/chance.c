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

/* Programs rely on what a seed gives, so how these use the numbers must never change. */
static size_t
random_index(Vm *vm, size_t count)
{
  return (size_t)(vm_random(vm) * (double)count);
}

static bool
call_pick(NativeCall *call)
{
  const List *list = call->arguments[0].list;
  if (list->count == 0)
    return native_fail_argument(
        call, 0,
        _("PICK has nothing to choose from, because this list is empty. Test its LEN first"));
  return native_give(call, list->items[random_index(call->vm, list->count)]);
}

static bool
call_shuffle(NativeCall *call)
{
  List *list = call->arguments[0].list;
  if (!list_will_change(call->vm, list))
    return false;
  for (size_t left = list->count; left > 1; left--)
    list_exchange(list, left - 1, random_index(call->vm, left));
  native_charge(call, list->count);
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
    {"PICK", CHANGING_FUNCTION, .arguments = {{"list", KINDS_LIST}}, .result = KINDS_ANY,
     .call = call_pick, .help = N_("One of a list’s items, at random. It stays in the list."),
     .example = "loot = [\"gold\", \"rope\"]\nPRINT HAS(loot, PICK(loot))   ' expect: 1\n"},
    {"SHUFFLE", CHANGING_FUNCTION, .arguments = {{"list", KINDS_LIST}}, .call = call_shuffle,
     .help = N_("Puts a list’s items in a random order."),
     .example =
         "cards = [1, 2, 3]\nSHUFFLE(cards)\nPRINT cards[0] + cards[1] + cards[2]   ' expect: 6\n"},
};

const Topic chance_topic = {N_("Chance"), builtins, COUNT_OF(builtins)};
