/* The items of a list whose contents are worked out afresh from the text, time after time. */
#pragma once

#include <gtk/gtk.h>

#define SHEEN_TYPE_ITEM (sheen_item_get_type())
G_DECLARE_FINAL_TYPE(SheenItem, sheen_item, SHEEN, ITEM, GObject)

/* Takes over both. Two items with the same `look` are shown alike, whatever their data. One whose
 * look is NULL can stand for any other such: it keeps its row, which is shown again. */
SheenItem *sheen_item_new(char *look, gpointer data, GDestroyNotify free_data);
gpointer sheen_item_get_data(SheenItem *self);

/* The data of an item in a model of them, or NULL past the last. */
gpointer sheen_list_get_data(gpointer model, guint position);

/* Makes `store` list `items`. At its start and its end, the items that look as before stay and take
 * the new data, so that their rows, the scroll position and the focus are left alone. */
void sheen_list_update(GListStore *store, GPtrArray *items);

/* Likewise for items that each have a look of their own. It also keeps the rows between two
 * changes, by which the view holds its place. */
void sheen_list_merge(GListStore *store, GPtrArray *items);

/* Likewise for objects of any type, which are alike only if they are the same. */
void sheen_list_assign(GListStore *store, GPtrArray *objects);

/* Makes rows of `row_type`, and has `void show(GtkWidget *row, GtkListItem *item)` called whenever
 * one is given an item. The view is in its scrolled window already. */
void sheen_list_set_rows(GtkListView *view, GType row_type, GCallback show);
