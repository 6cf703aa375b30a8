#include "import/glsl/sampling.h"

#include <string.h>

/* The functions that choose a channel `c`. A sampler's is GL's own. Any other is read with these:
 *
 *   vec2 sheen_gl_size(int c)
 *   vec4 sheen_gl_nearest(int c, vec2 uv), sheen_gl_linear(int c, vec2 uv)
 */
static const struct {
  const char *name, *parameters, *arguments, *other_read;
} choosers[] = {
    {"texture", "vec2 uv", "uv", "sheen_gl_linear(c, uv)"},
    {"texture", "vec2 uv, float bias", "uv, bias", "sheen_gl_linear(c, uv)"},
    {"textureLod", "vec2 uv, float level", "uv, level",
     "level < -99.0 ? sheen_gl_nearest(c, uv) : sheen_gl_linear(c, uv)"},
    {"textureGrad", "vec2 uv, vec2 dx, vec2 dy", "uv, dx, dy", "sheen_gl_linear(c, uv)"},
    {"texelFetch", "ivec2 p, int level", "p, level", "sheen_gl_texel(c, p)"},
};

/* The others, each in terms of the chooser that its name starts with. */
static const struct {
  const char *name, *text;
} derived[] = {
#define BESIDE "uv + vec2(offset) / sheen_gl_size(c)"
    {"textureOffset",
     "vec4 sheen_gl_textureOffset(int c, vec2 uv, ivec2 offset, float bias) { return sheen_gl_texture(c, " BESIDE
     ", bias); }\n"
     "vec4 sheen_gl_textureOffset(int c, vec2 uv, ivec2 offset) { return sheen_gl_textureOffset(c, uv, offset, 0.0); }\n"},
    {"textureProj",
     "vec4 sheen_gl_textureProj(int c, vec3 p, float bias) { return sheen_gl_texture(c, p.xy / p.z, bias); }\n"
     "vec4 sheen_gl_textureProj(int c, vec3 p) { return sheen_gl_textureProj(c, p, 0.0); }\n"
     "vec4 sheen_gl_textureProj(int c, vec4 p, float bias) { return sheen_gl_textureProj(c, p.xyw, bias); }\n"
     "vec4 sheen_gl_textureProj(int c, vec4 p) { return sheen_gl_textureProj(c, p.xyw, 0.0); }\n"},
    {"textureLodOffset",
     "vec4 sheen_gl_textureLodOffset(int c, vec2 uv, float level, ivec2 offset) { return sheen_gl_textureLod(c, " BESIDE
     ", level); }\n"},
#undef BESIDE
    {"texelFetchOffset",
     "#define sheen_gl_texelFetchOffset(c, p, level, offset) sheen_gl_texelFetch(c, (p) + (offset), level)\n"},
    {"textureSize", "ivec2 sheen_gl_textureSize(int c, int level) {\n"
                    "  return max(ivec2(sheen_gl_size(c)) >> level, 1);\n}\n"},
    {"dFdy", "#define sheen_gl_dFdy(x) (dFdy(x) * sheen_gl_upward)\n"},
};

static const char above_channels[] =
    /* Shaders that have a place that is not a number still show something on a GPU. */
    "vec2 sheen_gl_place(vec2 uv) {\n"
    "  return mix(uv, vec2(1.0), greaterThan(floatBitsToUint(uv) & 0x7FFFFFFFu, uvec2(0x7F800000u)));\n"
    "}\n"
    "vec2 sheen_gl_sharpen(vec2 uv, vec2 size) {\n"
    "  vec2 p = uv * size - 0.5, zoom = max(sheen_gl_drawn_size / size, 1.0);\n"
    "  return (floor(p) + clamp((fract(p) - 0.5) * zoom + 0.5, 0.0, 1.0) + 0.5) / size;\n"
    "}\n";

static const char below_channels[] =
    "vec4 sheen_gl_texel(int c, ivec2 p) {\n"
    "  vec2 uv = (vec2(p) + 0.5) / sheen_gl_size(c);\n"
    "  return uv == clamp(uv, 0.0, 1.0) ? sheen_gl_nearest(c, uv) : vec4(0.0);\n"
    "}\n";

bool
sampling_replaces(const char *text, GlslRange word)
{
  for (size_t i = 0; i < COUNT_OF(choosers); i++)
    if (glsl_range_is(text, word, choosers[i].name))
      return true;
  for (size_t i = 0; i < COUNT_OF(derived); i++)
    if (glsl_range_is(text, word, derived[i].name))
      return true;
  return false;
}

