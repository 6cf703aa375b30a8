// The standard fragment package, for shaders that LOADSHADER loads.
//
// These inputs stand ready:
//
//   vec2 vUv             where this fragment lies in the atlas
//   vec2 vLocalUv        where it lies in the sprite, from 0 to 1
//   vec2 vSize           the drawn size, in screen pixels
//   vec3 vPosition       where it lies in the world
//   vec4 vColor          the color to multiply by
//   vec4 vColorOverride  a color to mix in by its alpha
//   vec4 vParams         what shader_params({params: ...}) gave
//   vec4 vBytes          times 255: x is 0 for a picture, 1 for a pixel font and 2 for a vector
//                        font; z has the flags 1 (flip_x), 2 (flip_y) and 4 (a layer)

// Neither GLSL 3.30 nor GLSL ES 3.00 has textures apart from their samplers, so here the two are
// plain structs, and the functions that read them go by other names.
struct sheen_Texture { int binding; };
struct sheen_Sampler { bool is_linear; };
struct sheen_Source { sheen_Texture image; sheen_Sampler how; };

const sheen_Texture uTex = sheen_Texture(0);
const sheen_Texture uFontTex = sheen_Texture(1);
const sheen_Sampler uNearestSampler = sheen_Sampler(false);
const sheen_Sampler uLinearSampler = sheen_Sampler(true);

vec4 sheen_sample(sheen_Source from, vec2 uv) {
  return sheen_atlas(uv, from.how.is_linear);
}

// An atlas has one level of detail.
vec4 sheen_sample(sheen_Source from, vec2 uv, float level) {
  return sheen_sample(from, uv);
}

vec4 sheen_sample_beside(sheen_Source from, vec2 uv, ivec2 offset) {
  return sheen_sample(from, uv + vec2(offset) / sheen_atlas_size());
}

vec4 sheen_fetch(sheen_Source from, ivec2 texel, int level) {
  return sheen_atlas((vec2(texel) + 0.5) / sheen_atlas_size(), false);
}

ivec2 sheen_measure(sheen_Source from, int level) {
  return ivec2(sheen_atlas_size());
}

#define texture2D sheen_Texture
#define sampler sheen_Sampler
#define sampler2D sheen_Source
#define texture sheen_sample
#define textureLod sheen_sample
#define textureOffset sheen_sample_beside
#define texelFetch sheen_fetch
#define textureSize sheen_measure

// Whether flags has any of the bits of flag.
bool hasFlag(int flags, int flag) {
  return bool(flags & flag);
}

// The middle one of three.
float median(float a, float b, float c) {
  return clamp(c, min(a, b), max(a, b));
}

// The straight color of a picture at uv. Text is white, with its coverage as alpha.
vec4 getTexColor(vec4 bytes, vec2 uv) {
  int kind = int(round(bytes.x * 255.0));
  if (kind < 2)
    return sheen_atlas(uv, false);
  if (kind > 2)
    return vec4(1.0);

  // The field goes from 0 to 1 over 8 texels, and the edge is one drawn pixel wide.
  vec3 field = sheen_atlas(uv, true).rgb;
  vec2 texel = vUv * sheen_atlas_size();
  float pixel = 0.5 * (length(dFdx(texel)) + length(dFdy(texel)));
  float inside = (median(field.r, field.g, field.b) - 0.5) * max(8.0 / pixel, 1.0);
  return vec4(vec3(1.0), clamp(inside + 0.5, 0.0, 1.0));
}
