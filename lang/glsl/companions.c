#include "lang/glsl/companions.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/glsl/json.h"
#include "lang/glsl/kind.h"

typedef struct {
  Arena arena;
  FileVisitor *visit;
  void *context;
} Lister;

/* An ISF file's images are where it says, and Shadertoy's are beside the export. */
static void
list_images(Lister *lister, const GlslJson *json)
{
  EACH_JSON (member, json) {
    if (glsl_range_is_one_of(member->text, member->key, " PATH filepath src ")) {
      const char *path = glsl_json_text(&lister->arena, member);
      lister->visit(lister->context, *path == '/' ? strrchr(path, '/') + 1 : path);
    }
    list_images(lister, member);
  }
}

static void
list_includes(Lister *lister, const char *text)
{
  static const char tag[] = "@include ";
  for (const char *at = text; (at = strstr(at, tag));) {
    at += strlen(tag);
    at += strspn(at, " \"");
    const char *name = arena_copy(&lister->arena, at, strcspn(at, " \"\r\n"));
    lister->visit(lister->context, name);
    lister->visit(lister->context, glsl_package_path(name, &lister->arena));
  }
}

const char *
glsl_package_path(const char *name, Arena *arena)
{
  return arena_format(arena, "include/%.*s/%s", (int)strcspn(name, "."), name, name);
}

const char *
glsl_vertex_path(const char *path, Arena *arena)
{
  const char *dot = strrchr(path, '.');
  size_t size = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
  return arena_format(arena, "%.*s.vs", (int)size, path);
}

void
glsl_list_companions(const char *name, const char *text, FileVisitor *visit, void *context)
{
  Lister lister = {.visit = visit, .context = context};
  GlslKind kind;
  uint32_t json = glsl_json_find_header(text);
  if (!glsl_find_kind(text, &kind))
    return;
  if (kind == GLSL_ISF || kind == GLSL_SHADERTOY_EXPORT)
    list_images(&lister, glsl_json_parse(&lister.arena, text, &json));
  if (kind == GLSL_ISF)
    visit(context, glsl_vertex_path(name, &lister.arena));
  if (kind == GLSL_BONSAI)
    list_includes(&lister, text);
  if (kind == GLSL_SHADERTOY && ascii_equal_ignoring_case(name, GLSL_IMAGE_TAB))
    visit(context, GLSL_COMMON_TAB);
  arena_free(&lister.arena);
}
