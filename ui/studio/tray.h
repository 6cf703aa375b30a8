/* Rows of small pictures to choose from: colors, frames or tiles. */
#pragma once

#include <gtk/gtk.h>

/* Signals:
 *   "draw"    (cairo_t *, int item): into a square of one unit
 *   "chosen"  the user has chosen
 *
 * Property "takes-blocks": a drag, or Shift with the arrows, chooses a rectangle of items. */
#define SHEEN_TYPE_TRAY (sheen_tray_get_type())
G_DECLARE_FINAL_TYPE(SheenTray, sheen_tray, SHEEN, TRAY, GtkWidget)

/* `side` is in pixels. With 0 `columns` there are as many as fit. */
void sheen_tray_set_items(SheenTray *self, int count, int columns, int side);

/* -1 for none. */
void sheen_tray_choose(SheenTray *self, int item);
void sheen_tray_choose_block(SheenTray *self, int first, int last);
int sheen_tray_get_chosen(SheenTray *self);

/* In columns and rows. */
GdkRectangle sheen_tray_get_block(SheenTray *self);

/* Where the middle of an item is in the widget. */
graphene_point_t sheen_tray_locate(SheenTray *self, int item);
