/* Each program has only what its kind needs: software GL pays for every varying and every branch.
 * All of them draw instanced quads, and give premultiplied color unless told otherwise.
 *
 *   sheen_view     from the quads' pixels to clip space: a scale and an offset
 *   sheen_stage    the screen's size, and the camera
 *   sheen_clock    the zoom, the time, and the quads' pixels to one of the screen
 *   sheen_alpha    whether the texture is premultiplied, whether the result stays straight, and the
 *                  texture's size
 *   sheen_target   its size, whether to draw where loops stopped, and how soft vector text is
 *   sheen_moment   the frame, the age and the mouse
 */
#include "render/glsl.h"

#include <string.h>

/* So that typing another number into a shader seldom needs another relay. */
enum { RELAYED_LITERALS_STEP = 4 };

static const char quad_varyings[] = "vec4 sheen_source, sheen_color, sheen_overlay;\n";

static const char quad_attributes[] = "layout(location = 0) in vec4 axes;\n"
                                      "layout(location = 1) in vec2 corner;\n"
                                      "layout(location = 2) in vec4 source;\n"
                                      "layout(location = 3) in vec4 color;\n"
                                      "layout(location = 4) in vec4 overlay;\n"
                                      "vec2 this_corner() {\n"
                                      "  int bits = 0x312210 >> gl_VertexID * 4;\n"
                                      "  return vec2(bits & 1, bits >> 1 & 1);\n"
                                      "}\n"
                                      "vec2 place(vec2 uv) {\n"
                                      "  vec2 point = corner + axes.xy * uv.x + axes.zw * uv.y;\n"
                                      "  gl_Position = vec4(point * sheen_view.xy + sheen_view.zw, "
                                      "0.0, 1.0);\n"
                                      "  return point;\n"
                                      "}\n";

/* The source becomes bounds, and color and overlay become one multiplication and one addition. */
static const char plain_vertex[] =
    "out vec2 sheen_texel;\n"
    "void main() {\n"
    "  vec2 uv = this_corner();\n"
    "  place(uv);\n"
    "  sheen_texel = source.xy + source.zw * uv + 1.0 / 256.0;\n"
    "  sheen_source = vec4(source.xy + 0.5, source.xy + source.zw - 0.5);\n"
    "  sheen_color = vec4(color.rgb * (1.0 - overlay.a), 1.0) * color.a;\n"
    "  sheen_overlay = vec4(overlay.rgb * overlay.a * color.a, 0.0);\n"
    "}\n";

static const char plain_fragment[] =
    "in vec2 sheen_texel;\n"
    "void main() {\n"
    "  vec2 texel = min(max(sheen_texel, sheen_source.xy), sheen_source.zw);\n"
    "  vec4 own = texelFetch(sheen_texture, ivec2(texel), 0);\n"
    "  vec3 rgb = min(own.rgb * sheen_color.rgb + sheen_overlay.rgb, sheen_color.a);\n"
    "  sheen_result = vec4(rgb * max(own.a, sheen_alpha.x), own.a * sheen_color.a);\n"
    "}\n";

/* Mesa's software driver has a path that is three times as fast for just this: a lookup, on an
 * upright rectangle of two separate triangles, from and to BGRA. The rectangle is cut to the view
 * here, since the driver would cut it into other triangles. Straight texels are premultiplied by
 * the blending. It must not multiply by a color: Mesa 22.3 takes that path then too, and gets the
 * color wrong. */
static const char aligned_vertex[] =
    "out vec2 sheen_uv;\n"
    "void main() {\n"
    "  vec2 point = clamp(place(this_corner()), vec2(0.0), round(2.0 / abs(sheen_view.xy)));\n"
    "  gl_Position.xy = clamp(gl_Position.xy, -1.0, 1.0);\n"
    "  sheen_uv = (source.xy + source.zw * (point - corner) / axes.xw) / sheen_alpha.zw;\n"
    "}\n";

static const char aligned_fragment[] =
    "in vec2 sheen_uv;\n"
    "void main() { sheen_result = texture(sheen_texture, sheen_uv); }\n";

/* 16 and 512 are from flat_coordinate. The small shift settles pixels whose middle lies just on an
 * edge, in the same way on every driver and in polygon.c. */
