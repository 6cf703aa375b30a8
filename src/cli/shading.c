#include "cli/shading.h"

#include <math.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/suggest.h"
#include "engine/assignment.h"
#include "lang/shader/imported.h"
#include "project/runner/decoder.h"

const Shader *
shading_find_shader(const Program *program, const char *name)
{
  const Shader *shader = program_find_shader(program, name);
  if (shader)
    return shader;

  Suggestion near = suggestion_for(name);
  g_autoptr(GString) names = g_string_new(NULL);
  EACH_ITEM (Shader *, other, &program->shaders) {
    suggestion_consider(&near, (*other)->name->text);
    g_string_append_printf(names, "%s“%s”", names->len ? ", " : "", (*other)->name->text);
  }
  if (near.best)
    cli_fail(_("the program has no shader “%s”. Did you mean “%s”?"), name, near.best);
  else if (names->len)
    cli_fail(_("the program has no shader “%s”. It has: %s"), name, names->str);
  else
    cli_fail(_("the program has no shaders"));
  return NULL;
}

static Picture *
read_picture(Files *files, const char *path, Problem *problem)
{
  Buffer bytes = {0};
  Picture *picture = NULL;
  if (files_read(files, path, LIMIT_PICTURE_FILE_BYTES, &bytes, problem))
    picture = decoder_picture(bytes.data, bytes.size, path, problem);
  buffer_free(&bytes);
  return picture;
}

static bool
read_input(ShadingJob *job, const char *path, Problem *problem)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
  if (!file)
    return problem_set(problem, "%s", error->message);
  job->picture = decoder_picture(g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                                 path, problem);
  return job->picture;
}

/* The program does not run, so its LOADIMG lines are looked up. Every layer, and the last frame, is
 * the image that is being shaded. */
static bool
read_image(ShadingJob *job, const char *name, Picture **picture, Problem *problem)
{
  const char *own_file = shader_image_file(job->shader, name);
  if (own_file)
    return (*picture = read_picture(folder_files(job->game->folder), own_file, problem));
  EACH_ITEM (Asset, asset, &job->game->program->assets)
    if (asset->role == ROLE_IMAGE && asset->name && asset->file &&
        g_ascii_strcasecmp(asset->name->string->text, name) == 0)
      return (*picture = read_picture(folder_files(job->game->folder), asset->file->string->text,
                                      problem));

  if (g_regex_match_simple("^(layer [0-7]|last frame)$", name, G_REGEX_CASELESS, 0))
    *picture = picture_ref(job->picture);
  return *picture || !*name ||
         problem_set(problem,
                     _("no LOADIMG line has both the name “%s” and a file in plain quotes"), name);
}

static Constant
read_tunable(void *tunables, const Parameter *tunable)
{
  const Constant *value = g_hash_table_lookup(tunables, tunable);
  return value ? *value : tunable->value;
}

static bool
apply_setting(ShadingJob *job, const char *text, const char **image_names, Problem *problem)
{
  Assignment assignment;
  if (!assignment_parse(&assignment, text, job->game->program, job->shader, problem))
    return false;
  if (!assignment.shader) {
    Constant value = assignment.parameter->value;
    memcpy(value.parts, assignment.parts, sizeof value.parts);
    g_hash_table_insert(job->tunables, (void *)assignment.parameter,
                        g_memdup2(&value, sizeof value));
    return true;
  }
  if (assignment.shader != job->shader)
    return problem_set(problem, _("“%s” is for another shader than “%s”"), text,
                       job->shader->name->text);

  const ShaderParameter *parameter =
      shader_find_parameter(job->shader, assignment.parameter->spelling);
  if (assignment.parameter->use == USE_LIST)
    return shader_set_list(job->shader, parameter, assignment.items[0], assignment.item_count,
                           &job->inputs.numbers, problem);
  if (assignment.image)
    image_names[parameter->index] = assignment.image;
  return assignment.image || shader_set_parameter(parameter, assignment.parts, assignment.count,
                                                  &job->inputs.numbers, problem);
}

