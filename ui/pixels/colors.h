/* The color that is drawn with, and the palette that it is chosen from. */
#pragma once

#include "ui/studio/asset-editor.h"
#include "ui/studio/grid.h"

/* Signals:
 *   "chosen"    the user has chosen a color
 *   "replaced"  (guint old, guint color): the user wants the one in the other's place everywhere */
#define SHEEN_TYPE_COLORS (sheen_colors_get_type())
G_DECLARE_FINAL_TYPE(SheenColors, sheen_colors, SHEEN, COLORS, GtkBox)

guint32 sheen_colors_get(SheenColors *self);
void sheen_colors_set(SheenColors *self, guint32 color);

/* The palette gains the image's colors. */
void sheen_colors_show_image(SheenColors *self, const Grid *colors);

/* Chooses the next color of the palette, or the one before. */
void sheen_colors_step(SheenColors *self, int by);