static const char flat_vertex[] =
    "void main() {\n"
    "  vec2 uv = this_corner();\n"
    "  vec2 point = uv.x * uv.y * source.z > 0.0 ? source.xy / 16.0 - 512.0 : place(uv);\n"
    "  point -= vec2(2.0, 1.0) / 256.0;\n"
    "  gl_Position = vec4(point * sheen_view.xy + sheen_view.zw, 0.0, 1.0);\n"
    "  sheen_color = vec4(color.rgb, 1.0) * color.a;\n"
    "}\n";

static const char flat_fragment[] = "void main() { sheen_result = sheen_color; }\n";

/* The 8 is FIELD_RANGE. */
static const char vector_text_fragment[] =
    "in vec2 sheen_texel;\n"
    "void main() {\n"
    "  vec2 texel = clamp(sheen_texel, sheen_source.xy, sheen_source.zw);\n"
    "  vec3 field = texture(sheen_texture, texel / vec2(textureSize(sheen_texture, 0))).rgb;\n"
    "  float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));\n"
    "  float pixel = 0.5 * (length(dFdx(sheen_texel)) + length(dFdy(sheen_texel)));\n"
    "  float cover = clamp((median - 0.5) * max(8.0 / (pixel * sheen_target.w), 1.0) + 0.5, 0.0, 1.0);\n"
    "  vec3 rgb = min(sheen_color.rgb + sheen_overlay.rgb, sheen_color.a);\n"
    "  sheen_result = vec4(rgb, sheen_color.a) * cover;\n"
    "}\n";

static const char average_fragment[] =
    "in vec2 sheen_texel;\n"
    "void main() {\n"
    "  vec2 reach = min(0.5 * fwidth(sheen_texel), 8.0);\n"
    "  vec2 low = sheen_texel - 1.0 / 256.0 - reach, high = low + 2.0 * reach;\n"
    "  vec4 sum = vec4(0.0);\n"
    "  for (float y = floor(low.y); y < high.y; y++)\n"
    "    for (float x = floor(low.x); x < high.x; x++) {\n"
    "      vec2 share = min(high, vec2(x, y) + 1.0) - max(low, vec2(x, y));\n"
    "      vec2 texel = clamp(vec2(x, y), sheen_source.xy, sheen_source.zw);\n"
    "      sum += texelFetch(sheen_texture, ivec2(texel), 0) * share.x * share.y;\n"
    "    }\n"
    "  sheen_result = sum / (4.0 * reach.x * reach.y) * sheen_color.a;\n"
    "}\n";

static const char straighten_fragment[] =
    "in vec2 sheen_texel;\n"
    "void main() { sheen_result = sheen_straight(texelFetch(sheen_texture, ivec2(sheen_texel), 0), sheen_alpha.x); }\n";

/* `traits` and `local` are a QuadTraits. */
static const char material_vertex[] =
    "layout(location = 5) in vec4 traits;\n"
    "layout(location = 6) in vec4 local;\n"
    "out vec2 sheen_uv;\n"
    "flat out vec2 sheen_quad_size;\n"
    "out vec4 sheen_spot;\n"
    "flat out vec4 sheen_facts;\n"
    "void main() {\n"
    "  pass_slots();\n"
    "  sheen_quad_size = source.zw / traits.y;\n"
    "  vec2 padding = PADDING / sheen_quad_size;\n"
    "  sheen_uv = this_corner() * (1.0 + 2.0 * padding) - padding;\n"
    "  vec2 world = place(sheen_uv) / sheen_clock.z + sheen_stage.zw;\n"
    "  sheen_spot = vec4(local.xy + local.zw * sheen_uv, world);\n"
    "  sheen_facts = vec4(vec2(length(axes.xy), length(axes.zw)) / sheen_clock.z / local.zw,\n"
    "                     traits.zw / 255.0);\n"
    "  sheen_source = source;\n"
    "  sheen_color = color;\n"
    "  sheen_overlay = overlay;\n";

/* A sprite's pass is drawn from the sprite's own quad, so that it knows the same of its place. */
static const char pass_vertex[] = "  gl_Position = vec4(sheen_uv * 2.0 - 1.0, 0.0, 1.0);\n";