static ShaderPicture
lend(const Picture *picture)
{
  return picture ? (ShaderPicture){picture->pixels, picture->width, picture->height}
                 : (ShaderPicture){0};
}

static int
check_loops(const ShadingJob *job)
{
  Span place;
  Problem problem;
  if (shader_check_loops(job->shader, &job->inputs.numbers, job->inputs.tunables, &place, &problem))
    return STATUS_FINE;
  cli_print_diagnostic(job->game, &(Diagnostic){SEVERITY_ERROR, place, problem.message});
  return STATUS_FAULT;
}

static int
set_parameters(ShadingJob *job, char **settings)
{
  Problem problem;
  const char *image_names[LIMIT_SHADER_IMAGES] = {0};
  for (size_t i = 0; i < job->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &job->shader->parameters[i];
    if (parameter->width == 0 && parameter->parameter->value.string)
      image_names[parameter->index] = parameter->parameter->value.string->text;
  }
  for (; settings && *settings; settings++)
    if (!apply_setting(job, *settings, image_names, &problem))
      return cli_misuse("--set: %s", problem.message);

  for (size_t i = 0; i < job->shader->image_count; i++) {
    if (image_names[i] && !read_image(job, image_names[i], &job->images[i], &problem))
      return cli_fail("%s", problem.message);
    job->inputs.images[i] = lend(job->images[i]);
  }
  return check_loops(job);
}

int
shading_job_start(ShadingJob *job, int *argc, char ***argv, const char *operands)
{
  static const uint8_t black[] = {0, 0, 0, 255};
  int zoom = 1;
  g_autofree char *time = NULL;
  g_auto(GStrv) settings = NULL;
  const GOptionEntry entries[] = {
      {"scale", 0, 0, G_OPTION_ARG_INT, &zoom, N_("Enlarge the image N times; this is ZOOM"), "N"},
      {"time", 0, 0, G_OPTION_ARG_STRING, &time, N_("The TIME, in seconds"), "S"},
      {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings, N_("Give a parameter another value"),
       N_("NAME=VALUE")},
      {0}};
  double seconds = 0;
  if (!cli_parse(argc, argv, operands, entries))
    return STATUS_USAGE;
  if (zoom < 1)
    return cli_misuse(_("--scale takes a whole number from 1 up, and not %d"), zoom);
  if (time &&
      (!*time || number_parse(time, strlen(time), &seconds) != strlen(time) || !isfinite(seconds)))
    return cli_misuse(_("--time takes a number of seconds such as 2.5, and not “%s”"), time);

  Problem problem;
  job->game = opened_game_new((*argv)[1], false);
  job->shader = job->game ? shading_find_shader(job->game->program, (*argv)[2]) : NULL;
  if (!job->shader)
    return STATUS_FAULT;
  if (!read_input(job, (*argv)[3], &problem))
    return cli_fail("%s", problem.message);

  job->tunables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  job->inputs = shader_inputs(job->shader, lend(job->picture));
  job->inputs.zoom = (float)zoom;
  job->inputs.time = (float)fmod(seconds, SHADER_TIME_PERIOD);
  job->inputs.frame = roundf(job->inputs.time * FRAMES_PER_SECOND);
  job->inputs.behind = (ShaderPicture){black, 1, 1};
  job->inputs.cache = &job->cache;
  job->inputs.tunables = (Tunables){read_tunable, job->tunables};
  return set_parameters(job, settings);
}

void
shading_job_clear(ShadingJob *job)
{
  for (size_t i = 0; i < LIMIT_SHADER_IMAGES; i++)
    g_clear_pointer(&job->images[i], picture_unref);
  shader_pass_cache_free(&job->cache);
  g_clear_pointer(&job->picture, picture_unref);
  g_clear_pointer(&job->tunables, g_hash_table_unref);
  g_clear_pointer(&job->game, opened_game_free);
}
