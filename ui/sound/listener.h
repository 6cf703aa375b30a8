/* Plays sounds for a window's editors, in a runner of their own. */
#pragma once

#include "ui/sound/model/parts.h"
#include "ui/window.h"

/* Signal "stopped": all is silent, and no loop goes on. */
#define SHEEN_TYPE_LISTENER (sheen_listener_get_type())
G_DECLARE_FINAL_TYPE(SheenListener, sheen_listener, SHEEN, LISTENER, GObject)

SheenListener *sheen_listener_of(SheenWindow *window);

/* Plays them together, in the place of the last that were played in that way. An edited loop
 * carries on from where it is. Frees the parts. FALSE if there is no sound device. */
gboolean sheen_listener_play(SheenListener *self, Parts *parts, gboolean loops);

/* Likewise, and tells the user if there is none. */
gboolean sheen_listener_play_aloud(SheenListener *self, Parts *parts, gboolean loops);

void sheen_listener_stop(SheenListener *self);

/* For ▶ in the gutter, which also stops what it has started. */
void sheen_listen_to_statement(SheenWindow *window, const Program *program,
                               const AssetStatement *statement);