/* Light that was added to a transparent pixel has color but no alpha, and is given enough. */
static const char straight_helper[] =
    "vec4 sheen_straight(vec4 c, float premultiplied) {\n"
    "  float alpha = max(c.a, max(max(c.r, c.g), c.b) * premultiplied);\n"
    "  return vec4(c.rgb / max(alpha, max(1.0 - premultiplied, 0.001)), alpha);\n"
    "}\n";

static const char material_helpers[] =
    "#define sheen_screen_size sheen_stage.xy\n"
    "#define sheen_camera sheen_stage.zw\n"
    "#define sheen_zoom sheen_clock.x\n"
    "#define sheen_time sheen_clock.y\n"
    "#define sheen_frame sheen_moment.x\n"
    "#define sheen_base_size sheen_base.xy\n"
    "#define sheen_age sheen_moment.y\n"
    "#define sheen_mouse sheen_moment.zw\n"
    "vec4 sheen_read(sampler2D picture, vec4 box, vec2 uv, float premultiplied) {\n"
    "  vec2 texel = min(max(uv * box.zw + 1.0 / 256.0, 0.5), box.zw - 0.5);\n"
    "  return sheen_straight(texelFetch(picture, ivec2(texel) + ivec2(box.xy), 0), "
    "premultiplied);\n"
    "}\n";

/* Colors are mixed premultiplied, so that the black of transparent pixels does not creep in. */
static const char smooth_helpers[] =
    "vec4 sheen_corner(sampler2D picture, vec4 box, vec2 at, float premultiplied, float edges) {\n"
    "  vec2 texel = clamp(at, vec2(0.0), box.zw - 1.0);\n"
    "  vec4 c = texelFetch(picture, ivec2(texel + box.xy), 0);\n"
    "  return vec4(c.rgb * mix(c.a, 1.0, premultiplied), c.a) * max(edges, float(texel == at));\n"
    "}\n"
    "vec4 sheen_blend(sampler2D picture, vec4 box, vec2 uv, float premultiplied, float edges) {\n"
    "  vec2 at = floor(uv * box.zw - 0.5), share = uv * box.zw - 0.5 - at;\n"
    "#define CORNER(x, y) sheen_corner(picture, box, at + vec2(x, y), premultiplied, edges)\n"
    "  return mix(mix(CORNER(0, 0), CORNER(1, 0), share.x),\n"
    "             mix(CORNER(0, 1), CORNER(1, 1), share.x), share.y);\n"
    "#undef CORNER\n"
    "}\n"
    "vec4 sheen_smooth_own(vec2 uv) {\n"
    "  return sheen_straight(\n"
    "      sheen_blend(sheen_texture, sheen_own_box, uv, sheen_alpha.x, sheen_edges), 1.0);\n"
    "}\n";

static const char on_sprite[] =
    "in vec4 sheen_spot;\n"
    "#define sheen_screen_uv ((sheen_spot.zw - sheen_stage.zw) / sheen_stage.xy)\n"
    "#define sheen_sheet_uv sheen_spot.xy\n"
    "#define sheen_edges 0.0\n"
    "flat in vec2 sheen_quad_size;\n"
    "#define sheen_own_box sheen_source\n"
    "#define sheen_own_size sheen_quad_size\n"
    "#define sheen_px_size sheen_quad_size\n"
    "vec4 sheen_own(vec2 uv) {\n"
    "  vec2 texel = uv * sheen_source.zw + 1.0 / 256.0;\n"
    "  bool inside = all(greaterThanEqual(texel, vec2(0.0))) && "
    "all(lessThan(texel, sheen_source.zw));\n"
    "  vec4 own = sheen_read(sheen_texture, sheen_source, uv, sheen_alpha.x);\n"
    "  return inside ? own : vec4(0.0);\n"
    "}\n";

static const char on_layer[] =
    "#define sheen_screen_uv sheen_uv\n"
    "#define sheen_sheet_uv sheen_uv\n"
    "#define sheen_edges 1.0\n"
    "#define sheen_own_size sheen_own_box.zw\n"
    "#define sheen_px_size sheen_stage.xy\n"
    "vec4 sheen_own(vec2 uv) {\n"
    "  return sheen_read(sheen_texture, sheen_own_box, uv, sheen_alpha.x);\n"
    "}\n";

