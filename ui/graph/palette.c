/* The popover from which a node is added. */
#include <glib/gi18n.h>

#include "ui/graph/canvas.h"
#include "ui/widgets.h"

typedef struct {
  SheenGraphCanvas *canvas;
  GraphPalette *palette;
  Outlet from;
  Inlet to;
  char *words; /* what is being searched for */
  GtkWidget *popover, *search, *list, *scroller, *help;
} Chooser;

static void
chooser_free(gpointer data)
{
  Chooser *chooser = data;
  graph_palette_free(chooser->palette);
  g_free(chooser->words);
  g_free(chooser);
}

static const PaletteItem *
item_of(GtkListBoxRow *row)
{
  return g_object_get_data(G_OBJECT(row), "item");
}

static int
score_of(const Chooser *chooser, GtkListBoxRow *row)
{
  return palette_item_score(item_of(row), chooser->words);
}

static gboolean
is_found(GtkListBoxRow *row, gpointer chooser)
{
  return score_of(chooser, row) > 0;
}

static int
compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer chooser)
{
  int lead = score_of(chooser, b) - score_of(chooser, a);
  return lead ? lead : (int)(item_of(a) - item_of(b));
}

static void
head_row(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  Chooser *chooser = data;
  GtkWidget *header = NULL;
  if (!chooser->words[0] && (!before || item_of(before)->group != item_of(row)->group)) {
    header = g_object_new(GTK_TYPE_LABEL, "label", item_of(row)->group, "xalign", 0.0, NULL);
    gtk_widget_set_css_classes(header, (const char *[]){"caption-heading", "dim-label", NULL});
  }
  gtk_list_box_row_set_header(row, header);
}

static void
select_row(Chooser *chooser, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(chooser->list), index);
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(chooser->scroller));
  graphene_rect_t bounds;
  if (!row || !is_found(row, chooser))
    return;
  gtk_list_box_select_row(GTK_LIST_BOX(chooser->list), row);
  if (index == 0)
    gtk_adjustment_set_value(scroll, 0);
  else if (gtk_widget_compute_bounds(GTK_WIDGET(row), chooser->list, &bounds))
    gtk_adjustment_clamp_page(scroll, bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static void
on_search_changed(Chooser *chooser)
{
  g_free(chooser->words);
  chooser->words = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(chooser->search))));
  gtk_list_box_unselect_all(GTK_LIST_BOX(chooser->list));
  gtk_list_box_invalidate_filter(GTK_LIST_BOX(chooser->list));
  gtk_list_box_invalidate_sort(GTK_LIST_BOX(chooser->list));
  select_row(chooser, 0);
}

static void
on_row_selected(Chooser *chooser, GtkListBoxRow *row)
{
  if (gtk_widget_get_parent(chooser->popover) || row)
    gtk_label_set_text(GTK_LABEL(chooser->help), row ? item_of(row)->help : "");
}

static bool
try_item(const Chooser *chooser, const PaletteItem *item, GraphChange *change)
{
  const Graph *graph = chooser->canvas->model->graph;
  if (chooser->to.node != GRAPH_NONE)
    return graph_insert(graph, item, chooser->to, change);
  return graph_add(graph, item, chooser->from.node == GRAPH_NONE ? NULL : &chooser->from, change);
}

static void
on_row_activated(Chooser *chooser, GtkListBoxRow *row)
{
  SheenGraphModel *model = chooser->canvas->model;
  const PaletteItem *item = item_of(row);
  GraphChange change = {0};
  gtk_popover_popdown(GTK_POPOVER(chooser->popover));
  if (!model->graph || model->graph->program != chooser->palette->program)
    return;
  if (item->kind == PALETTE_INPUT && chooser->to.node == GRAPH_NONE)
    sheen_graph_model_offer(model, item->builtin, TRUE);
  sheen_graph_model_commit(model, &change, try_item(chooser, item, &change));
}

