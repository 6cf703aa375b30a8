/* Shows an image or a map large: over the preview while the cursor is in its statement, and in the
 * tip of its name. */
#pragma once

#include "lang/asset-statements.h"
#include "ui/window.h"

void sheen_close_up_attach(SheenWindow *window);

/* Of the asset with that name. NULL unless there is something to show. */
GtkWidget *sheen_close_up_new(SheenWindow *window, AssetKind kind, const char *name);

/* Scales `cr` so that a thing of that size fills the box, by a whole number where it can. */
void close_up_fit(cairo_t *cr, double thing_width, double thing_height, double width,
                  double height);
