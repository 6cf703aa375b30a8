/* Shows the pictures of the session's preview or game, whose clock it is too. */
#pragma once

#include "render/picture.h"
#include "ui/session.h"

G_BEGIN_DECLS

/* Signal "sample-changed". */
#define SHEEN_TYPE_PICTURE (sheen_picture_get_type())
G_DECLARE_FINAL_TYPE(SheenPicture, sheen_picture, SHEEN, PICTURE, GtkGLArea)

void sheen_picture_set_session(SheenPicture *self, SheenSession *session);

/* The image that shaders are tried on; never NULL. Both lend it. */
Picture *sheen_picture_get_sample(SheenPicture *self);
void sheen_picture_set_sample(SheenPicture *self, Picture *sample);

/* Where the game's screen lies in the widget, and so in the overlays. FALSE if nothing is shown. */
gboolean sheen_picture_get_bounds(SheenPicture *self, graphene_rect_t *bounds);

/* The ZOOM that it is drawn with. It may then be shrunk, so go by the bounds for places. */
int sheen_picture_get_zoom(SheenPicture *self);

/* Between the widget's coordinates and the game's screen pixels. The first says whether the point
 * is on the screen. */
gboolean sheen_picture_to_screen(SheenPicture *self, double *x, double *y);
void sheen_picture_from_screen(SheenPicture *self, double *x, double *y);

/* Shows the game as on a touch screen of so many CSS pixels, or with 0 by 0 as on a desktop. */
void sheen_picture_set_phone(SheenPicture *self, int width, int height);

/* From the widget's coordinates to the pixels of the phone's screen. FALSE if it shows no phone. */
gboolean sheen_picture_to_phone(SheenPicture *self, double *x, double *y);

/* A copy of decoded or captured pixels, for GTK to show. */
GdkTexture *sheen_texture_of(const Picture *pixels);

/* Likewise of a TYPE_PICTURE. NULL if that is empty. */
GdkTexture *sheen_texture_of_variant(GVariant *pixels);

G_END_DECLS
