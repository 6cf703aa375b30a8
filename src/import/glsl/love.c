/* LÖVE: a function `effect`, and perhaps one called `position`, in GLSL with a few words of its
 * own. Sheen applies a sprite's color after its shader, so the color that it is given is white. */
#include "import/glsl/kinds.h"
#include "import/glsl/vertex.h"

#define WINDOW_SIZE "sheen_screen_size * sheen_zoom"

static const Given shared_givens[] = {
    {"vec4", "love_ScreenSize", "vec4(" WINDOW_SIZE ", 1.0, 0.0)"},
    {"vec4", "ConstantColor", "vec4(1.0)"},
};

static const Given pixel_givens[] = {
    {"vec4", RESULT},
    {"vec2", "love_PixelCoord", "floor(sheen_screen_uv * " WINDOW_SIZE ") + 0.5"},
};

/* A vertex stage passes these on. */
static const Given varyings[] = {
    {"vec4", "VaryingTexCoord", "vec4(sheen_gl_uv, 0.0, 1.0)"},
    {"vec4", "VaryingColor", "vec4(1.0)"},
};

#define PROJECTION \
  "mat4(2.0 / sheen_gl_resolution.x, 0, 0, 0, 0, 2.0 / sheen_gl_resolution.y, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1)"

static const Given vertex_givens[] = {
    {"vec4", POSITION},
    {"vec4", "VertexPosition", "vec4(sheen_gl_uv * sheen_gl_resolution, 0.0, 1.0)"},
    {"vec4", "VertexTexCoord", "vec4(sheen_gl_uv, 0.0, 1.0)"},
    {"vec4", "VertexColor", "vec4(1.0)"},
    {"mat4", "TransformMatrix", "mat4(1.0)"},
    {"mat4", "ProjectionMatrix", PROJECTION},
    {"mat4", "TransformProjectionMatrix", PROJECTION},
};

/* Texel is no macro, since LÖVE's own examples call an image `texture`. */
static const char prelude[] =
    "#define number float\n"
    "#define extern uniform\n"
    "#define Image sampler2D\n"
    "#define CubeImage samplerCube\n"
    "#define ArrayImage sampler2DArray\n"
    "#define VolumeImage sampler3D\n"
    "#define LOVE_HIGHP_OR_MEDIUMP\n"
    "vec4 Texel(sampler2D image, vec2 uv) { return texture(image, uv); }\n"
    "vec4 Texel(sampler2D image, vec2 uv, float bias) { return texture(image, uv); }\n"
    "vec4 Texel(samplerCube image, vec3 way) { return texture(image, way); }\n"
    "vec4 Texel(sampler2DArray image, vec3 place) { return texture(image, place); }\n"
    "vec4 Texel(sampler3D image, vec3 place) { return texture(image, place); }\n"
    "#define gammaCorrectColor(color) (color)\n"
    "#define unGammaCorrectColor(color) (color)\n";

static void
start_stage(Stage *stage, bool has_vertex_stage)
{
  stage_give(stage, shared_givens, COUNT_OF(shared_givens));
  stage_declare_sampler(stage, "MainTex");
  stage_declare_old_reads(stage);
  code_add_ours(&stage->code, prelude);
  code_add_ours(&stage->code, stage->is_vertex ? "#define VERTEX\n#define varying out\n"
                                               : "#define PIXEL\n#define varying in\n");
  if (has_vertex_stage)
    code_add_ours(&stage->code, "varying vec4 VaryingTexCoord, VaryingColor;\n");
  else
    stage_give(stage, varyings, COUNT_OF(varyings));
}

void
import_love(Job *job, const Code *file)
{
  bool has_vertex_stage = code_has(file, "vec4", "position") && code_has(file, "VERTEX", NULL);
  Stage pixel = {job, .entry = "vec4 effect(vec4 color, Image picture, vec2 uv, vec2 place)"};
  Stage vertex = {job, true, "vec4 position(mat4 transform, vec4 place)"};
  start_stage(&pixel, has_vertex_stage);
  stage_give(&pixel, pixel_givens, COUNT_OF(pixel_givens));
  bool is_compiled = stage_compile(
      &pixel, file,
      RESULT " = effect(VaryingColor, MainTex, VaryingTexCoord.xy, love_PixelCoord);");
  if (is_compiled && has_vertex_stage) {
    start_stage(&vertex, true);
    stage_give(&vertex, vertex_givens, COUNT_OF(vertex_givens));
    is_compiled =
        stage_compile(&vertex, file,
                      "VaryingTexCoord = VertexTexCoord; VaryingColor = VertexColor;\n" POSITION
                      " = position(TransformProjectionMatrix, VertexPosition);");
  }

  Channel own = own_channel("MainTex", false);
  if (is_compiled)
    link_pass(&(PassPlan){.fragment = &pixel,
                          .vertex = has_vertex_stage ? &vertex : NULL,
                          .channels = &own,
                          .channel_count = 1});
  stage_free(&pixel);
  stage_free(&vertex);
}
