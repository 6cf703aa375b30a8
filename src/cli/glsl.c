#include <stdio.h>

#include "base/i18n.h"
#include "cli/shading.h"
#include "engine/materials.h"
#include "host/headless.h"

int
command_glsl(int argc, char **argv)
{
  gboolean on_sprite = FALSE;
  const GOptionEntry entries[] = {{"sprite", 0, 0, G_OPTION_ARG_NONE, &on_sprite,
                                   N_("The form for a sprite, and not for a layer")},
                                  {0}};
  if (!cli_parse(&argc, &argv, "FILE SHADER", entries))
    return STATUS_USAGE;
  g_autoptr(OpenedGame) game = opened_game_new(argv[1], false);
  const Shader *shader = game ? shading_find_shader(game->program, argv[2]) : NULL;
  if (!shader)
    return STATUS_FAULT;

  Material *material = material_for_shader(shader, &(ShaderOptions){0});
  Buffer text = {0};
  MaterialUse use = on_sprite ? MATERIAL_ON_SPRITE : MATERIAL_ON_LAYER;
  for (size_t pass = 0; pass < shader->pass_count; pass++) {
    buffer_format(&text, "// WHEN DRAWING %s\n", shader->passes[pass].name->text);
    material_write_glsl(material_source(material)->passes[pass], use, headless_wants_es(), &text);
    buffer_add_text(&text, pass + 1 < shader->pass_count ? "\n" : "\n// WHEN DRAWING\n");
  }
  material_write_glsl(material, use, headless_wants_es(), &text);
  fputs(buffer_text(&text), stdout);
  buffer_free(&text);
  material_unref(material);
  return STATUS_FINE;
}
