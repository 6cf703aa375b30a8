#include "import/glsl/glsl.h"

#include "import/glsl/kinds.h"

static void
refuse_unknown(Job *job, const Code *file)
{
  Span sound = code_span(file, code_find(file, "mainSound", NULL));
  Span cube = code_span(file, code_find(file, "mainCubemap", NULL));
  Span godot = code_span(file, code_find(file, "shader_type", NULL));
  bool is_libretro = code_has(file, "pragma", "parameter") || code_has(file, "pragma", "stage") ||
                     code_has(file, "MVPMatrix", NULL);
  if (godot.end || is_libretro)
    job_error(
        job, godot,
        _("this is a shader for %s, which Sheen does not read. It reads those of Shadertoy, gl-transitions, ISF, LÖVE and bonsai-2d"),
        godot.end ? "Godot" : "libretro");
  else if (sound.end)
    job_error(job, sound, _("this Shadertoy code makes sound, which Sheen’s shaders cannot"));
  else if (cube.end)
    job_error(job, cube, _("this Shadertoy code draws a cube map, which Sheen does not have"));
  else
    job_error(
        job, code_span(file, code_find(file, "main", NULL)),
        _("this is no shader that Sheen knows. It needs mainImage (Shadertoy), vec4 transition (gl-transitions), vec4 effect (LÖVE), a JSON comment at the top (ISF), or its code between the lines @fs fs and @end"));
}

static void
import_by_kind(Job *job, const Code *file)
{
  static void (*const importers[GLSL_KIND_COUNT])(Job *, const Code *) = {
      [GLSL_SHADERTOY] = import_shadertoy,
      [GLSL_SHADERTOY_EXPORT] = import_shadertoy_export,
      [GLSL_TRANSITION] = import_transition,
      [GLSL_ISF] = import_isf,
      [GLSL_LOVE] = import_love,
      [GLSL_BONSAI] = import_bonsai,
  };
  if (glsl_find_kind(buffer_text(&file->text), &job->result.kind))
    importers[job->result.kind](job, file);
  else
    refuse_unknown(job, file);
}

bool
glsl_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  Job job = {files};
  Code file = {0};
  bool is_read = job_read(&job, path, &file, problem);
  if (is_read) {
    import_by_kind(&job, &file);
    if (job.has_failed)
      job.result.passes.count = 0;
    glsl_file_write(&job.result, stored);
  }
  code_free(&file);
  glsl_file_free(&job.result);
  arena_free(&job.arena);
  return is_read;
}
