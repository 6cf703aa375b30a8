#include "render/gl.h"

#include <stddef.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#endif

#ifdef GL_FUNCTIONS

#define GL_DEFINE(Type, name) Type name;
GL_FUNCTIONS(GL_DEFINE)

bool
gl_load(void *(*find)(const char *name))
{
  bool has_all = true;
#define GL_FIND(Type, name) has_all &= ((name) = (Type)find(#name)) != NULL;
  GL_FUNCTIONS(GL_FIND)
  return has_all;
}

#else

bool
gl_load(void *(*find)(const char *name))
{
  return true;
}

#endif

bool
gl_is_lost(void)
{
#ifdef __EMSCRIPTEN__
  return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
#else
  return false;
#endif
}