/* Whatever coordinates it is asked for, the atlas shows nothing but the quad's own picture. */
static const char core_names[] =
    "flat in vec4 sheen_facts;\n"
    "vec2 vUv, vLocalUv, vSize;\n"
    "vec3 vPosition;\n"
    "vec4 vColor, vColorOverride, vBytes;\n"
    "vec2 sheen_atlas_size() { return vec2(textureSize(sheen_texture, 0)); }\n"
    "vec4 sheen_atlas(vec2 uv, bool linear) {\n"
    "  vec2 texel = uv * sheen_atlas_size() - sheen_own_box.xy;\n"
    "  if (!linear)\n"
    "    return sheen_own(texel / sheen_own_box.zw);\n"
    "  vec2 within = clamp(texel, vec2(0.5), sheen_own_box.zw - 0.5) + sheen_own_box.xy;\n"
    "  vec4 own = textureLod(sheen_texture, within / sheen_atlas_size(), 0.0);\n"
    "  bool inside = sheen_facts.z > 3.5 / 255.0 || texel == clamp(texel, vec2(-0.5), "
    "sheen_own_box.zw + 0.5);\n"
    "  return inside ? sheen_straight(own, sheen_alpha.x) : vec4(0.0);\n"
    "}\n";

static const char core_start[] =
    "  vUv = (sheen_own_box.xy + sheen_own_box.zw * sheen_uv) / sheen_atlas_size();\n"
    "  vLocalUv = sheen_spot.xy;\n"
    "  vPosition = vec3(sheen_spot.zw, 0.0);\n"
    "  vSize = sheen_facts.xy;\n"
    "  vBytes = vec4(sheen_facts.w, 0.0, sheen_facts.z, 0.0);\n"
    "  vColor = sheen_color;\n"
    "  vColorOverride = sheen_overlay;\n";

/* A driver may assume that isnan() is false, so the bits are looked at. */
static const char shade[] =
    "  vec4 sheen_c = sheen_shade();\n"
    "  bvec4 sheen_nan = greaterThan(floatBitsToUint(sheen_c) & 0x7FFFFFFFu, uvec4(0x7F800000u));\n"
    "  sheen_c = mix(sheen_c, vec4(0.0), sheen_nan);\n";

static const char tell_of_loops[] =
    "  if (sheen_target.z > 0.0)\n"
    "    sheen_result = vec4(sheen_stopped & 255, sheen_stopped >> 8 & 255, sheen_stopped >> 16,\n"
    "                        sheen_stopped > 0 ? 255 : 0) / 255.0;\n";

static const char tint[] =
    "  sheen_c = sheen_c * sheen_color;\n"
    "  sheen_c.rgb = min(mix(sheen_c.rgb, sheen_overlay.rgb, sheen_overlay.a), 1.0);\n";

static const char finish_sprite[] = "  sheen_result = vec4(sheen_c.rgb * sheen_c.a, sheen_c.a);\n";

/* A layer's alpha is in sheen_clock.w, since a core material is free to ignore vColor. */
static const char finish_layer[] =
    "  sheen_c.a *= sheen_clock.w;\n"
    "  float sheen_weight = sheen_alpha.y > 0.0 ? step(0.5 / 255.0, sheen_c.a) : sheen_c.a;\n"
    "  sheen_result = vec4(sheen_c.rgb * sheen_weight, sheen_c.a);\n";

int
glsl_quad_slots(ProgramKind kind, const Material *material)
{
  int count = kind == PROGRAM_ON_SPRITE ? material_source(material)->slot_count : 0;
  return count < MATERIAL_QUAD_SLOTS ? count : MATERIAL_QUAD_SLOTS;
}

