/* The built-ins that work on whole vectors. */
#include <math.h>
#include <string.h>

#include "lang/library/library.h"
#include "lang/maths.h"

static double
dot(const double *a, const double *b, size_t width)
{
  double sum = 0;
  for (size_t i = 0; i < width; i++)
    sum += a[i] * b[i];
  return sum;
}

static bool
call_length(NativeCall *call)
{
  double parts[4];
  size_t width = value_parts(call->arguments[0], parts);
  return native_give_number(call, sqrt(dot(parts, parts, width)));
}

static bool
call_distance(NativeCall *call)
{
  double parts[2][4];
  size_t width = spread_arguments(call, parts);
  for (size_t i = 0; i < width; i++)
    parts[0][i] -= parts[1][i];
  return width > 0 && native_give_number(call, sqrt(dot(parts[0], parts[0], width)));
}

static bool
call_dot(NativeCall *call)
{
  double parts[2][4];
  size_t width = spread_arguments(call, parts);
  return width > 0 && native_give_number(call, dot(parts[0], parts[1], width));
}

static bool
call_normalize(NativeCall *call)
{
  double parts[4];
  size_t width = value_parts(call->arguments[0], parts);
  double length = sqrt(dot(parts, parts, width));
  for (size_t i = 0; i < width; i++)
    parts[i] = length > 0 ? parts[i] / length : 0;
  return native_give(call, value_from_parts(parts, width));
}

static bool
call_color(NativeCall *call)
{
  double parts[4 * 4] = {0, 0, 0, 1};
  size_t width = 0, wanted = call->builtin->intrinsic == INTRINSIC_RGB ? 3 : 4;
  for (size_t i = 0; i < call->count; i++)
    width += value_parts(call->arguments[i], parts + width);
  if (width == 1 && wanted == 3)
    parts[1] = parts[2] = parts[0];
  else if (width != wanted)
    return native_fail(
        call,
        _("%s needs %zu numbers in all, but is given %zu. Write it as RGB(red, green, blue), or RGBA(c.rgb, alpha)"),
        call->builtin->name, wanted, width);
  return native_give(call, value_from_parts(parts, 4));
}

bool
call_on_vectors(NativeCall *call)
{
  double spread[MATHS_MOST_ARGUMENTS][4];
  MathsVector arguments[MATHS_MOST_ARGUMENTS] = {0};
  if (!spread_arguments(call, spread))
    return false;
  for (size_t i = 0; i < call->count; i++)
    arguments[i].width = value_parts(call->arguments[i], arguments[i].parts);
  MathsVector result = maths_apply_to_vectors(call->builtin->intrinsic, arguments);
  return native_give(call, value_from_parts(result.parts, result.width));
}

bool
call_on_joined(NativeCall *call)
{
  double parts[3 * 4];
  MathsVector arguments[MATHS_MOST_ARGUMENTS] = {0}, *joined = arguments;
  for (size_t i = 0; i < call->count; i++)
    joined->width += value_parts(call->arguments[i], parts + joined->width);
  if (joined->width > 3 || (joined->width < 3 && call->builtin->intrinsic == INTRINSIC_HSV))
    return native_fail(call,
                       call->builtin->intrinsic == INTRINSIC_HSV
                           ? _("%s needs 3 numbers in all, but is given %zu")
                           : _("%s takes at most 3 numbers in all, but is given %zu"),
                       call->builtin->name, joined->width);
  memcpy(joined->parts, parts, joined->width * sizeof *parts);
  MathsVector result = maths_apply_to_vectors(call->builtin->intrinsic, arguments);
  return native_give(call, value_from_parts(result.parts, result.width));
}

#define ON_VECTORS(which, function) \
  .form = BUILTIN_FUNCTION, .flags = EVERYWHERE, .intrinsic = INTRINSIC_##which, .call = function
#define LATER_PART(name)                  \
  {                                       \
    name, KINDS_NUMERIC, .optional = true \
  }

