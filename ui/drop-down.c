#include "ui/drop-down.h"

enum { MOST_CHARACTERS = 18 };

static void
on_setup(GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "max-width-chars",
                                             MOST_CHARACTERS, NULL));
}

static void
on_bind(GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void
sheen_drop_down_ellipsize(GtkDropDown *drop_down)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
  gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
  gtk_drop_down_set_factory(drop_down, factory);
}

void
sheen_drop_down_set_strings(GtkDropDown *drop_down, const char *const *strings)
{
  GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
  guint same = 0, count = g_list_model_get_n_items(G_LIST_MODEL(list));

  while (same < count && g_strcmp0(strings[same], gtk_string_list_get_string(list, same)) == 0)
    same++;
  if (same < count || strings[same])
    gtk_string_list_splice(list, same, count - same, strings + same);
}
