#include "ui/list.h"

#include "ui/widgets.h"

typedef struct {
  GType type;
  void (*show)(GtkWidget *row, GtkListItem *item);
} Rows;

struct _SheenItem {
  GObject parent;
  char *look;
  gpointer data;
  GDestroyNotify free_data;

  GtkListItem *holder; /* while it has a row */
  const Rows *rows;
};

G_DEFINE_FINAL_TYPE(SheenItem, sheen_item, G_TYPE_OBJECT)

SheenItem *
sheen_item_new(char *look, gpointer data, GDestroyNotify free_data)
{
  SheenItem *self = g_object_new(SHEEN_TYPE_ITEM, NULL);

  self->look = look;
  self->data = data;
  self->free_data = free_data;
  return self;
}

gpointer
sheen_item_get_data(SheenItem *self)
{
  return self->data;
}

static void
sheen_item_finalize(GObject *object)
{
  SheenItem *self = SHEEN_ITEM(object);

  g_free(self->look);
  self->free_data(self->data);
  G_OBJECT_CLASS(sheen_item_parent_class)->finalize(object);
}

static void
sheen_item_class_init(SheenItemClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_item_finalize;
}

static void
sheen_item_init(SheenItem *self)
{
}

gpointer
sheen_list_get_data(gpointer model, guint position)
{
  g_autoptr(SheenItem) item = g_list_model_get_item(model, position);
  return item ? item->data : NULL;
}

/* Updating */

typedef gboolean KeepFunc(gpointer listed, gpointer fresh);

static gboolean
keep_same(gpointer listed, gpointer fresh)
{
  return listed == fresh;
}

static gboolean
keep_alike(gpointer listed, gpointer fresh)
{
  SheenItem *kept = listed, *dropped = fresh;
  gpointer data = kept->data;

  if (g_strcmp0(kept->look, dropped->look) != 0)
    return FALSE;
  kept->data = dropped->data;
  dropped->data = data;
  if (!kept->look && kept->holder)
    kept->rows->show(gtk_list_item_get_child(kept->holder), kept->holder);
  return TRUE;
}

static gboolean
keeps(GListStore *store, guint position, gpointer fresh, KeepFunc *keep)
{
  g_autoptr(GObject) listed = g_list_model_get_item(G_LIST_MODEL(store), position);
  return keep(listed, fresh);
}

static void
replace_middle(GListStore *store, GPtrArray *items, KeepFunc *keep)
{
  guint count = g_list_model_get_n_items(G_LIST_MODEL(store)), most = MIN(count, items->len);
  guint head = 0, tail = 0;

  while (head < most && keeps(store, head, items->pdata[head], keep))
    head++;
  while (head + tail < most &&
         keeps(store, count - 1 - tail, items->pdata[items->len - 1 - tail], keep))
    tail++;
  guint removed = count - head - tail, added = items->len - head - tail;
  if (removed > 0 || added > 0)
    g_list_store_splice(store, head, removed, added > 0 ? items->pdata + head : NULL, added);
}

void
sheen_list_update(GListStore *store, GPtrArray *items)
{
  replace_middle(store, items, keep_alike);
}

static GHashTable *
gather_looks(const GPtrArray *items)
{
  GHashTable *looks = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < items->len; i++)
    g_hash_table_add(looks, SHEEN_ITEM(items->pdata[i])->look);
  return looks;
}

/* How many in a row, from `first` on, have none of those looks. */
static guint
count_strangers(const GPtrArray *items, guint first, GHashTable *looks)
{
  guint end = first;

  while (end < items->len && !g_hash_table_contains(looks, SHEEN_ITEM(items->pdata[end])->look))
    end++;
  return end - first;
}

void
sheen_list_merge(GListStore *store, GPtrArray *items)
{
  g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(g_object_unref);

  for (gpointer item; (item = g_list_model_get_item(G_LIST_MODEL(store), listed->len));)
    g_ptr_array_add(listed, item);
  g_autoptr(GHashTable) old_looks = gather_looks(listed), new_looks = gather_looks(items);
  for (guint old = 0, position = 0; old <= listed->len && position <= items->len;) {
    guint removed = count_strangers(listed, old, new_looks),
          added = count_strangers(items, position, old_looks);
    if (removed > 0 || added > 0)
      g_list_store_splice(store, position, removed, added > 0 ? items->pdata + position : NULL,
                          added);
    old += removed + 1;
    position += added + 1;
  }
  sheen_list_update(store, items); /* in case the order has changed */
}

void
sheen_list_assign(GListStore *store, GPtrArray *objects)
{
  replace_middle(store, objects, keep_same);
}

/* Rows */

static void
on_setup(const Rows *rows, GtkListItem *item)
{
  gtk_list_item_set_child(item, g_object_new(rows->type, NULL));
}

static void
on_bind(const Rows *rows, GtkListItem *holder)
{
  gpointer item = gtk_list_item_get_item(holder);

  if (SHEEN_IS_ITEM(item)) {
    SHEEN_ITEM(item)->holder = holder;
    SHEEN_ITEM(item)->rows = rows;
  }
  rows->show(gtk_list_item_get_child(holder), holder);
}

static void
on_unbind(const Rows *rows, GtkListItem *holder)
{
  gpointer item = gtk_list_item_get_item(holder);

  if (SHEEN_IS_ITEM(item) && SHEEN_ITEM(item)->holder == holder)
    SHEEN_ITEM(item)->holder = NULL;
}

static void on_scrolled(GtkWidget *view);

/* After a long jump of its scrollbar, GTK 4.8 can show no rows until it is told of it again. */
static void
refill_if_blank(GtkWidget *view)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));

  if (!gtk_widget_get_first_child(view) || !gtk_widget_get_mapped(view))
    return;
  for (GtkWidget *row = gtk_widget_get_first_child(view); row;
       row = gtk_widget_get_next_sibling(row))
    if (gtk_widget_get_child_visible(row))
      return;
  g_signal_handlers_block_by_func(scroll, on_scrolled, view);
  g_signal_emit_by_name(scroll, "value-changed");
  g_signal_handlers_unblock_by_func(scroll, on_scrolled, view);
}

static gboolean
on_next_frame(GtkWidget *view, GdkFrameClock *clock, gpointer unused)
{
  sheen_refresh_soon(view, G_CALLBACK(refill_if_blank));
  return G_SOURCE_REMOVE;
}

static void
on_scrolled(GtkWidget *view)
{
  gtk_widget_add_tick_callback(view, on_next_frame, NULL, NULL);
}

void
sheen_list_set_rows(GtkListView *view, GType row_type, GCallback show)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  Rows *rows = g_new(Rows, 1);

  *rows = (Rows){row_type, (void (*)(GtkWidget *, GtkListItem *))show};
  g_object_set_data_full(G_OBJECT(factory), "rows", rows, g_free);
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), rows);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), rows);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), rows);
  gtk_list_view_set_factory(view, factory);
  sheen_follow(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), G_CALLBACK(on_scrolled), view,
               "value-changed", NULL);
}
