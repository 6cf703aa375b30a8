/* Lies over the picture. It magnifies the pixels under the pointer, and marks the pinned one. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_LOUPE (sheen_loupe_get_type())
G_DECLARE_FINAL_TYPE(SheenLoupe, sheen_loupe, SHEEN, LOUPE, GtkWidget)

SheenLoupe *sheen_loupe_new(SheenWindow *window);

/* Both take a point of the game's screen, or NULL for none. */
void sheen_loupe_magnify(SheenLoupe *self, const graphene_point_t *place);
void sheen_loupe_mark(SheenLoupe *self, const graphene_point_t *place);
