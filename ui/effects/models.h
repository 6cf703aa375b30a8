/* The user's own pictures, which the effects are shown on. */
#pragma once

#include "render/render.h"
#include "ui/effects/catalog.h"
#include "ui/window.h"

typedef struct {
  char *name;
  Picture *picture;
  Box frame; /* a sheet's first, or all of it */
} Model;

/* Of Model: what the preview shows, the program's images, and the image for trying shaders on. */
GPtrArray *models_gather(SheenWindow *window);

/* Shows the effect on the chosen model. One that is for sprites needs a shape: unless the chosen
 * model has one, it is the backdrop to the first that does. NULL without GL. */
GdkTexture *models_show_effect(SheenWindow *window, GPtrArray *models, guint chosen,
                               const Effect *effect, float time);

/* Has the preview try shaders on what the effect was shown on, until the program uses them. */
void models_make_sample(SheenWindow *window, GPtrArray *models, guint chosen, const Effect *effect);
