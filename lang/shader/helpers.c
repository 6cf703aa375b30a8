#include "lang/shader/helpers.h"

typedef struct {
  const char *name;
  int arity;             /* if it works part by part, so that its vector forms can be made */
  const char *bodies[4]; /* by width; each ends by returning the result for a, b and c */
  Helper needs;          /* its form for numbers */
} Description;

#define NORMALIZE "float size = length(a); return size > 0.0 ? a / size : a * 0.0;"
#define FADE "t = a - cell; t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);\n  "
#define NOISE_SQUARE(near, far)                                                           \
  "mix(mix(sheen_rnd(cell.x, " near "), sheen_rnd(cell.x + 1.0, " near "), t.x),\n      " \
  "mix(sheen_rnd(cell.x, " far "), sheen_rnd(cell.x + 1.0, " far "), t.x), t.y)"

/* A GPU may divide by multiplying with a rounded inverse, so a whole quotient is checked by its
 * remainder; and its pow() goes through logarithms, so powers of whole numbers are rounded. */
static const Description descriptions[HELPER_COUNT] = {
    [HELPER_DIVIDE] = {"sheen_divide", 2, {"return mix(a / b, 0.0, b == 0.0);"}},
    [HELPER_FLOOR_DIVIDE] =
        {"sheen_floor_divide",
         2,
         {"float whole = floor(a / b), rest = (a - whole * b) * sign(b);\n  "
          "return mix(whole + float(rest >= abs(b)) - float(rest < 0.0), 0.0, b == 0.0);"}},
    [HELPER_MOD] = {"sheen_mod",
                    2,
                    {"return mix(a - sheen_floor_divide(a, b) * b, 0.0, b == 0.0);"},
                    HELPER_FLOOR_DIVIDE},
    [HELPER_POWER] =
        {"sheen_power",
         2,
         {"float size = pow(abs(a), b), odd = 2.0 * fract(0.5 * b);\n  "
          "size = mix(size, round(size), fract(a) + fract(b) == 0.0 && b > 0.0);\n  "
          "size = mix(size, size * (float(odd == 0.0) - float(odd == 1.0)), a < 0.0);\n  "
          "size = mix(mix(size, 0.0, a == 0.0), 1.0, b == 0.0);\n  "
          "return mix(mix(size, a, b == 1.0), a * a, b == 2.0);"}},
    [HELPER_ROUND] = {"sheen_round", 1, {"return trunc(a + sign(a) * 0.49999997);"}},
    [HELPER_SQRT] = {"sheen_sqrt", 1, {"return sqrt(max(a, 0.0));"}},
    [HELPER_LOG] = {"sheen_log", 1, {"return mix(0.0, log(a), a > 0.0);"}},
    [HELPER_ASIN] = {"sheen_asin",
                     1,
                     {"return mix(0.0, atan(a, sqrt(max(1.0 - a * a, 0.0))), abs(a) <= 1.0);"}},
    [HELPER_ACOS] = {"sheen_acos",
                     1,
                     {"return mix(0.0, atan(sqrt(max(1.0 - a * a, 0.0)), a), abs(a) <= 1.0);"}},
    [HELPER_ATAN2] = {"sheen_atan2",
                      2,
                      {"return mix(atan(a, b), b < 0.0 ? 3.14159265 : 0.0, a == 0.0);"}},
    [HELPER_CLAMP] = {"sheen_clamp", 3, {"return min(max(a, b), c);"}},
    [HELPER_SMOOTHSTEP] = {"sheen_smoothstep",
                           3,
                           {"float t = clamp((c - a) / (b - a), 0.0, 1.0);\n  "
                            "return mix(t * t * (3.0 - 2.0 * t), step(a, c), a == b);"}},
    [HELPER_BITS] =
        {NULL,
         0,
         {"int sheen_bits(float a) {\n  return abs(a) < 2147483648.0 ? int(floor(a)) : 0;\n}\n"}},
    [HELPER_BITAND] = {"sheen_bitand",
                       2,
                       {"return float(sheen_bits(a) & sheen_bits(b));"},
                       HELPER_BITS},
    [HELPER_BITOR] = {"sheen_bitor",
                      2,
                      {"return float(sheen_bits(a) | sheen_bits(b));"},
                      HELPER_BITS},
    [HELPER_BITXOR] = {"sheen_bitxor",
                       2,
                       {"return float(sheen_bits(a) ^ sheen_bits(b));"},
                       HELPER_BITS},
    [HELPER_NORMALIZE] = {"sheen_normalize",
                          1,
                          {"return sign(a);", NORMALIZE, NORMALIZE, NORMALIZE}},
    [HELPER_HASH] =
        {NULL,
         0,
         {"uint sheen_hash(float a, uint seed) {\n"
          "  uint state = (floatBitsToUint(a) * uint(a != 0.0) + seed) * 747796405u + 2891336453u;\n"
          "  uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;\n"
          "  return (word >> 22u) ^ word;\n"
          "}\n"
          "float sheen_rnd(float a, uint seed) {\n"
          "  return float(int(sheen_hash(a, seed) >> 8u)) / 16777216.0;\n"
          "}\n"}},
    [HELPER_RND] = {"sheen_rnd",
                    0,
                    {"return sheen_rnd(a, 0u);", "return sheen_rnd(a.x, sheen_hash(a.y, 0u));"},
                    HELPER_HASH},
    [HELPER_NOISE] =
        {"sheen_noise",
         0,
         {"float cell = floor(a), " FADE
          "return mix(sheen_rnd(cell, 0u), sheen_rnd(cell + 1.0, 0u), t);",
          "vec2 cell = floor(a), " FADE
          "uint top = sheen_hash(cell.y, 0u), low = sheen_hash(cell.y + 1.0, 0u);\n  "
          "return " NOISE_SQUARE("top", "low") ";",
          "vec3 cell = floor(a), " FADE
          "uint near = sheen_hash(cell.z, 0u), far = sheen_hash(cell.z + 1.0, 0u);\n  "
          "uvec2 top = uvec2(sheen_hash(cell.y, near), sheen_hash(cell.y, far));\n  "
          "uvec2 low = uvec2(sheen_hash(cell.y + 1.0, near), sheen_hash(cell.y + 1.0, far));\n  "
          "return mix(" NOISE_SQUARE("top.x", "low.x") ",\n    " NOISE_SQUARE("top.y",
                                                                              "low.y") ", t.z);"},
         HELPER_HASH},
    [HELPER_SHOW] = {"sheen_show",
                     1,
                     {"sheen_shown = vec4(a, a, a, 1.0); return a;",
                      "sheen_shown = vec4(a, 0.0, 1.0); return a;",
                      "sheen_shown = vec4(a, 1.0); return a;", "sheen_shown = a; return a;"}},
};

