/* The pictures that a USE IMAGE can read: the program's images, the layers and the last frame. */
#pragma once

#include <adwaita.h>

#include "lang/program.h"

/* Signal "chosen" (const char *name). */
#define SHEEN_TYPE_IMAGE_CHOOSER (sheen_image_chooser_get_type())
G_DECLARE_FINAL_TYPE(SheenImageChooser, sheen_image_chooser, SHEEN, IMAGE_CHOOSER, AdwBin)

SheenImageChooser *sheen_image_chooser_new(const char *name);
void sheen_image_chooser_show(SheenImageChooser *self, const Program *program, const char *chosen);
