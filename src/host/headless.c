/* EGL is loaded by hand: the standalone player must start on a machine without it, and libepoxy
 * aborts where a library is missing. */
#include "host/headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "render/gl-load.h"

struct Headless {
  void *(*find)(const char *name);
  EGLDisplay display;
  EGLContext context;
  EGLenum api;
};

#define EGL_CALL(headless, Type, name) ((Type)(headless)->find(name))

bool
headless_wants_es(void)
{
  const char *choice = getenv("SHEEN_GL");
  return choice && strcmp(choice, "es") == 0;
}

static bool
make_current(Headless *headless, EGLContext context)
{
  return EGL_CALL(headless, PFNEGLBINDAPIPROC, "eglBindAPI")(headless->api) &&
         EGL_CALL(headless, PFNEGLMAKECURRENTPROC,
                  "eglMakeCurrent")(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* EGL may offer an API whose library is not installed, and libepoxy needs that. */
static bool
has_library(EGLenum api)
{
  return SHEEN_STANDALONE || (api == EGL_OPENGL_API ? dlopen("libOpenGL.so.0", RTLD_LAZY) ||
                                                          dlopen("libGL.so.1", RTLD_LAZY)
                                                    : dlopen("libGLESv2.so.2", RTLD_LAZY) != NULL);
}

static bool
open_context(Headless *headless)
{
  static const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                                   3,
                                   EGL_CONTEXT_MINOR_VERSION,
                                   3,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                   EGL_NONE};
  static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};

  /* It stays loaded, and the display stays open: other contexts in the process share both. */
  void *library = dlopen("libEGL.so.1", RTLD_LAZY);
  if (!library || !(headless->find = (void *(*)(const char *))dlsym(library, "eglGetProcAddress")))
    return false;
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
      EGL_CALL(headless, PFNEGLGETPLATFORMDISPLAYEXTPROC, "eglGetPlatformDisplayEXT");
  headless->display = get_display ? get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL) : NULL;
  if (!headless->display ||
      !EGL_CALL(headless, PFNEGLINITIALIZEPROC, "eglInitialize")(headless->display, NULL, NULL) ||
      !EGL_CALL(headless, PFNEGLBINDAPIPROC, "eglBindAPI")(headless->api))
    return false;
  headless->context = EGL_CALL(headless, PFNEGLCREATECONTEXTPROC, "eglCreateContext")(
      headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
      headless->api == EGL_OPENGL_API ? desktop : es);
  return headless->context && make_current(headless, headless->context) && gl_load(headless->find);
}

Headless *
headless_new_with_api(bool es, Problem *problem)
{
  Headless *headless = NEW(Headless);
  headless->api = es ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
  if (has_library(headless->api) && open_context(headless))
    return headless;
  headless_free(headless);
  problem_set(problem,
              _("drawing without a window needs %s through EGL. Install Mesa’s EGL driver"),
              es ? "OpenGL ES 3.0" : "OpenGL 3.3");
  return NULL;
}

Headless *
headless_new(Problem *problem)
{
  Headless *desktop = headless_wants_es() ? NULL : headless_new_with_api(false, NULL);
  return desktop ? desktop : headless_new_with_api(true, problem);
}

void
headless_free(Headless *headless)
{
  if (headless && headless->context) {
    if (EGL_CALL(headless, PFNEGLGETCURRENTCONTEXTPROC, "eglGetCurrentContext")() ==
        headless->context)
      make_current(headless, EGL_NO_CONTEXT);
    EGL_CALL(headless, PFNEGLDESTROYCONTEXTPROC, "eglDestroyContext")
    (headless->display, headless->context);
  }
  free(headless);
}

void
headless_make_current(Headless *headless)
{
  make_current(headless, headless->context);
}