static gboolean
on_key(Chooser *chooser, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(chooser->list));
  if (row && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    select_row(chooser, gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1));
  else if (row && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    on_row_activated(chooser, row);
  else if (key == GDK_KEY_Escape)
    gtk_popover_popdown(GTK_POPOVER(chooser->popover));
  else
    return FALSE;
  return TRUE;
}

static void
on_motion(Chooser *chooser, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y(GTK_LIST_BOX(chooser->list), (int)y);
  if (row)
    on_row_selected(chooser, row);
}

/* Beside a title: how it is written in the code. */
static char *
spelling_of(const PaletteItem *item)
{
  Buffer text = {0};
  if (item->builtin && item->kind == PALETTE_CALL)
    builtin_signature(item->builtin, &text);
  const char *arguments = strchr(buffer_text(&text), '(');
  char *spelling =
      g_strdup(arguments                                       ? arguments
               : item->kind == PALETTE_OPERATOR && item->words ? operator_text(item->op)
                                                               : "");
  buffer_free(&text);
  return spelling;
}

static gboolean
suits(const Chooser *chooser, const PaletteItem *item)
{
  if (chooser->from.node != GRAPH_NONE)
    return item->operands[0] != NULL;
  if (chooser->to.node == GRAPH_NONE)
    return TRUE;
  gboolean is_wired = graph_is_wired(graph_input(chooser->canvas->model->graph, chooser->to));
  return is_wired ? item->operands[0] != NULL : item->kind != PALETTE_FUNCTION;
}

static void
add_rows(Chooser *chooser)
{
  EACH_ITEM (PaletteItem, item, &chooser->palette->items) {
    if (!suits(chooser, item))
      continue;
    g_autofree char *spelling = spelling_of(item);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), *row = gtk_list_box_row_new();
    GtkWidget *detail =
        g_object_new(GTK_TYPE_LABEL, "label", spelling, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_set_css_classes(detail, (const char *[]){"dim-label", "caption", NULL});
    gtk_box_append(GTK_BOX(box), gtk_label_new(item->title));
    gtk_box_append(GTK_BOX(box), detail);
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), box);
    g_object_set_data(G_OBJECT(row), "item", item);
    sheen_set_name(row, item->title);
    gtk_list_box_append(GTK_LIST_BOX(chooser->list), row);
  }
}

void
sheen_graph_show_palette(SheenGraphCanvas *self, Outlet from, Inlet to, GtkWidget *beside)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/sheenbasic/Sheen/graph/palette.ui");
  Chooser *chooser = g_new(Chooser, 1);
  *chooser = (Chooser){self,
                       graph_palette_new(self->model->graph),
                       from,
                       to,
                       g_strdup(""),
                       GTK_WIDGET(gtk_builder_get_object(builder, "popover")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "search")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "list")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "scroller")),
                       GTK_WIDGET(gtk_builder_get_object(builder, "help"))};
  g_object_set_data_full(G_OBJECT(chooser->popover), "chooser", chooser, chooser_free);
  add_rows(chooser);

  GtkListBox *list = GTK_LIST_BOX(chooser->list);
  gtk_list_box_set_filter_func(list, is_found, chooser, NULL);
  gtk_list_box_set_sort_func(list, compare_rows, chooser, NULL);
  gtk_list_box_set_header_func(list, head_row, chooser, NULL);
  g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_row_activated), chooser);
  g_signal_connect_swapped(list, "row-selected", G_CALLBACK(on_row_selected), chooser);
  g_signal_connect_swapped(chooser->search, "changed", G_CALLBACK(on_search_changed), chooser);
  g_signal_connect_swapped(gtk_builder_get_object(builder, "keys"), "key-pressed",
                           G_CALLBACK(on_key), chooser);
  g_signal_connect_swapped(gtk_builder_get_object(builder, "motion"), "motion",
                           G_CALLBACK(on_motion), chooser);
  select_row(chooser, 0);
  sheen_graph_canvas_pop_up(self, chooser->popover, beside);
}
