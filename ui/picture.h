/* The view of the session's preview or game. It owns the window's GL context. */
#pragma once

#include "ui/session.h"

G_BEGIN_DECLS

/* Signals:
 *   "drawn"    the engine has been drawn; the context is current and the view's framebuffer bound
 *   "sample-changed"
 *   "closing"  the context is current for the last time: free what you made in it
 */
#define SHEEN_TYPE_PICTURE (sheen_picture_get_type())
G_DECLARE_FINAL_TYPE(SheenPicture, sheen_picture, SHEEN, PICTURE, GtkGLArea)

void sheen_picture_set_session(SheenPicture *self, SheenSession *session);

/* For drawing thumbnails or reading pixels at any time. FALSE if there is no GL, or not yet. */
gboolean sheen_picture_make_current(SheenPicture *self);

/* Why there is no GL, or NULL. */
const char *sheen_picture_get_failure(SheenPicture *self);

/* The bytes of the image file that the user picked to try shaders on. */
GBytes *sheen_picture_get_sample(SheenPicture *self);
void sheen_picture_set_sample(SheenPicture *self, GBytes *sample);

/* Where the game's screen lies in the widget, and so in the overlays. FALSE if nothing is shown. */
gboolean sheen_picture_get_bounds(SheenPicture *self, graphene_rect_t *bounds);

/* The ZOOM that it is drawn with. It may then be shrunk, so go by the bounds for places. */
int sheen_picture_get_zoom(SheenPicture *self);

/* Between the widget's coordinates and the game's screen pixels. The first says whether the point
 * is on the screen. */
gboolean sheen_picture_to_screen(SheenPicture *self, double *x, double *y);
void sheen_picture_from_screen(SheenPicture *self, double *x, double *y);

/* What is shown, without overlays, at `zoom` pixels to a screen pixel. NULL if nothing is. */
GdkTexture *sheen_picture_capture(SheenPicture *self, int zoom);

/* A copy of decoded or captured pixels, for GTK to show. */
GdkTexture *sheen_texture_of(Picture *pixels);

G_END_DECLS
