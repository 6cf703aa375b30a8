#include "engine/materials.h"

#include <assert.h>
#include <string.h>

#include "base/hash.h"
#include "lang/shader/imported.h"

static_assert((int)SHADER_SLOTS == LIMIT_MATERIAL_SLOTS &&
                  (int)LIMIT_SHADER_IMAGES == LIMIT_MATERIAL_INPUTS &&
                  (int)LIMIT_SHADER_PASSES == LIMIT_MATERIAL_PASSES &&
                  (int)LIMIT_PASS_PICTURES == LIMIT_MATERIAL_TEXTURES &&
                  (int)LIMIT_GLSL_SAMPLERS == LIMIT_MATERIAL_SAMPLERS &&
                  (int)SHADER_PICTURE_BEHIND == MATERIAL_BEHIND &&
                  (int)SHADER_PICTURE_FIRST_PASS == MATERIAL_FIRST_PASS,
              "a shader's slots and pictures are numbered as a material's are");

static void
add_samplers(const Shader *shader, const GlslPass *pass, MaterialSource *source)
{
  for (uint32_t i = 0; i < pass->sampler_count; i++) {
    const GlslSampler *sampler = &pass->samplers[i];
    source->samplers[source->sampler_count++] = (MaterialSampler){
        (int)imported_picture_number(shader, pass->pictures[sampler->picture]),
        .is_smooth = sampler->filter != GLSL_NEAREST, .has_mipmaps = sampler->filter == GLSL_MIPMAP,
        .repeats = sampler->repeats, .is_flipped = sampler->is_flipped};
  }
}

/* `source` has what the pass does not tell. */
static Material *
material_for_pass(const Shader *shader, size_t pass, const ShaderOptions *options,
                  MaterialSource source)
{
  ShaderGlsl glsl = shader_generate_pass(shader, pass, options);
  source.glsl = buffer_text(&glsl.text);
  source.core = shader->imported && shader->imported->kind == GLSL_BONSAI;
  source.slot_count = (int)shader_slot_count(shader);
  source.input_count = (int)shader->image_count;
  source.literal_count = (int)glsl.literals.count / 4;
  source.literals = glsl.literals.items;
  source.pictures = glsl.pictures;
  source.passes_before = (int)glsl.passes_before;
  source.tells_of_loops = glsl.tells_of_loops;
  if (shader->imported && glsl.has_samplers)
    add_samplers(shader, &shader->imported->passes[pass], &source);
  Material *material = material_new(&source);
  shader_glsl_free(&glsl);
  return material;
}

Material *
material_for_shader(const Shader *shader, const ShaderOptions *options)
{
  bool shows_pass =
      shader->pass_count && (options->shown_node || options->shown_variable || options->shown_pass);
  MaterialSource last = {.is_coarse = !shader->is_broken && shader->fine_reads == 0 && !shows_pass,
                         .pass_count = shader->is_broken ? 0 : (int)shader->pass_count};
  for (int pass = 0; pass < last.pass_count; pass++) {
    const Name *name = shader->passes[pass].name;
    MaterialSource source = {.pass_key = hash_bytes(HASH_START, name->text, name->size) | 1};
    last.passes[pass] = material_for_pass(shader, (size_t)pass, options, source);
  }
  Material *material = material_for_pass(shader, shader->pass_count, options, last);
  for (int pass = 0; pass < last.pass_count; pass++)
    material_unref(last.passes[pass]);
  return material;
}

static void
measure_pass(const void *shader, size_t pass, const float *values, const float own[2], int size[2])
{
  shader_pass_size(shader, pass, values, own, size);
}

Shading
shading_for_shader(const Shader *shader, Material *material, const ShaderNumbers *numbers,
                   const ShadingInput *inputs)
{
  return (Shading){material, numbers->at, inputs, measure_pass, shader};
}

static ShaderPicture
lend_picture(const Picture *picture)
{
  return picture ? (ShaderPicture){picture->pixels, picture->width, picture->height}
                 : (ShaderPicture){0};
}

static ShaderPicture
lend_pass(const TappedPass *pass)
{
  return (ShaderPicture){NULL, pass->width, pass->height, pass->numbers};
}

ShaderInputs
shader_inputs_of_tap(const TappedUse *use)
{
  ShaderInputs inputs = {.uv = {use->uv[0], use->uv[1]},
                         .own = lend_picture(use->own),
                         .density = use->density,
                         .is_sprite = use->is_sprite,
                         .screen_size = {use->screen_size[0], use->screen_size[1]},
                         .camera = {use->camera[0], use->camera[1]},
                         .zoom = use->zoom,
                         .time = use->time,
                         .frame = use->moment.frame,
                         .mouse = {use->moment.mouse[0], use->moment.mouse[1]},
                         .behind = lend_picture(use->behind)};
  memcpy(&inputs.numbers, use->values, sizeof inputs.numbers);
  memcpy(inputs.on_screen, use->on_screen, sizeof inputs.on_screen);
  memcpy(inputs.on_sheet, use->on_sheet, sizeof inputs.on_sheet);
  for (size_t i = 0; i < LIMIT_SHADER_IMAGES; i++)
    inputs.images[i] = lend_picture(use->inputs[i]);
  for (size_t i = 0; i < LIMIT_SHADER_PASSES; i++) {
    inputs.passes[i] = lend_pass(&use->passes[i]);
    inputs.last_passes[i] = lend_pass(&use->last_passes[i]);
  }
  return inputs;
}
