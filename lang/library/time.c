#include <math.h>

#include "lang/library/library.h"

enum {
  TIMERS_BEFORE_TIDYING = 4096,
  FRAMES_A_TIMER_IS_KEPT = 10 * 60 * VM_FRAMES_A_SECOND, /* after it has run out */
};

static bool
call_wait(NativeCall *call)
{
  return native_wait(call, native_number_or(call, 0, 1));
}

static bool
call_frame(NativeCall *call)
{
  return native_give_number(call, (double)call->vm->frame);
}

static bool
call_time(NativeCall *call)
{
  return native_give_number(call, (double)call->vm->frame / VM_FRAMES_A_SECOND);
}

/* A game that gives each bullet an id would otherwise keep all their timers for ever. */
static void
forget_timers_before(Map *timers, double frame)
{
  if (timers->count < TIMERS_BEFORE_TIDYING || timers->count & (timers->count - 1))
    return;
  for (Entry *entry = timers->entries; entry < timers->entries + timers->used; entry++)
    if (entry->key && entry->item.number < frame)
      map_remove(timers, entry);
}

/* The cooldowns map each place to the frame when it was last true. For a place that is given ids,
 * the negative of its identity leads to a map of those. */
static bool
call_cooldown(NativeCall *call)
{
  Vm *vm = call->vm;
  Map *timers = vm->cooldowns;
  Value key = value_number(vm->call->at->site->identity);
  if (call->count > 1) {
    key.number = -key.number;
    Value by_id = map_get(timers, key);
    if (by_id.kind == KINDS_NOTHING && !map_set(vm, timers, key, by_id = value_map(vm)))
      return false;
    timers = by_id.map;
    key = call->arguments[1];
    if (!(key.kind & KINDS_OBJECT) && (key.kind != KINDS_NUMBER || isnan(key.number)))
      key = value_of(&string_join(vm, &key, 1)->object);
  }

  double now = (double)vm->frame, frames = call->arguments[0].number;
  const Entry *last = map_find(timers, key);
  if (last && !(now - last->item.number >= frames))
    return native_give_number(call, 0);
  if (!last && call->count > 1)
    forget_timers_before(timers, now - frames - FRAMES_A_TIMER_IS_KEPT);
  return map_set(vm, timers, key, value_number(now)) && native_give_number(call, 1);
}

#define CLOCK \
  .form = BUILTIN_VALUE, .flags = BUILTIN_IN_PROGRAM | BUILTIN_READS_FRAME | BUILTIN_PURE

static const Builtin builtins[] = {
    {"WAIT", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM | BUILTIN_WAITS,
     .arguments = {{"frames", KINDS_NUMBER, .optional = true}}, .call = call_wait,
     .help = N_(
         "Shows the picture, and goes on in the next frame or that many frames later. There are 60 frames in a second."),
     .example = "WAIT 30\nPRINT TIME   ' expect: 0.5\n"},
    {"FRAME", CLOCK, .result = KINDS_NUMBER, .intrinsic = INTRINSIC_FRAME, .call = call_frame,
     .help = N_("The number of this frame, counting from 0."),
     .example = "WAIT\nWAIT\nPRINT FRAME   ' expect: 2\n"},
    {"TIME", CLOCK, .result = KINDS_NUMBER, .intrinsic = INTRINSIC_TIME, .call = call_time,
     .help = N_("Seconds since the game began, which is FRAME / 60."),
     .example = "DO\nLOOP UNTIL TIME >= 1\nPRINT FRAME   ' expect: 60\n"},
    {"COOLDOWN", .form = BUILTIN_FUNCTION, .flags = BUILTIN_IN_PROGRAM | BUILTIN_READS_FRAME,
     .arguments = {{"frames", KINDS_NUMBER}, {"id", KINDS_ANY, .optional = true}},
     .result = KINDS_NUMBER, .intrinsic = INTRINSIC_COOLDOWN, .call = call_cooldown,
     .help = N_(
         "True the first time, and then whenever that many frames have gone by since it was last true. Each place in the program has its own timer, or one for each id."),
     .example =
         "DO\n    IF COOLDOWN(20) THEN shots += 1\nLOOP UNTIL FRAME = 59\nPRINT shots   ' expect: 3\n"},
};

const Topic time_topic = {N_("Time"), builtins, COUNT_OF(builtins)};