const char *
glsl_uniform_name(Uniform uniform)
{
  static const char *const names[UNIFORM_COUNT] = {
      [UNIFORM_VIEW] = "sheen_view",       [UNIFORM_STAGE] = "sheen_stage",
      [UNIFORM_CLOCK] = "sheen_clock",     [UNIFORM_ALPHA] = "sheen_alpha",
      [UNIFORM_OWN_BOX] = "sheen_own_box", [UNIFORM_LITERALS] = "sheen_literals",
      [UNIFORM_SLOTS] = "sheen_slots",     [UNIFORM_INPUTS] = "sheen_inputs",
      [UNIFORM_TARGET] = "sheen_target",   [UNIFORM_MOMENT] = "sheen_moment",
      [UNIFORM_BASE] = "sheen_base",       [UNIFORM_DRAG] = "sheen_drag",
  };
  return names[uniform];
}

bool
glsl_is_relay_stage(ProgramKind kind)
{
  return kind == PROGRAM_RELAY || kind == PROGRAM_RELAYED;
}

unsigned
glsl_optional_uniforms(const MaterialSource *source)
{
  static const struct {
    const char *name;
    Uniform uniform;
  } names[] = {{"sheen_target_size", UNIFORM_TARGET}, {"sheen_frame", UNIFORM_MOMENT},
               {"sheen_age", UNIFORM_MOMENT},         {"sheen_mouse", UNIFORM_MOMENT},
               {"sheen_base_size", UNIFORM_BASE},     {"sheen_drag", UNIFORM_DRAG}};
  unsigned uniforms = (unsigned)source->tells_of_loops << UNIFORM_TARGET;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strstr(source->glsl, names[i].name))
      uniforms |= 1U << names[i].uniform;
  return uniforms;
}

int
glsl_uniform_count(Uniform uniform, ProgramKind kind, const Material *material)
{
  if (!material)
    return uniform < UNIFORM_OWN_BOX || (uniform == UNIFORM_TARGET && kind == PROGRAM_VECTOR_TEXT);
  const MaterialSource *source = material_source(material);
  int step = glsl_is_relay_stage(kind) ? RELAYED_LITERALS_STEP : 1;
  switch (uniform) {
  case UNIFORM_OWN_BOX: return kind != PROGRAM_ON_SPRITE;
  case UNIFORM_TARGET:
  case UNIFORM_MOMENT:
  case UNIFORM_BASE:
  case UNIFORM_DRAG: return material_has_uniform(material, uniform);
  case UNIFORM_LITERALS: return (source->literal_count + step - 1) / step * step;
  case UNIFORM_SLOTS: return source->slot_count - glsl_quad_slots(kind, material);
  case UNIFORM_INPUTS: return __builtin_popcount(source->pictures) * 2;
  default: return 1;
  }
}

static void
write_declaration(const char *storage, Uniform uniform, const char *suffix, int count, Buffer *out)
{
  buffer_format(out, "%s vec4 %s%s", storage, glsl_uniform_name(uniform), suffix);
  if (uniform >= UNIFORM_LITERALS)
    buffer_format(out, "[%d]", count);
  buffer_add_text(out, ";\n");
}

/* Those before `end`. */
static void
write_uniforms(Uniform end, ProgramKind kind, const Material *material, Buffer *out)
{
  for (Uniform uniform = 0; uniform < end; uniform++) {
    int count = glsl_uniform_count(uniform, kind, material);
    if (count > 0)
      write_declaration("uniform", uniform, "", count, out);
  }
}

/* A varying for each uniform but the view. The stage that sends them gives `copies`, for the lines
 * that do so; in the other, they take the uniforms' names. */
static void
write_relayed(const char *storage, const Material *material, Buffer *out, Buffer *copies)
{
  buffer_format(out, "layout(location = 0) %s vec2 sheen_uv;\n", storage);
  int location = 1;
  for (Uniform uniform = UNIFORM_STAGE; uniform < UNIFORM_COUNT; uniform++) {
    int count = glsl_uniform_count(uniform, PROGRAM_RELAY, material);
    const char *name = glsl_uniform_name(uniform);
    if (count == 0)
      continue;
    buffer_format(out, "layout(location = %d) flat ", location);
    write_declaration(storage, uniform, "_relayed", count, out);
    if (copies)
      buffer_format(copies, "  %s_relayed = %s;\n", name, name);
    else
      buffer_format(out, "#define %s %s_relayed\n", name, name);
    location += count;
  }
}

