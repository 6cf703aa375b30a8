/* Which input a program uses. Most of that is known from its text; names that it works out are
 * added as it runs. No program can see any of this. */
#pragma once

#include "engine/input/buttons.h"

enum { LIMIT_USED_INPUTS = 256 }; /* later ones are not noted */

typedef enum { USED_KEY, USED_BUTTON, USED_AXIS } UsedKind;

typedef struct {
  UsedKind kind;
  uint32_t code; /* a key's Control, or a PadAxis */
  char *name;    /* a button's */

  /* One player can do without it: it only ever stands after another in an OR, or is asked of a
   * second player. */
  bool is_spare;
} UsedInput;

typedef struct {
  ARRAY(UsedInput) inputs; /* in the order of the text */
  bool has_unknown_names;
  bool uses_pointer, uses_wheel, uses_typed, uses_typeinto;
  uint64_t typing_until; /* the frame after the last that TYPEINTO was in */
} Usage;

extern const GamePart usage_part;

static inline Usage *
usage_of(const Engine *engine)
{
  return engine_part(engine, PART_USAGE);
}

/* For a built-in that has been called with this. The name is copied. */
void usage_note(Engine *engine, UsedInput input);
