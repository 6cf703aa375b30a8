/* Only the driver can check hand-written GLSL. It is asked as each edit is read, so that its errors
 * are like any others: underlined and listed, while the last good picture runs on. */
#include "engine/materials.h"
#include "render/render.h"
#include "ui/window.h"

void sheen_glsl_attach(SheenWindow *window);

static void
ask_driver(Gpu *gpu, Program *program, const Shader *shader)
{
  Material *material = material_for_shader(shader, &(ShaderOptions){0});
  const char *log = gpu_check_material(gpu, material, MATERIAL_ON_LAYER);

  if (log)
    shader_explain_log(shader, log, &program->diagnostics);
  material_unref(material);
}

static void
on_checking(SheenWindow *window, Program *program, SheenSession *session)
{
  SheenDocument *document = sheen_session_get_document(session);

  /* Text that is as it was saved is left to the preview. */
  if (!document || !gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)) ||
      sheen_session_get_holds(session))
    return;
  const Source *edited = program_find_source(program, sheen_document_get_path(document));
  const Shader *shader = edited ? program_shader_at(program, edited->file, 0) : NULL;
  if (!shader || shader->node || shader->is_broken ||
      !sheen_picture_make_current(sheen_window_get_picture(window)))
    return;
  Gpu *gpu = graphics_gpu(sheen_session_get_graphics(session), NULL);
  ShaderGuard guard = sheen_window_get_shader_guard(window);
  if (!gpu || !guard.may_compile(guard.context, shader->name->text))
    return;
  ask_driver(gpu, program, shader);
  guard.survived(guard.context, shader->name->text);
}

void
sheen_glsl_attach(SheenWindow *window)
{
  g_signal_connect_object(sheen_window_get_session(window), "checking", G_CALLBACK(on_checking),
                          window, G_CONNECT_SWAPPED);
}
