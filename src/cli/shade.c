#include "cli/shading.h"
#include "engine/materials.h"
#include "host/headless.h"
#include "host/outputs.h"
#include "project/export/own-files.h"
#include "project/replace.h"
#include "render/render.h"

static int
report_refusal(const ShadingJob *job, const char *log)
{
  Diagnostics diagnostics = {0};
  shader_explain_log(job->shader, log, &diagnostics);
  EACH_ITEM (Diagnostic, diagnostic, &diagnostics.list)
    cli_print_diagnostic(job->game, diagnostic);
  diagnostics_free(&diagnostics);
  return STATUS_FAULT;
}

static Picture *
shade(const ShadingJob *job, Scene *scene, Gpu *gpu, Material *material, Problem *problem)
{
  ShadingInput inputs[LIMIT_SHADER_IMAGES] = {0};
  for (size_t i = 0; i < LIMIT_SHADER_IMAGES; i++)
    if (job->images[i])
      inputs[i] = (ShadingInput){INPUT_IMAGE, scene_add_image(scene, job->images[i], problem)};
  Chain chain = {{shading_for_shader(job->shader, material, &job->inputs.numbers, inputs)}, 1};
  ImageId image = scene_add_image(scene, job->picture, problem);
  return image ? scene_shade_image(scene, gpu, image, &chain, (int)job->inputs.zoom,
                                   job->inputs.time, problem)
               : NULL;
}

static int
write_picture(Picture *picture, const char *path)
{
  g_autoptr(GError) error = NULL;
  Buffer png = {0};
  picture_encode_png(picture, &png);
  picture_unref(picture);
  file_replace(path, png.data, png.size, &error);
  buffer_free(&png);
  return error ? cli_fail("%s", error->message) : STATUS_FINE;
}

static int
shade_to_file(const ShadingJob *job, Gpu *gpu, const char *path)
{
  Problem problem;
  Scene *scene = scene_new();
  Material *material =
      material_for_shader(job->shader, &(ShaderOptions){.tunables = job->inputs.tunables});
  const char *log = gpu_check_material(gpu, material, MATERIAL_ON_LAYER);
  Picture *picture = log ? NULL : shade(job, scene, gpu, material, &problem);
  material_unref(material);
  scene_free(scene);
  if (log)
    return report_refusal(job, log);
  return picture ? write_picture(picture, path) : cli_fail("%s", problem.message);
}

int
command_shade(int argc, char **argv)
{
  g_auto(ShadingJob) job = {0};
  int status = shading_job_start(&job, &argc, &argv, "FILE SHADER IN.png OUT.png");
  if (status != STATUS_FINE)
    return status;

  Problem problem;
  if (!output_check_apart(argv[4], argv[3], &problem) ||
      !own_files_check(job.game->folder, job.game->program, argv[4], &problem) ||
      !output_check_kind(argv[4], OUTPUT_PNG, &problem))
    return cli_fail("%s", problem.message);
  Headless *headless = headless_new(&problem);
  Gpu *gpu = headless ? gpu_new(&problem) : NULL;
  status = gpu ? shade_to_file(&job, gpu, argv[4]) : cli_fail("%s", problem.message);
  gpu_free(gpu);
  g_clear_pointer(&headless, headless_free);
  return status;
}
