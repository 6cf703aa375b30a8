/* The built-ins that choose between values, blend them, and make natural patterns. */
#include "lang/library/library.h"
#include "lang/maths.h"

/* Gives the width of the list's items, or 0 after reporting that they differ. */
static size_t
check_items(NativeCall *call, size_t argument)
{
  const List *list = call->arguments[argument].list;
  double parts[4];
  size_t width = list_count(list) ? value_parts(list_get(list, 0), parts) : 0;
  for (size_t i = 1; i < list_count(list) && width; i++)
    width = value_parts(list_get(list, i), parts) == width ? width : 0;
  if (argument == 1 && !width)
    return native_fail_argument(
        call, 1, _("RAMP needs a list of numbers, or of vectors or colors of one size"));
  if (argument == 2 && width != 1)
    return native_fail_argument(call, 2,
                                _("the places of a RAMP are single numbers, as in [0, 0.2, 1]"));
  return width;
}

static bool
call_ramp(NativeCall *call)
{
  const List *values = call->arguments[1].list;
  const List *places = call->count > 2 ? call->arguments[2].list : NULL;
  size_t width = check_items(call, 1), count = list_count(values);
  if (!width || (places && !check_items(call, 2)))
    return false;
  if (places && list_count(places) != count)
    return native_fail_argument(
        call, 2, _("RAMP needs one place for each value, but has %zu values and %zu places"), count,
        list_count(places));
  native_charge(call, count);

  double result[4], next[4], t = call->arguments[0].number;
  value_parts(list_get(values, 0), result);
  for (size_t i = 1; i < count; i++) {
    double share = places
                       ? maths_share(list_get(places, i - 1).number, list_get(places, i).number, t)
                       : maths_share((double)i - 1, (double)i, t * ((double)count - 1));
    value_parts(list_get(values, i), next);
    for (size_t part = 0; part < width; part++)
      result[part] = result[part] * (1 - share) + next[part] * share;
  }
  return native_give(call, value_from_parts(result, width));
}

#define PATTERN(which) .form = BUILTIN_FUNCTION, .flags = EVERYWHERE, .intrinsic = INTRINSIC_##which
#define PLACE "place", KINDS_NUMBER | KINDS_PAIR | KINDS_TRIPLE
#define PLACE_IN_PARTS                                  \
  .arguments = {{PLACE},                                \
                {"y", KINDS_NUMBER, .optional = true},  \
                {"z", KINDS_NUMBER, .optional = true}}, \
  .result = KINDS_NUMBER, .call = call_on_joined

static const Builtin builtins[] = {
    {"IIF", PATTERN(IIF),
     .arguments = {{"condition", KINDS_ANY}, {"then", KINDS_ANY}, {"otherwise", KINDS_ANY}},
     .result = KINDS_ANY,
     .help = N_(
         "The first value if the condition is true, and otherwise the second. Only that one is worked out."),
     .example = "lives = 1\nPRINT IIF(lives = 1, \"life\", \"lives\")   ' expect: life\n"},
    {"REMAP", PATTERN(REMAP), .call = call_on_vectors,
     .arguments = {{"x", KINDS_NUMERIC},
                   {"from", KINDS_NUMERIC},
                   {"to", KINDS_NUMERIC},
                   {"new_from", KINDS_NUMERIC},
                   {"new_to", KINDS_NUMERIC}},
     .result = KINDS_NUMERIC,
     .help = N_(
         "Carries a value from one range over to the same place in another. Beyond the first range, it goes beyond the second."),
     .example = "PRINT REMAP(15, 10, 20, 0, 100)   ' expect: 50\n"},
    {"RAMP", PATTERN(RAMP), .call = call_ramp,
     .arguments = {{"t", KINDS_NUMBER},
                   {"values", KINDS_LIST},
                   {"places", KINDS_LIST, .optional = true}},
     .result = KINDS_NUMERIC,
     .help = N_(
         "A gradient through numbers or colors, read at t. They lie evenly from 0 to 1, or at the rising places that are given. Past either end it stays at that end."),
     .example = "PRINT RAMP(0.25, [#000000, #FF0000, #FFFF00])   ' expect: (0.5, 0, 0, 1)\n"},
    {"NOISE", PATTERN(NOISE), PLACE_IN_PARTS,
     .help = N_(
         "Smooth hills and valleys between 0 and 1, about one to each whole number. The place has one, two or three numbers."),
     .example =
         "FOR x = 0 TO 3\n    PRINT ROUND(NOISE(x / 4) * 9);   ' expect: 0148\nNEXT\nPRINT\n"},
    {"FRACTAL", PATTERN(FRACTAL), .call = call_on_vectors,
     .arguments = {{PLACE}, {"octaves", KINDS_NUMBER}}, .result = KINDS_NUMBER,
     .help = N_(
         "Layers of NOISE between 0 and 1, each twice as fine and half as strong as the last: clouds, smoke or mountains. It takes 1 to 12 octaves."),
     .example = "PRINT FRACTAL((3.5, 2), 1) = NOISE(3.5, 2)   ' expect: 1\n"},
    {"CELLS", PATTERN(CELLS), PLACE_IN_PARTS,
     .help = N_(
         "The distance, up to 1, to the nearest of points that are scattered one to each whole square. It makes Voronoi cells: stones, scales or light on water."),
     .example = "PRINT CELLS(3.5, 2) <= 1   ' expect: 1\n"},
};

const Topic patterns_topic = {N_("Blends and patterns"), builtins, COUNT_OF(builtins)};
