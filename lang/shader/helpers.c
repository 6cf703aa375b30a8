#include "lang/shader/helpers.h"

typedef struct {
  const char *name;
  int arity;             /* if it works part by part, so that its vector forms can be made */
  const char *bodies[4]; /* by width; each ends by returning the result for a, b and c */
  Helper needs;          /* its form for numbers; for noise, that of the same width */
  const char *result;    /* without an arity, its type if that is not float */
  bool takes_number;     /* without an arity, as b */
} Description;

#define NORMALIZE "float size = length(a); return size > 0.0 ? a / size : a * 0.0;"
#define FADE "t = a - cell; t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);\n  "
#define NOISE_SQUARE(near, far)                                                           \
  "mix(mix(sheen_rnd(cell.x, " near "), sheen_rnd(cell.x + 1.0, " near "), t.x),\n      " \
  "mix(sheen_rnd(cell.x, " far "), sheen_rnd(cell.x + 1.0, " far "), t.x), t.y)"

#define FRACTAL                                                                           \
  "float sum = 0.0, total = 0.0, weight = 1.0, octaves = clamp(b, 1.0, 12.0);\n  "        \
  "for (float i = 0.0; i < octaves; i++) {\n    "                                         \
  "float share = weight * min(octaves - i, 1.0);\n    "                                   \
  "sum += share * sheen_noise(a); total += share; a = a * 2.0 + 19.0; weight *= 0.5;\n  " \
  "}\n  return sum / total;"
#define EACH_NEIGHBOUR(axis) "for (float " axis " = -1.0; " axis " <= 1.0; " axis "++) "
#define NEARER(step, hash, type)                                                              \
  "{\n    uint h = " hash ";\n    "                                                           \
  "vec3 point = vec3(ivec3(uvec3(h >> 22u, h >> 12u, h >> 2u) & 1023u)) / 1024.0;\n    " type \
  " way = " step " + " type "(point) - (a - cell);\n    "                                     \
  "nearest = min(nearest, dot(way, way));\n  }\n  return sqrt(nearest);"
#define CELLS(type) type " cell = floor(a); float nearest = 1.0;\n  "
#define TOHSV                                                                        \
  "float high = max(a.r, max(a.g, a.b)), span = high - min(a.r, min(a.g, a.b));\n  " \
  "if (span <= 0.0) return vec3(0.0, 0.0, high);\n  "                                \
  "float sixths = high == a.r ? (a.g - a.b) / span\n    "                            \
  ": high == a.g ? (a.b - a.r) / span + 2.0 : (a.r - a.g) / span + 4.0;\n  "         \
  "return vec3(fract(sixths / 6.0), high > 0.0 ? span / high : 0.0, high);"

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
    [HELPER_LOG2] = {"sheen_log2", 1, {"return mix(0.0, log2(a), a > 0.0);"}},
    [HELPER_TANH] = {"sheen_tanh", 1, {"return tanh(clamp(a, -10.0, 10.0));"}},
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
    [HELPER_FRACTAL] =
        {"sheen_fractal", 0, {FRACTAL, FRACTAL, FRACTAL}, HELPER_NOISE, .takes_number = true},
    [HELPER_CELLS] =
        {"sheen_cells",
         0,
         {CELLS("float") EACH_NEIGHBOUR ("x") NEARER("x", "sheen_hash(cell + x, 0u)", "float"),
          CELLS("vec2") EACH_NEIGHBOUR ("y") EACH_NEIGHBOUR ("x")
              NEARER("vec2(x, y)", "sheen_hash(cell.x + x, sheen_hash(cell.y + y, 0u))", "vec2"),
          CELLS("vec3") EACH_NEIGHBOUR ("z") EACH_NEIGHBOUR ("y") EACH_NEIGHBOUR ("x")
              NEARER("vec3(x, y, z)",
                     "sheen_hash(cell.x + x, sheen_hash(cell.y + y, sheen_hash(cell.z + z, 0u)))",
                     "vec3")},
         HELPER_HASH},
    [HELPER_SHARE] = {"sheen_share",
                      3,
                      {"return mix(step(b, c), clamp((c - a) / (b - a), 0.0, 1.0), b > a);"}},
    [HELPER_REMAP] = {"sheen_remap",
                      5,
                      {"return d + (e - d) * sheen_divide(a - b, c - b);"},
                      HELPER_DIVIDE},
    [HELPER_ROTATE] = {"sheen_rotate",
                       0,
                       {[1] = "return a * cos(b) + vec2(-a.y, a.x) * sin(b);"},
                       .result = "vec2",
                       .takes_number = true},
    [HELPER_HSV] = {"sheen_hsv",
                    0,
                    {[2] = "vec3 sixths = mod(fract(a.x) * 6.0 + vec3(0.0, 4.0, 2.0), 6.0);\n  "
                           "vec3 pure = clamp(abs(sixths - 3.0) - 1.0, 0.0, 1.0);\n  "
                           "return vec4(a.z * mix(vec3(1.0), pure, a.y), 1.0);"},
                    .result = "vec4"},
    [HELPER_TOHSV] = {"sheen_tohsv", 0, {[2] = TOHSV, TOHSV}, .result = "vec3"},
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
    helpers_use(helpers, description->needs, description->needs == HELPER_NOISE ? width : 1);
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
  const char *result = description->result ? description->result : "float";
  buffer_format(out, "%s %s(%s a%s", description->arity ? type : result, description->name, type,
                description->takes_number ? ", float b" : "");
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