static const Builtin builtins[] = {
    {"LENGTH", ON_VECTORS(LENGTH, call_length), .arguments = {{"vector", KINDS_NUMERIC}},
     .result = KINDS_NUMBER,
     .help = N_("How long a vector is. For the size of a string or a list, use LEN."),
     .example = "PRINT LENGTH((3, 4))   ' expect: 5\n"},
    {"DISTANCE", ON_VECTORS(DISTANCE, call_distance),
     .arguments = {{"a", KINDS_NUMERIC}, {"b", KINDS_NUMERIC}}, .result = KINDS_NUMBER,
     .help = N_("How far apart two points are."),
     .example = "PRINT DISTANCE((10, 10), (16, 18))   ' expect: 10\n"},
    {"DOT", ON_VECTORS(DOT, call_dot), .arguments = {{"a", KINDS_NUMERIC}, {"b", KINDS_NUMERIC}},
     .result = KINDS_NUMBER,
     .help = N_(
         "Multiplies two vectors part by part and adds up the results. It is above 0 when they point the same way."),
     .example = "PRINT DOT((1, 2), (3, 4))   ' expect: 11\n"},
    {"NORMALIZE", ON_VECTORS(NORMALIZE, call_normalize), .arguments = {{"vector", KINDS_NUMERIC}},
     .result = KINDS_NUMERIC,
     .help = N_("A vector of length 1 that points the same way. A vector of zeros stays as it is."),
     .example = "PRINT NORMALIZE((3, 4))   ' expect: (0.6, 0.8)\n"},
    {"CROSS", ON_VECTORS(CROSS, call_on_vectors),
     .arguments = {{"a", KINDS_TRIPLE}, {"b", KINDS_TRIPLE}}, .result = KINDS_TRIPLE,
     .help = N_("The vector that stands at right angles to two others, in three dimensions."),
     .example = "PRINT CROSS((1, 0, 0), (0, 1, 0))   ' expect: (0, 0, 1)\n"},
    {"REFLECT", ON_VECTORS(REFLECT, call_on_vectors),
     .arguments = {{"direction", KINDS_NUMERIC}, {"normal", KINDS_NUMERIC}},
     .result = KINDS_NUMERIC,
     .help = N_(
         "A direction after it bounces off a surface. The normal points away from the surface, and has a length of 1."),
     .example = "PRINT REFLECT((3, 2), (0, -1))   ' expect: (3, -2)\n"},
    {"REFRACT", ON_VECTORS(REFRACT, call_on_vectors),
     .arguments = {{"direction", KINDS_NUMERIC},
                   {"normal", KINDS_NUMERIC},
                   {"ratio", KINDS_NUMBER}},
     .result = KINDS_NUMERIC,
     .help = N_(
         "A direction after it is bent by a surface, or zero if it cannot enter. Both vectors have a length of 1. The ratio from air into water is 0.75."),
     .example = "PRINT REFRACT((0.8, 0.6), (0, -1), 0.75)   ' expect: (0.6, 0.8)\n"},
    {"ROTATE", ON_VECTORS(ROTATE, call_on_vectors),
     .arguments = {{"pair", KINDS_PAIR}, {"radians", KINDS_NUMBER, ROLE_RADIANS}},
     .result = KINDS_PAIR,
     .help = N_("Turns a pair about (0, 0), from +x toward +y, which is clockwise on the screen."),
     .example = "PRINT ROUND(ROTATE((10, 0), PI / 2))   ' expect: (0, 10)\n"},
    {"RGB", ON_VECTORS(RGB, call_color),
     .arguments = {{"red", KINDS_NUMERIC}, LATER_PART("green"), LATER_PART("blue")},
     .result = KINDS_QUAD,
     .help = N_(
         "An opaque color from its red, green and blue, each from 0 to 1. A vector counts as all of its parts, and one number alone is a grey."),
     .example = "PRINT RGB(1, 0.5, 0)   ' expect: (1, 0.5, 0, 1)\n"},
    {"RGBA", ON_VECTORS(RGBA, call_color),
     .arguments =
         {{"red", KINDS_NUMERIC}, LATER_PART("green"), LATER_PART("blue"), LATER_PART("alpha")},
     .result = KINDS_QUAD,
     .help = N_(
         "A color from its red, green, blue and alpha, each from 0 to 1. A vector counts as all of its parts."),
     .example = "c = #FF0000\nPRINT RGBA(c.rgb, 0.5)   ' expect: (1, 0, 0, 0.5)\n"},
    {"HSV", ON_VECTORS(HSV, call_on_joined),
     .arguments = {{"hue", KINDS_NUMBER | KINDS_PAIR | KINDS_TRIPLE},
                   LATER_PART("saturation"),
                   LATER_PART("value")},
     .result = KINDS_QUAD,
     .help = N_(
         "An opaque color from its hue, saturation and value, each from 0 to 1. The hue goes round the rainbow, and starts over at 1."),
     .example = "PRINT HSV(0.5, 1, 1)   ' expect: (0, 1, 1, 1)\n"},
    {"TOHSV", ON_VECTORS(TOHSV, call_on_vectors), .arguments = {{"color", KINDS_COLOR}},
     .result = KINDS_TRIPLE,
     .help = N_("The hue, saturation and value of a color, as .x, .y and .z. It undoes HSV."),
     .example = "PRINT TOHSV(#00FFFF)   ' expect: (0.5, 1, 1)\n"},
};

const Topic vectors_topic = {N_("Vectors and colors"), builtins, COUNT_OF(builtins)};
