/* The pictures of the node list. Each is a small shader, run on the CPU over a made-up scene. */
#include <math.h>
#include <string.h>

#include "lang/graph/palette.h"

/* A sun behind hills, with a clear margin for outlines to be drawn in. */
static const char scene[] = "sky = MIX(#3060D0, #FFB070, UV.y * 1.4)\n"
                            "sun = STEP(LENGTH((UV - (0.68, 0.38)) * (4, 3)), 0.6)\n"
                            "hill = STEP(0.66 + 0.1 * SIN(UV.x * 7 + 2), UV.y)\n"
                            "rim = MAX(ABS(UV.x - 0.5), ABS(UV.y - 0.5))\n"
                            "SET COLOR = MIX(MIX(sky, #FFF4B0, sun), #1C7848, hill) * (rim < 0.46)";

typedef struct {
  Files files;
  const char *text;
} OneFile;

static bool
exists(Files *files, const char *path)
{
  return true;
}

static void
list_nothing(Files *files, const char *folder, FileVisitor *visit, void *context)
{
}

static bool
read_text(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  buffer_add_text(contents, ((OneFile *)files)->text);
  return true;
}

static bool
draw(const char *members, const char *lines, const Library *library, ShaderPicture own,
     uint8_t *pixels)
{
  Buffer text = {0};
  buffer_format(&text, "SHADER \"sample\"\n%s\nWHEN DRAWING\n%s\nEND WHEN\nEND SHADER\n", members,
                lines);
  OneFile file = {{exists, list_nothing, read_text}, buffer_text(&text)};
  Program *program = program_load(&file.files, "sample.bas", library);
  bool checks = !program_has_errors(program);
  ShaderInputs inputs = checks ? shader_inputs(program->shaders.items[0], own) : (ShaderInputs){0};
  inputs.time = 0.8F;
  inputs.behind = own;
  for (int i = 0; checks && i < own.width * own.height; i++) {
    int x = i % own.width, y = i / own.width;
    inputs.uv[0] = ((float)x + 0.5F) / (float)own.width;
    inputs.uv[1] = ((float)y + 0.5F) / (float)own.height;
    ShaderValue color = shader_evaluate(program->shaders.items[0], &inputs, NULL, NULL);
    for (int part = 0; part < 4; part++)
      pixels[i * 4 + part] = (uint8_t)lrintf(color.parts[part] * 255);
  }
  program_unref(program);
  buffer_free(&text);
  return checks;
}

typedef struct {
  const Recipe *recipe;
  const char *main; /* in the place of its start, or NULL */
} Filler;

static const char *
fill(void *context, int hole, const Node *piece, const Node *parent)
{
  const Filler *filler = context;
  const char *start = filler->recipe->inputs[hole].start;
  if (filler->main && hole == filler->recipe->main)
    return filler->main;
  return strcmp(start, "0") == 0 && filler->main ? "0.25" : start;
}

/* What works on one number is drawn as its curve. */
static bool
is_plotted(const Recipe *recipe)
{
  GraphType type = recipe->inputs[recipe->main].type;
  return recipe->group >= GROUP_SHAPING && recipe->group != GROUP_VECTORS && type <= GRAPH_NUMBER;
}

static void
write_showing(GraphType type, RecipeGroup group, Buffer *lines)
{
  const char *color = "shown";
  if (type == GRAPH_PAIR)
    color = group == GROUP_PLACES ? "OWNTEXTURE(shown)" : "RGB(shown, 0)";
  else if (type == GRAPH_TRIPLE && group == GROUP_PICTURES)
    color = "shown / 2 + 0.5";
  buffer_format(lines, "\nSET COLOR = %s", color);
}

static void
write_recipe(const PaletteItem *item, Buffer *members, Buffer *lines)
{
  const Recipe *recipe = item->form.recipe;
  bool is_curve = is_plotted(recipe);
  bool is_signed = recipe->group == GROUP_ARITHMETIC || recipe->group == GROUP_WAVES;
  if (recipe->function)
    buffer_format(members, "FUNCTION %s\n%s\nEND FUNCTION", recipe->form, recipe->function);
  buffer_format(lines, "along = %s\nshown = ", is_signed ? "UV.x * 6 - 3" : "UV.x * 1.2 - 0.1");
  form_write(&item->form, fill, &(Filler){recipe, is_curve ? "along" : NULL}, lines);
  if (is_curve)
    buffer_format(lines,
                  "\nunder = CLAMP((UV.y - %s) * OWN_SIZE.y + 0.5, 0, 1)\n"
                  "SET COLOR = MIX(#20222C, MIX(#8FC4FF, #2860B0, UV.y), under)",
                  is_signed ? "0.5 + shown / 5" : "0.85 + shown * 0.7");
  else
    write_showing(palette_result(item, GRAPH_NONE, GRAPH_ANY), recipe->group, lines);
}

bool
palette_draw_sample(const PaletteItem *item, const Library *library, int width, int height,
                    uint8_t *pixels)
{
  if (item->group == GROUP_OWN)
    return false;
  Buffer members = {0}, lines = {0};
  if (item->form.recipe) {
    write_recipe(item, &members, &lines);
  } else if (item->kind == PALETTE_GIVEN && item->result == GRAPH_PICTURE) {
    buffer_format(&lines, "SET COLOR = TEXTURE(%s, UV)", item->sample);
  } else {
    buffer_format(&lines, "shown = %s", item->sample);
    write_showing(item->kind == PALETTE_GIVEN ? item->result : GRAPH_COLOR, item->group, &lines);
  }

  uint8_t *own = NEW_MANY(uint8_t, (size_t)width * height * 4);
  bool is_drawn = draw("", scene, library, (ShaderPicture){NULL, width, height}, own) &&
                  draw(buffer_text(&members), buffer_text(&lines), library,
                       (ShaderPicture){own, width, height}, pixels);
  free(own);
  buffer_free(&members);
  buffer_free(&lines);
  return is_drawn;
}
