#include "ui/sound/editors.h"

#include <glib/gi18n.h>

#include "ui/sound/listener.h"
#include "ui/sound/model/presets.h"
#include "ui/sound/model/score.h"
#include "ui/studio/studio.h"

static void
write_new_sound(const Program *program, Buffer *out)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Tone tone = effect_make(0, random);
  Buffer name = {0};

  asset_unused_name(program, ASSET_SOUND, "sound", &name);
  recipe_write_new(name.data, &tone, "", out);
  buffer_free(&name);
}

void
sheen_sound_attach(SheenWindow *window)
{
  static const StudioEditor editors[] = {
      {ASSET_SOUND, sheen_sound_designer_get_type, N_("Edit the Sound"),
       .write_new = write_new_sound, sheen_listen_to_statement},
      {ASSET_SONG, sheen_song_editor_get_type, N_("Edit the Song"), .write_new = score_write_new,
       sheen_listen_to_statement},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(editors); i++)
    sheen_studio_add_editor(window, &editors[i]);
}
