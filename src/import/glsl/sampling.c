#include "import/glsl/sampling.h"

#include <string.h>

/* Each is written in terms of these, where `c` is a channel:
 *
 *   vec2 sheen_gl_size(int c)
 *   vec4 sheen_gl_nearest(int c, vec2 uv)
 *   vec4 sheen_gl_filtered(int c, vec2 uv, float level)
 */
static const struct {
  const char *name, *text;
} replacements[] = {
#define AT(uv) "sheen_gl_filtered(c, " uv ", sheen_gl_level(c, dFdx(" uv "), dFdy(" uv ")) + bias)"
#define BESIDE "uv + vec2(offset) / sheen_gl_size(c)"
    {"texture",
     "vec4 sheen_gl_texture(int c, vec2 uv, float bias) { return " AT(
         "uv") "; }\n"
               "vec4 sheen_gl_texture(int c, vec2 uv) { return sheen_gl_texture(c, uv, 0.0); }\n"},
    {"textureOffset",
     "vec4 sheen_gl_textureOffset(int c, vec2 uv, ivec2 offset, float bias) {\n"
     "  return " AT(BESIDE) ";\n}\n"
                            "vec4 sheen_gl_textureOffset(int c, vec2 uv, ivec2 offset) {\n"
                            "  return sheen_gl_textureOffset(c, uv, offset, 0.0);\n}\n"},
    {"textureProj",
     "vec4 sheen_gl_textureProj(int c, vec3 p, float bias) { return " AT(
         "p.xy / p.z") "; }\n"
                       "vec4 sheen_gl_textureProj(int c, vec3 p) { return sheen_gl_textureProj(c, p, 0.0); }\n"
                       "vec4 sheen_gl_textureProj(int c, vec4 p, float bias) { return sheen_gl_textureProj(c, p.xyw, bias); }\n"
                       "vec4 sheen_gl_textureProj(int c, vec4 p) { return sheen_gl_textureProj(c, p.xyw, 0.0); }\n"},
    {"textureLod", "#define sheen_gl_textureLod sheen_gl_filtered\n"},
    {"textureLodOffset",
     "vec4 sheen_gl_textureLodOffset(int c, vec2 uv, float level, ivec2 offset) {\n"
     "  return sheen_gl_filtered(c, " BESIDE ", level);\n}\n"},
    {"textureGrad", "vec4 sheen_gl_textureGrad(int c, vec2 uv, vec2 dx, vec2 dy) {\n"
                    "  return sheen_gl_filtered(c, uv, sheen_gl_level(c, dx, dy));\n}\n"},
    {"texelFetch", "#define sheen_gl_texelFetch(c, p, level) sheen_gl_texel(c, p)\n"},
    {"texelFetchOffset",
     "#define sheen_gl_texelFetchOffset(c, p, level, offset) sheen_gl_texel(c, (p) + (offset))\n"},
    {"textureSize", "ivec2 sheen_gl_textureSize(int c, int level) {\n"
                    "  return max(ivec2(sheen_gl_size(c)) >> level, 1);\n}\n"},
    {"dFdy", "#define sheen_gl_dFdy(x) (dFdy(x) * sheen_gl_upward)\n"},
#undef AT
#undef BESIDE
};

static const char above_channels[] =
    /* Shaders that have a place that is not a number still show something on a GPU. */
    "vec2 sheen_gl_place(vec2 uv) {\n"
    "  return mix(uv, vec2(1.0), greaterThan(floatBitsToUint(uv) & 0x7FFFFFFFu, uvec2(0x7F800000u)));\n"
    "}\n"
    "vec4 sheen_gl_noise(vec2 uv) {\n"
    "  uvec2 p = uvec2(clamp(uv * 256.0, 0.0, 255.0));\n"
    /* As in Shadertoy's noise, green is red moved by (37, 17), which gives 3D noise in one read. */
    "  uvec4 v = ((p.xxxx - uvec4(0, 37, 0, 37)) & 255u) + uvec4(0, 0, 65536, 65536) +\n"
    "            ((p.yyyy - uvec4(0, 17, 0, 17)) & 255u) * 256u;\n"
    "  v = v * 747796405u + 2891336453u;\n"
    "  v = ((v >> ((v >> 28u) + 4u)) ^ v) * 277803737u;\n"
    "  return vec4(((v >> 22u) ^ v) >> 24u) / 255.0;\n"
    "}\n"
    "vec2 sheen_gl_sharpen(vec2 uv, vec2 size) {\n"
    "  vec2 p = uv * size - 0.5, zoom = max(sheen_gl_drawn_size / size, 1.0);\n"
    "  return (floor(p) + clamp((fract(p) - 0.5) * zoom + 0.5, 0.0, 1.0) + 0.5) / size;\n"
    "}\n";