static void
write_heading(ProgramKind kind, bool es, Buffer *out)
{
  buffer_add_text(out, es ? "#version 300 es\n"
                            "precision highp float;\n"
                            "precision highp int;\n"
                            "precision highp sampler2D;\n"
                          : "#version 330 core\n");
  if (glsl_is_relay_stage(kind))
    buffer_add_text(out, "#extension GL_ARB_separate_shader_objects : require\n");
}

static void
write_relay(const Material *material, Buffer *out)
{
  Buffer copies = {0};
  write_uniforms(UNIFORM_COUNT, PROGRAM_RELAY, material, out);
  buffer_add_text(out, "out gl_PerVertex { vec4 gl_Position; };\n");
  buffer_add_text(out, quad_attributes);
  write_relayed("out", material, out, &copies);
  buffer_format(out, "void main() {\n  sheen_uv = this_corner();\n  place(sheen_uv);\n%s}\n",
                buffer_text(&copies));
  buffer_free(&copies);
}

void
glsl_write_vertex(ProgramKind kind, const Material *material, bool es, Buffer *out)
{
  write_heading(kind, es, out);
  if (kind == PROGRAM_RELAY) {
    write_relay(material, out);
    return;
  }
  write_uniforms(UNIFORM_OWN_BOX, kind, material, out);
  buffer_add_text(out, quad_attributes);
  if (kind != PROGRAM_ALIGNED)
    buffer_format(out, "flat out %s", quad_varyings);
  if (!material) {
    buffer_add_text(out, kind == PROGRAM_ALIGNED ? aligned_vertex
                         : kind == PROGRAM_FLAT  ? flat_vertex
                                                 : plain_vertex);
    return;
  }

  int slots = glsl_quad_slots(kind, material);
  for (int i = 0; i < slots; i++)
    buffer_format(out, "layout(location = %d) in vec4 slot%d;\nflat out vec4 sheen_slot%d;\n",
                  ATTRIBUTE_VALUES + 2 + i, i, i);
  buffer_add_text(out, "void pass_slots() {\n");
  for (int i = 0; i < slots; i++)
    buffer_format(out, "  sheen_slot%d = slot%d;\n", i, i);
  buffer_add_text(out, "}\n");
  bool is_pass = material_source(material)->pass_key != 0;
  buffer_format(out, "#define PADDING %s\n%s%s}\n", is_pass ? "0.0" : "traits.x", material_vertex,
                is_pass ? pass_vertex : "");
}

static void
write_values(const MaterialSource *source, int quad_slots, Buffer *out)
{
  for (int i = 0; i < quad_slots; i++)
    buffer_format(out, "flat in vec4 sheen_slot%d;\n", i);
  for (int i = quad_slots; i < source->slot_count; i++)
    buffer_format(out, "#define sheen_slot%d sheen_slots[%d]\n", i, i - quad_slots);
  if (source->slot_count > MATERIAL_QUAD_SLOTS)
    buffer_format(out, "#define sheen_item(slot) sheen_slots[(slot) - %d]\n", quad_slots);
}

/* Each picture has its box; and then whether it is premultiplied, and its size. A pass's numbers
 * are read as premultiplied ones, which leaves them as they are. */
static void
write_picture(int number, int place, bool is_smoothed, Buffer *out)
{
  buffer_format(out,
                "uniform sampler2D sheen_texture%d;\n"
                "#define sheen_box%d sheen_inputs[%d]\n"
                "#define sheen_size%d sheen_inputs[%d].zw\n",
                number, number, place * 2, number, place * 2 + 1);
  bool is_pass = number >= MATERIAL_FIRST_PASS;
  buffer_format(out, "vec4 sheen_input%d(vec2 uv) {\n  return ", number);
  if (is_pass)
    buffer_format(
        out,
        "texelFetch(sheen_texture%d, ivec2(min(max(uv * sheen_size%d + 1.0 / 256.0, 0.5), "
        "sheen_size%d - 0.5)), 0);\n}\n",
        number, number, number);
  else
    buffer_format(out, "sheen_read(sheen_texture%d, sheen_box%d, uv, sheen_inputs[%d].x);\n}\n",
                  number, number, place * 2 + 1);
  if (!is_smoothed)
    return;
  buffer_format(out, "vec4 sheen_smooth%d(vec2 uv) {\n  return ", number);
  if (is_pass)
    buffer_format(out, "sheen_blend(sheen_texture%d, vec4(0, 0, sheen_size%d), uv, 1.0, 1.0);\n}\n",
                  number, number);
  else
    buffer_format(out,
                  "sheen_straight(sheen_blend(sheen_texture%d, sheen_box%d, uv, "
                  "sheen_inputs[%d].x, 1.0), 1.0);\n}\n",
                  number, number, place * 2 + 1);
}

