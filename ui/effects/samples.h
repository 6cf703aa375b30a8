/* The pictures that the effects are shown on. `samples` is an array of Picture. */
#pragma once

#include "ui/effects/catalog.h"
#include "ui/window.h"

/* Of a sheet, adds only the first cell. Gives FALSE for a picture that is missing or all of one
 * color, which would show nothing. */
gboolean samples_add(GPtrArray *samples, const Picture *picture, Constant cell);

/* A sprite of Sheen's own. There must be one among the samples. */
Picture *samples_load_sprite(void);

/* The chosen sample, as the files that a program from samples_stage_effect needs. */
Folder *samples_make_stage(GPtrArray *samples, guint chosen);

/* Shows the effect on the chosen sample. One that is for sprites needs a shape: unless the chosen
 * sample has one, it is the backdrop to the last that does. */
Program *samples_stage_effect(GPtrArray *samples, guint chosen, Folder *stage,
                              const Effect *effect);

/* Has the preview try shaders on what the effect was shown on, until the program uses them. */
void samples_give_to_preview(SheenWindow *window, GPtrArray *samples, guint chosen,
                             const Effect *effect);