/* How one channel is read: three expressions, of which the reads take `uv` from the top left. A
 * sampler has only its size. */
typedef struct {
  const char *size, *nearest, *linear;
} Reads;

/* Its number in the pass, to which it is added if need be. */
static uint32_t
number_of_picture(GlslPass *pass, GlslPicture picture, bool *has_room)
{
  uint32_t others = pass->sampler_count + (picture.kind != GLSL_PICTURE_OWN);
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
  if (!channel->has_fallback)
    return set;
  Reads unset =
      reads_of_picture(channel, number_of_picture(pass, channel->fallback, has_room), arena);
  static const char either[] = "(%s.x > 0.0 ? %s : %s)";
  return (Reads){arena_format(arena, either, set.size, set.size, unset.size),
                 arena_format(arena, either, set.size, set.nearest, unset.nearest),
                 arena_format(arena, either, set.size, set.linear, unset.linear)};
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

/* Only Shadertoy's four channels can be samplers. */
static Reads
reads_of_sampler(const Channel *channel, GlslPass *pass, bool *has_room, Arena *arena)
{
  uint32_t n = pass->sampler_count++;
  pass->samplers[n] = (GlslSampler){number_of_picture(pass, channel->picture, has_room),
                                    channel->filter, channel->repeats, channel->is_flipped};
  return (Reads){arena_format(arena, "vec2(textureSize(sheen_sampler%u, 0))", n)};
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
  if (channel->kind == CHANNEL_SAMPLER)
    return reads_of_sampler(channel, pass, has_room, arena);

  Reads reads = reads_with_fallback(channel, pass, has_room, arena);
  if (channel->kind == CHANNEL_FRAME)
    reads.size = "sheen_gl_frame_size";
  if (channel->filter == GLSL_NEAREST)
    reads.linear = reads.nearest;
  return reads;
}

static void
write_read(const Channel *channel, size_t number, const char *read, Buffer *out)
{
  if (read)
    buffer_format(out, "  if (c == %zu) { %sreturn %s; }\n", number,
                  channel->is_flipped ? "uv.y = 1.0 - uv.y; " : "", read);
}

static void
write_choosers(const Channel *channels, size_t count, const char *code, Arena *arena, Buffer *out)
{
  for (size_t i = 0; i < COUNT_OF(choosers); i++) {
    const char *name = choosers[i].name;
    if (!strstr(code, arena_format(arena, "sheen_gl_%s", name)))
      continue;
    buffer_format(out, "vec4 sheen_gl_%s(int c, %s) {\n", name, choosers[i].parameters);
    for (size_t c = 0, sampler = 0; c < count; c++)
      if (channels[c].kind == CHANNEL_SAMPLER)
        buffer_format(out, "  if (c == %zu) return %s(sheen_sampler%zu, %s);\n", c, name, sampler++,
                      choosers[i].arguments);
    buffer_format(out, "  return %s;\n}\n", choosers[i].other_read);
  }
}

bool
sampling_write(const Channel *channels, size_t count, const char *code, GlslPass *pass, Buffer *out)
{
  Arena arena = {0};
  Buffer sizes = {0}, nearest = {0}, linear = {0};
  bool has_room = true;
  for (size_t i = 0; i < count; i++) {
    Reads reads = reads_of(&channels[i], pass, &has_room, &arena);
    buffer_format(&sizes, "  if (c == %zu) return max(%s, 1.0);\n", i, reads.size);
    write_read(&channels[i], i, reads.nearest, &nearest);
    write_read(&channels[i], i, reads.linear, &linear);
  }

  if (count > 0) {
    buffer_format(
        out,
        "%s"
        "vec2 sheen_gl_size(int c) {\n%s  return vec2(1.0);\n}\n"
        "vec4 sheen_gl_nearest(int c, vec2 uv) {\n%s  return vec4(0.0);\n}\n"
        "vec4 sheen_gl_linear(int c, vec2 uv) {\n  uv = clamp(sheen_gl_place(uv), -1e9, 1e9);\n%s  return vec4(0.0);\n}\n%s",
        above_channels, buffer_text(&sizes), buffer_text(&nearest), buffer_text(&linear),
        below_channels);
    write_choosers(channels, count, code, &arena, out);
  }
  for (size_t i = 0; i < COUNT_OF(derived); i++)
    if (strstr(code, arena_format(&arena, "sheen_gl_%s(", derived[i].name)))
      buffer_add_text(out, derived[i].text);

  buffer_free(&sizes);
  buffer_free(&nearest);
  buffer_free(&linear);
  arena_free(&arena);
  return has_room;
}
