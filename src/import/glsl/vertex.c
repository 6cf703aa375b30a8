#include "import/glsl/vertex.h"

#include <string.h>

enum { CORNERS = 4 };

/* A point's share of each corner of a triangle in clip space, which allows for perspective. */
static const char weigh[] =
    "vec3 sheen_gl_weigh(vec4 a, vec4 b, vec4 c, vec2 uv) {\n"
    "  mat3 sides = mat3(cross(b.xyw, c.xyw), cross(c.xyw, a.xyw), cross(a.xyw, b.xyw));\n"
    "  vec3 shares = vec3(uv * 2.0 - 1.0, 1.0) * sides * sign(dot(a.xyw, sides[0]));\n"
    "  float sum = shares.x + shares.y + shares.z;\n"
    "  return sum > 0.0 ? shares / sum : vec3(-1.0);\n"
    "}\n";

static const char choose_triangle[] =
    "  sheen_gl_uv = uv;\n"
    "  vec3 a = sheen_gl_weigh(p0, p1, p2, uv), b = sheen_gl_weigh(p1, p2, p3, uv);\n"
    "  vec4 w = min(b.x, min(b.y, b.z)) >= 0.0 ? vec4(0.0, b) : vec4(a, 0.0);\n";

static const Global *
find_global(const Stage *stage, const char *name)
{
  EACH_ITEM (const Global, global, &stage->module.globals)
    if (strcmp(global->name, name) == 0)
      return global;
  return NULL;
}

const Global *
vertex_find_output(const Stage *vertex, const Global *input)
{
  const Global *output = vertex ? find_global(vertex, input->name) : NULL;
  bool fits = output && output->kind == GLOBAL_OUT && input->kind == GLOBAL_IN &&
              !input->other_type && !output->other_type && output->columns == input->columns &&
              memcmp(&output->type, &input->type, sizeof input->type) == 0;
  return fits ? output : NULL;
}

/* For each value that passes between the stages: a line that keeps it at a corner, or, after the
 * last corner, one that mixes what was kept. */
static void
write_varyings(const Stage *vertex, const Stage *fragment, int corner, Buffer *out)
{
  Arena *arena = &vertex->job->arena;
  int n = 0;
  EACH_ITEM (const Global, input, &fragment->module.globals) {
    const Global *output = input->is_used ? vertex_find_output(vertex, input) : NULL;
    for (uint32_t i = 0; output && i < glsl_item_count(input->type); i++, n++) {
      const char *item = input->type.length ? arena_format(arena, "[%u]", i) : "";
      const char *type = input->columns
                             ? arena_format(arena, "mat%ux%u", input->columns, input->type.width)
                             : glsl_type_name(input->type);
      if (corner < CORNERS)
        buffer_format(out, "  %s k%d_%d = %s%s;\n", type, n, corner, output->target, item);
      else if (input->type.base != GLSL_FLOAT)
        buffer_format(out, "  %s%s = k%d_3;\n", input->target, item, n);
      else
        buffer_format(out, "  %s%s = k%d_0 * w.x + k%d_1 * w.y + k%d_2 * w.z + k%d_3 * w.w;\n",
                      input->target, item, n, n, n, n);
    }
  }
}

void
vertex_write(const Stage *vertex, const Stage *fragment, const char *setup, Buffer *out)
{
  buffer_format(out,
                "%svec4 sheen_gl_corner(vec2 uv) {\n  sheen_gl_uv = uv;\n%s  v_entry();\n"
                "  return %s;\n}\nbool sheen_gl_rasterize() {\n  vec2 uv = sheen_gl_uv;\n",
                weigh, setup, find_global(vertex, POSITION)->target);
  for (int corner = 0; corner < CORNERS; corner++) {
    buffer_format(out, "  vec4 p%d = sheen_gl_corner(vec2(%d, %d));\n", corner, corner % 2,
                  corner / 2);
    write_varyings(vertex, fragment, corner, out);
  }
  buffer_add_text(out, choose_triangle);
  write_varyings(vertex, fragment, CORNERS, out);
  buffer_add_text(out, "  return min(min(w.x, w.y), min(w.z, w.w)) > -1e-5;\n}\n");
}