static void
write_pictures(const MaterialSource *source, Buffer *out)
{
  bool is_smoothed = strstr(source->glsl, "sheen_smooth_own");
  for (const char *at = source->glsl; (at = strstr(at, "sheen_smooth")); at++)
    is_smoothed |= at[strlen("sheen_smooth")] <= '9';
  if (is_smoothed)
    buffer_add_text(out, smooth_helpers);
  for (int number = 0, place = 0; number < MATERIAL_PICTURE_COUNT; number++)
    if (source->pictures & 1U << number)
      write_picture(number, place++, is_smoothed, out);
  for (int i = 0; i < source->sampler_count; i++)
    buffer_format(out, "uniform sampler2D sheen_sampler%d;\n", i);
}

static void
write_main(const MaterialSource *source, bool is_sprite, Buffer *out)
{
  buffer_add_text(out, "#undef main\nvoid main() {\n");
  if (source->core)
    buffer_add_text(out, core_start);
  buffer_add_text(out, shade);
  if (source->pass_key) {
    buffer_add_text(out, "  sheen_result = sheen_c;\n");
  } else {
    buffer_add_text(out, "  sheen_c = clamp(sheen_c, 0.0, 1.0);\n");
    if (is_sprite && !source->core)
      buffer_add_text(out, tint);
    buffer_add_text(out, is_sprite ? finish_sprite : finish_layer);
  }
  if (source->tells_of_loops)
    buffer_add_text(out, tell_of_loops);
  buffer_add_text(out, "}\n");
}

static void
write_material(ProgramKind kind, const Material *material, Buffer *out)
{
  const MaterialSource *source = material_source(material);
  bool is_sprite = kind == PROGRAM_ON_SPRITE;
  if (kind != PROGRAM_RELAYED)
    buffer_add_text(out, "in vec2 sheen_uv;\n");
  buffer_add_text(out, straight_helper);
  buffer_add_text(out, material_helpers);
  buffer_add_text(out, is_sprite ? on_sprite : on_layer);
  buffer_format(out, "#define sheen_target_size %s\n",
                is_sprite && !source->pass_key ? "sheen_quad_size" : "sheen_target.xy");
  write_values(source, glsl_quad_slots(kind, material), out);
  write_pictures(source, out);
  if (source->core)
    buffer_format(out, "%s%s", is_sprite ? "" : "in vec4 sheen_spot;\n", core_names);
  buffer_format(out, "\n%s\n", source->glsl);
  write_main(source, is_sprite, out);
}

void
glsl_write_fragment(ProgramKind kind, const Material *material, bool es, Buffer *out)
{
  write_heading(kind, es, out);
  if (kind == PROGRAM_RELAYED)
    write_relayed("in", material, out, NULL);
  else
    write_uniforms(UNIFORM_COUNT, kind, material, out);
  buffer_add_text(out, "uniform sampler2D sheen_texture;\n"
                       "out vec4 sheen_result;\n");
  if (kind != PROGRAM_ALIGNED && kind != PROGRAM_RELAYED)
    buffer_format(out, "flat in %s", quad_varyings);
  switch (kind) {
  case PROGRAM_ALIGNED: buffer_add_text(out, aligned_fragment); break;
  case PROGRAM_FLAT: buffer_add_text(out, flat_fragment); break;
  case PROGRAM_PLAIN: buffer_add_text(out, plain_fragment); break;
  case PROGRAM_VECTOR_TEXT: buffer_add_text(out, vector_text_fragment); break;
  case PROGRAM_AVERAGE: buffer_add_text(out, average_fragment); break;
  case PROGRAM_STRAIGHTEN: buffer_format(out, "%s%s", straight_helper, straighten_fragment); break;
  default: write_material(kind, material, out); break;
  }
}