static const char above_linear[] =
    "vec4 sheen_gl_texel(int c, ivec2 p) {\n"
    "  vec2 uv = (vec2(p) + 0.5) / sheen_gl_size(c);\n"
    "  return uv == clamp(uv, 0.0, 1.0) ? sheen_gl_nearest(c, uv) : vec4(0.0);\n"
    "}\n"
    "vec4 sheen_gl_mix_four(int c, vec2 uv) {\n"
    "  vec2 texel = 1.0 / sheen_gl_size(c), p = uv * sheen_gl_size(c) - 0.5, f = fract(p);\n"
    "  vec2 a = (floor(p) + 0.5) * texel, b = a + texel;\n"
    "  return mix(mix(sheen_gl_nearest(c, a), sheen_gl_nearest(c, vec2(b.x, a.y)), f.x),\n"
    "             mix(sheen_gl_nearest(c, vec2(a.x, b.y)), sheen_gl_nearest(c, b), f.x), f.y);\n"
    "}\n";

static const char without_mipmaps[] = "#define sheen_gl_level(c, dx, dy) 0.0\n"
                                      "vec4 sheen_gl_filtered(int c, vec2 uv, float level) {\n"
                                      "  if (level < -99.0) return sheen_gl_nearest(c, uv);\n"
                                      "  return sheen_gl_linear(c, uv);\n"
                                      "}\n";

/* A level of a mipmap is the mean of a square, of which up to 16 places are read. */
static const char with_mipmaps[] =
    "float sheen_gl_level(int c, vec2 dx, vec2 dy) {\n"
    "  return log2(max(max(length(dx * sheen_gl_size(c)), length(dy * sheen_gl_size(c))), 1e-6));\n"
    "}\n"
    "vec4 sheen_gl_filtered(int c, vec2 uv, float level) {\n"
    "  float side = (sheen_gl_mipmapped >> c & 1) == 1 && level > 0.0 ? exp2(min(level, 13.0)) : 1.0;\n"
    "  int n = int(min(ceil(side - 0.01), 4.0));\n"
    "  vec2 reach = min(1.4 * sqrt(side * side - 1.0) / sheen_gl_size(c), 1.0);\n"
    "  vec4 sum = vec4(0.0);\n"
    "  for (int i = 0; i < n * n; i++)\n"
    "    sum += sheen_gl_linear(c, uv + ((vec2(i % n, i / n) + 0.5) / float(n) - 0.5) * reach);\n"
    "  return sum / float(n * n);\n"
    "}\n";

bool
sampling_replaces(const char *text, GlslRange word)
{
  for (size_t i = 0; i < COUNT_OF(replacements); i++)
    if (glsl_range_is(text, word, replacements[i].name))
      return true;
  return false;
}

/* How one channel is read: three expressions, of which the reads take `uv` from the top left. */
typedef struct {
  const char *size, *nearest, *linear;
} Reads;

/* Its number in the pass, to which it is added if need be. */
static uint32_t
number_of_picture(GlslPass *pass, GlslPicture picture, bool *has_room)
{
  uint32_t others = picture.kind != GLSL_PICTURE_OWN;
  for (uint32_t i = 0; i < pass->picture_count; i++) {
    if (pass->pictures[i].kind == picture.kind && pass->pictures[i].index == picture.index)
      return i;
    others += pass->pictures[i].kind != GLSL_PICTURE_OWN;
  }
  *has_room &= others <= LIMIT_GLSL_PICTURES;
  if (!*has_room)
    return 0;
  pass->pictures[pass->picture_count] = picture;
  return pass->picture_count++;
}

static Reads
reads_of_picture(const Channel *channel, uint32_t n, Arena *arena)
{
  const char *size = arena_format(arena, "sheen_picture%u_size", n);
  const char *uv =
      channel->kind == CHANNEL_FRAME ? arena_format(arena, "sheen_gl_sharpen(uv, %s)", size) : "uv";
  return (Reads){size, arena_format(arena, "sheen_picture%u_nearest(uv)", n),
                 arena_format(arena, "sheen_picture%u_linear(%s)", n, uv)};
}

