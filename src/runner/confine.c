#include "runner/confine.h"

#include <epoxy/gl.h>
#include <glib.h>

#include "host/headless.h"

/* Drivers load what they find there as code, so the user's other programs do not share it. */
static char *
make_shader_cache(void)
{
  char *folder = g_build_filename(g_get_user_cache_dir(), "sheen", "shaders", NULL);

  g_mkdir_with_parents(folder, 0700);
  g_setenv("MESA_SHADER_CACHE_DIR", folder, TRUE);
  g_setenv("__GL_SHADER_DISK_CACHE_PATH", folder, TRUE);
  return folder;
}

SandboxRights
runner_limit_files(bool draws)
{
  g_autofree char *cache = draws ? make_shader_cache() : NULL;

  /* Without Landlock, the driver must do with what it has opened by then. */
  return sandbox_limit_files(&(SandboxPath){cache, SANDBOX_WRITE}, 1) ? SANDBOX_OPENS_FILES
                                                                      : SANDBOX_OPENS_NOTHING;
}

bool
runner_open_gl(Problem *problem)
{
  return headless_new(problem) && glGetString(GL_VERSION);
}
