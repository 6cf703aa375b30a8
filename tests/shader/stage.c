#include "tests/shader/stage.h"

#include <math.h>

#include "engine/engine.h"
#include "engine/materials.h"
#include "host/headless.h"
#include "tests/support/memory-files.h"

static Headless *contexts[DEVICE_COUNT];
static Gpu *gpus[DEVICE_COUNT];

int
stage_run(void)
{
  /* Mesa would otherwise offer newer versions, which forgive more. */
  g_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", TRUE);
  g_setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", TRUE);
  int status = g_test_run();
  for (Device device = ON_GL; device < DEVICE_COUNT; device++)
    if (gpus[device])
      gpu_free(stage_gpu(device));
  for (Device device = ON_GL; device < DEVICE_COUNT; device++)
    g_clear_pointer(&contexts[device], headless_free);
  return status;
}

Program *
stage_load(const char *text, const char *glsl)
{
  g_autoptr(MemoryFiles) memory = memory_files_new(text);
  if (glsl)
    memory_files_put(memory, "a.glsl", glsl, -1);
  return program_load(&memory->files, "main.bas", &engine_library);
}

Program *
stage_load_shader(const char *members, const char *lines)
{
  g_autofree char *text =
      g_strdup_printf("SHADER \"s\"\n%s%sWHEN DRAWING\n%s\nEND WHEN\nEND SHADER\n", members,
                      *members ? "\n" : "", lines);
  return stage_load(text, NULL);
}

const Shader *
stage_shader(const Program *program)
{
  Buffer report = {0};
  program_print_diagnostics(program, "", false, &report);
  g_assert_cmpstr(buffer_text(&report), ==, "");
  g_assert_false(program->shaders.items[0]->is_broken);
  return program->shaders.items[0];
}

void
stage_assert_error(const Program *program, const Diagnostics *diagnostics, uint32_t line,
                   const char *words)
{
  EACH_ITEM (Diagnostic, error, &diagnostics->list) {
    if (error->severity != SEVERITY_ERROR)
      continue;
    uint32_t found = source_position(program_source(program, error->span), error->span.start).line;
    if (!strstr(error->message, words) || (line && found != line))
      g_error("expected “%s” on line %u, but line %u has: %s", words, line, found, error->message);
    return;
  }
  g_error("expected “%s”, but there is no error", words);
}

Picture *
stage_picture(int width, int height)
{
  Picture *picture = picture_new(width, height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      memcpy(picture_at(picture, x, y),
             (uint8_t[]){(uint8_t)(x * 16), (uint8_t)(y * 16), (uint8_t)(x * 37 + y * 101), 255},
             4);
  return picture;
}

ShaderInputs
stage_inputs(const Shader *shader, const Picture *picture)
{
  return shader_inputs(shader, (ShaderPicture){picture->pixels, picture->width, picture->height});
}

Gpu *
stage_gpu(Device device)
{
  Problem problem;
  if (!contexts[device] && !(contexts[device] = headless_new_with_api(device == ON_GLES, &problem)))
    g_error("%s", problem.message);
  headless_make_current(contexts[device]);
  if (!gpus[device] && !(gpus[device] = gpu_new(&problem)))
    g_error("%s", problem.message);
  return gpus[device];
}

void
stage_put(Picture *picture, int x, int y, ShaderValue color)
{
  for (int i = 0; i < 4; i++)
    picture_at(picture, x, y)[i] =
        color.parts[3] * 255 < 0.5F ? 0 : (uint8_t)lroundf(color.parts[i] * 255);
}

static Picture *
shade_on_cpu(const Shader *shader, ShaderInputs inputs)
{
  static const uint8_t black[] = {0, 0, 0, 255};
  ShaderPassCache cache = {0};
  inputs.cache = &cache;
  inputs.behind = (ShaderPicture){black, 1, 1};
  inputs.frame = roundf(inputs.time * 60);
  Picture *picture =
      picture_new(inputs.own.width * (int)inputs.zoom, inputs.own.height * (int)inputs.zoom);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++) {
      inputs.uv[0] = ((float)x + 0.5F) / (float)picture->width;
      inputs.uv[1] = ((float)y + 0.5F) / (float)picture->height;
      stage_put(picture, x, y, shader_evaluate(shader, &inputs, NULL, NULL));
    }
  shader_pass_cache_free(&cache);
  return picture;
}

static ImageId
add_image(Scene *scene, ShaderPicture lent)
{
  g_autoptr(Picture) picture = picture_new(lent.width, lent.height);
  memcpy(picture->pixels, lent.pixels, (size_t)lent.width * lent.height * 4);
  return scene_add_image(scene, picture, NULL);
}

Picture *
stage_shade(Device device, const Shader *shader, const ShaderInputs *inputs,
            const ShaderOptions *options)
{
  if (device == ON_CPU)
    return shade_on_cpu(shader, *inputs);

  Scene *scene = scene_new();
  ShadingInput images[LIMIT_SHADER_IMAGES] = {0};
  for (int i = 0; i < LIMIT_SHADER_IMAGES; i++)
    if (inputs->images[i].pixels)
      images[i] = (ShadingInput){INPUT_IMAGE, add_image(scene, inputs->images[i])};
  Material *material = material_for_shader(shader, options ? options : &(ShaderOptions){0});
  Chain chain = {{shading_for_shader(shader, material, &inputs->numbers, images)}, 1};

  Problem problem;
  Picture *picture = scene_shade_image(scene, stage_gpu(device), add_image(scene, inputs->own),
                                       &chain, (int)inputs->zoom, inputs->time, &problem);
  if (!picture)
    g_error("%s\n%s\n%s", shader->source->text, material_source(material)->glsl, problem.message);
  material_unref(material);
  scene_free(scene);
  return picture;
}

uint32_t
stage_pixel(const Picture *picture, int x, int y)
{
  uint32_t pixel;
  memcpy(&pixel, picture_at(picture, x, y), sizeof pixel);
  return GUINT32_FROM_BE(pixel);
}

int
stage_count_differences(const Picture *a, const Picture *b, int tolerance)
{
  int count = 0;
  for (int at = 0; at < a->width * a->height * 4; at += 4) {
    int most = 0;
    for (int i = at; i < at + 4; i++)
      most = MAX(most, abs(a->pixels[i] - b->pixels[i]));
    count += most > tolerance;
  }
  return count;
}