const char *
glsl_type(uint32_t width)
{
  static const char *const types[] = {"void", "float", "vec2", "vec3", "vec4"};
  return types[width];
}

const char *
helpers_use(Helpers *helpers, Helper helper, uint32_t width)
{
  const Description *description = &descriptions[helper];
  helpers->widths[helper] |= (uint8_t)(1U << width);
  if (!description->bodies[width - 1])
    helpers_use(helpers, helper, 1);
  if (description->needs)
    helpers_use(helpers, description->needs, 1);
  return description->name;
}

static void
write_part_by_part(const Description *description, uint32_t width, Buffer *out)
{
  buffer_format(out, "return %s(", glsl_type(width));
  for (uint32_t part = 0; part < width; part++) {
    buffer_format(out, "%s%s(", part ? ", " : "", description->name);
    for (int i = 0; i < description->arity; i++)
      buffer_format(out, "%s%c.%c", i ? ", " : "", 'a' + i, "xyzw"[part]);
    buffer_add_char(out, ')');
  }
  buffer_add_text(out, ");");
}

static void
write_helper(const Description *description, uint32_t width, Buffer *out)
{
  const char *body = description->bodies[width - 1], *type = glsl_type(width);
  if (!description->name) {
    buffer_add_text(out, body);
    return;
  }
  buffer_format(out, "%s %s(%s a", description->arity ? type : "float", description->name, type);
  for (int i = 1; i < description->arity; i++)
    buffer_format(out, ", %s %c", type, 'a' + i);
  buffer_add_text(out, ") {\n  ");
  if (body)
    buffer_add_text(out, body);
  else
    write_part_by_part(description, width, out);
  buffer_add_text(out, "\n}\n");
}

void
helpers_write(const Helpers *helpers, Buffer *out)
{
  for (size_t helper = 0; helper < HELPER_COUNT; helper++)
    for (uint32_t width = 1; width <= 4; width++)
      if (helpers->widths[helper] & 1U << width)
        write_helper(&descriptions[helper], width, out);
}
