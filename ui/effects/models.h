/* The user's own pictures, which the effects are shown on. */
#pragma once

#include "ui/effects/catalog.h"
#include "ui/window.h"

typedef struct {
  char *name;
  Picture *picture; /* of a sheet, only the first cell */
} Model;

/* Empty, for Models. */
GPtrArray *models_new(void);

/* Gives whether it was added: a picture that is missing or all of one color would show nothing. */
gboolean models_add(GPtrArray *models, const char *name, const Picture *picture, Constant cell);

/* A sprite of Sheen's own. There must be one among the models. */
Picture *models_load_sprite(void);

/* The chosen model, as the files that a program from models_stage_effect needs. */
Folder *models_make_stage(GPtrArray *models, guint chosen);

/* Shows the effect on the chosen model. One that is for sprites needs a shape: unless the chosen
 * model has one, it is the backdrop to the first that does. */
Program *models_stage_effect(GPtrArray *models, guint chosen, Folder *stage, const Effect *effect);

/* Has the preview try shaders on what the effect was shown on, until the program uses them. */
void models_make_sample(SheenWindow *window, GPtrArray *models, guint chosen, const Effect *effect);