static Reads
reads_with_fallback(const Channel *channel, GlslPass *pass, bool *has_room, Arena *arena)
{
  Reads set = reads_of_picture(channel, number_of_picture(pass, channel->picture, has_room), arena);
  if (channel->fallback == FALLBACK_NONE)
    return set;
  Reads unset = {"vec2(256.0)", "sheen_gl_noise(uv)"};
  if (channel->fallback == FALLBACK_PICTURE)
    unset = reads_of_picture(channel, number_of_picture(pass, channel->fallback_picture, has_room),
                             arena);
  static const char either[] = "(%s.x > 0.0 ? %s : %s)";
  return (Reads){arena_format(arena, either, set.size, set.size, unset.size),
                 arena_format(arena, either, set.size, set.nearest, unset.nearest),
                 unset.linear ? arena_format(arena, either, set.size, set.linear, unset.linear)
                              : NULL};
}

/* The first row says which keys are held. */
static Reads
reads_of_keyboard(uint32_t parameter, Arena *arena)
{
  const char *held = "false";
  for (int i = 0; i < KEYBOARD_KEYS; i++)
    held = arena_format(arena, "%s || sheen_parameter%u(%d).x == floor(uv.x * 256.0)", held,
                        parameter, i);
  const char *read = arena_format(
      arena, "vec4(uv.x >= 1.0 / 256.0 && uv.y < 1.0 / 3.0 && (%s), 0.0, 0.0, 1.0)", held);
  return (Reads){"vec2(256.0, 3.0)", read, read};
}

static Reads
reads_of(const Channel *channel, GlslPass *pass, bool *has_room, Arena *arena)
{
  if (channel->kind == CHANNEL_EMPTY)
    return (Reads){"sheen_gl_frame_size", "vec4(0.0)", "vec4(0.0)"};
  if (channel->kind == CHANNEL_ATLAS)
    return (Reads){"sheen_atlas_size()", "sheen_atlas(uv, false)", "sheen_atlas(uv, true)"};
  if (channel->kind == CHANNEL_KEYBOARD)
    return reads_of_keyboard(channel->picture.index, arena);

  Reads reads = reads_with_fallback(channel, pass, has_room, arena);
  if (channel->kind == CHANNEL_FRAME)
    reads.size = "sheen_gl_frame_size";
  if (channel->filter == FILTER_NEAREST)
    reads.linear = reads.nearest;
  else if (channel->repeats)
    reads.linear = NULL;
  return reads;
}

static void
write_read(const Channel *channel, size_t number, const char *read, Buffer *out)
{
  if (read)
    buffer_format(out, "  if (c == %zu) { %s%sreturn %s; }\n", number,
                  channel->repeats ? "uv = fract(uv); " : "",
                  channel->is_flipped ? "uv.y = 1.0 - uv.y; " : "", read);
  else
    buffer_format(out, "  if (c == %zu) return sheen_gl_mix_four(%zu, uv);\n", number, number);
}

bool
sampling_write(const Channel *channels, size_t count, const char *code, GlslPass *pass, Buffer *out)
{
  Arena arena = {0};
  Buffer sizes = {0}, nearest = {0}, linear = {0};
  bool has_room = true;
  unsigned mipmapped = 0;
  for (size_t i = 0; i < count; i++) {
    Reads reads = reads_of(&channels[i], pass, &has_room, &arena);
    buffer_format(&sizes, "  if (c == %zu) return max(%s, 1.0);\n", i, reads.size);
    write_read(&channels[i], i, reads.nearest, &nearest);
    write_read(&channels[i], i, reads.linear, &linear);
    mipmapped |= channels[i].filter == FILTER_MIPMAP ? 1U << i : 0;
  }

  if (count > 0)
    buffer_format(
        out,
        "%s"
        "vec2 sheen_gl_size(int c) {\n%s  return vec2(1.0);\n}\n"
        "vec4 sheen_gl_nearest(int c, vec2 uv) {\n%s  return vec4(0.0);\n}\n%s"
        "vec4 sheen_gl_linear(int c, vec2 uv) {\n  uv = clamp(sheen_gl_place(uv), -1e9, 1e9);\n%s  return vec4(0.0);\n}\n"
        "const int sheen_gl_mipmapped = %u;\n%s",
        above_channels, buffer_text(&sizes), buffer_text(&nearest), above_linear,
        buffer_text(&linear), mipmapped, mipmapped ? with_mipmaps : without_mipmaps);
  for (size_t i = 0; i < COUNT_OF(replacements); i++)
    if (strstr(code, arena_format(&arena, "sheen_gl_%s(", replacements[i].name)))
      buffer_add_text(out, replacements[i].text);

  buffer_free(&sizes);
  buffer_free(&nearest);
  buffer_free(&linear);
  arena_free(&arena);
  return has_room;
}
