/* The view of the session's preview or game. It owns the window's GL context and renderer. */
#pragma once

#include "ui/session.h"

G_BEGIN_DECLS

typedef struct Renderer Renderer; /* render/render.h */

/* Signals:
 *   "drawn"    the engine has been drawn; the context is current and the view's framebuffer bound
 *   "closing"  the context is current for the last time: free what you made in it
 */
#define SHEEN_TYPE_PICTURE (sheen_picture_get_type())
G_DECLARE_FINAL_TYPE(SheenPicture, sheen_picture, SHEEN, PICTURE, GtkGLArea)

/* Makes the context current, for drawing thumbnails or reading pixels at any time. NULL if there is
 * no GL, or not yet. */
Renderer *sheen_picture_use_renderer(SheenPicture *self);

/* Where the game's screen lies in the widget, and so in the overlays. FALSE if nothing is shown. */
gboolean sheen_picture_get_bounds(SheenPicture *self, graphene_rect_t *bounds);

/* Device pixels to one pixel of the game's screen. */
int sheen_picture_get_zoom(SheenPicture *self);

/* Between the widget's coordinates and the game's screen pixels. The first says whether the point
 * is on the screen. */
gboolean sheen_picture_to_screen(SheenPicture *self, double *x, double *y);
void sheen_picture_from_screen(SheenPicture *self, double *x, double *y);

/* What is shown, without overlays, at `zoom` pixels to a screen pixel. NULL if nothing is. */
GdkTexture *sheen_picture_capture(SheenPicture *self, int zoom);

G_END_DECLS
