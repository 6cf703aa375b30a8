/* The popover from which a node is added. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

enum { SAMPLE_WIDTH = 56, SAMPLE_HEIGHT = 42, ICON_SIZE = 16 };

typedef struct {
  SheenGraphCanvas *canvas;
  GraphPalette *palette;
  Landing landing;
  RecipeGroup first_group;
  char *words;      /* what is being searched for */
  GQueue unpainted; /* rows that have no picture yet */
  guint painting;
  GtkWidget *popover, *search, *groups, *list, *scroller;
} Chooser;

static void
stop_painting(Chooser *chooser)
{
  g_clear_handle_id(&chooser->painting, g_source_remove);
  g_queue_clear(&chooser->unpainted);
}

static void
chooser_free(gpointer data)
{
  Chooser *chooser = data;
  stop_painting(chooser);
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
compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer data)
{
  const Chooser *chooser = data;
  int lead = score_of(chooser, b) - score_of(chooser, a);
  if (!lead)
    lead =
        (item_of(b)->group == chooser->first_group) - (item_of(a)->group == chooser->first_group);
  return lead ? lead : (int)(item_of(a) - item_of(b));
}

static void
head_row(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  Chooser *chooser = data;
  GtkWidget *header = NULL;
  if (!chooser->words[0] && (!before || item_of(before)->group != item_of(row)->group)) {
    header = g_object_new(GTK_TYPE_LABEL, "label", palette_group_title(item_of(row)->group),
                          "xalign", 0.0, NULL);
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

/* A category goes to the top, and the others follow it. */
static void
on_group_activated(Chooser *chooser, GObject *row)
{
  chooser->first_group = (RecipeGroup)GPOINTER_TO_INT(g_object_get_data(row, "group"));
  gtk_editable_set_text(GTK_EDITABLE(chooser->search), "");
  on_search_changed(chooser);
  gtk_widget_grab_focus(chooser->search);
}

static bool
try_item(const Chooser *chooser, const PaletteItem *item, GraphChange *change)
{
  const Graph *graph = chooser->canvas->model->graph;
  const Landing *landing = &chooser->landing;
  if (landing->to.node != GRAPH_NONE)
    return graph_insert(graph, item, landing->to, change);
  return graph_add(graph, item, landing->from.node == GRAPH_NONE ? NULL : &landing->from,
                   landing->frame, change);
}

static void
on_row_activated(Chooser *chooser, GtkListBoxRow *row)
{
  SheenGraphModel *model = chooser->canvas->model;
  GraphChange change = {0};
  gtk_popover_popdown(GTK_POPOVER(chooser->popover));
  if (model->graph && model->graph->program == chooser->palette->program)
    sheen_graph_model_commit_at(model, &change, try_item(chooser, item_of(row), &change),
                                chooser->landing.at);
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

static gboolean
show_known_sample(Chooser *chooser, GtkListBoxRow *row)
{
  GdkPaintable *sample = g_hash_table_lookup(chooser->canvas->samples, item_of(row)->title);
  if (sample)
    gtk_picture_set_paintable(g_object_get_data(G_OBJECT(row), "picture"), sample);
  return sample != NULL;
}

/* One at a time, those at the top of the list first, so that typing is never held up. */
static gboolean
paint_next(gpointer data)
{
  Chooser *chooser = data;
  g_queue_sort(&chooser->unpainted, (GCompareDataFunc)compare_rows, chooser);
  GtkListBoxRow *row = g_queue_pop_head(&chooser->unpainted);
  if (!row) {
    chooser->painting = 0;
    return G_SOURCE_REMOVE;
  }
  gsize stride = (gsize)SAMPLE_WIDTH * 4;
  guint8 *pixels = g_malloc0(stride * SAMPLE_HEIGHT);
  palette_draw_sample(item_of(row), chooser->palette->program->library, SAMPLE_WIDTH, SAMPLE_HEIGHT,
                      pixels);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * SAMPLE_HEIGHT);
  g_hash_table_insert(
      chooser->canvas->samples, g_strdup(item_of(row)->title),
      gdk_memory_texture_new(SAMPLE_WIDTH, SAMPLE_HEIGHT, GDK_MEMORY_R8G8B8A8, bytes, stride));
  show_known_sample(chooser, row);
  return G_SOURCE_CONTINUE;
}

static gboolean
suits(const Chooser *chooser, const PaletteItem *item)
{
  const Graph *graph = chooser->canvas->model->graph;
  const Landing *landing = &chooser->landing;
  if (landing->from.node != GRAPH_NONE)
    return palette_input_for(graph, item, landing->from) != GRAPH_NONE;
  if (landing->to.node != GRAPH_NONE)
    return palette_feeds(graph, item, landing->to);
  return palette_can_stand_in(graph, item, landing->frame);
}

static GtkWidget *
new_words(const PaletteItem *item)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  GtkWidget *help =
      g_object_new(GTK_TYPE_LABEL, "label", item->help, "xalign", 0.0, "wrap", TRUE, "lines", 2,
                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  gtk_widget_set_css_classes(help, (const char *[]){"dim-label", "caption", NULL});
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", item->title, "xalign", 0.0,
                                            "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append(GTK_BOX(box), help);
  return box;
}

static GtkWidget *
new_own_picture(SheenGraphCanvas *canvas)
{
  GtkSymbolicPaintable *icon =
      sheen_get_icon(GTK_WIDGET(canvas), "sheen-graph-symbolic", ICON_SIZE);
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "paintable", icon, "halign", GTK_ALIGN_CENTER,
                                  "valign", GTK_ALIGN_CENTER, NULL);
  return g_object_new(ADW_TYPE_BIN, "child", image, NULL);
}

static void
add_row(Chooser *chooser, PaletteItem *item)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10), *row = gtk_list_box_row_new();
  GtkWidget *picture = item->group == GROUP_OWN
                           ? new_own_picture(chooser->canvas)
                           : g_object_new(GTK_TYPE_PICTURE, "can-shrink", FALSE, NULL);
  g_object_set(picture, "width-request", SAMPLE_WIDTH, "height-request", SAMPLE_HEIGHT, "valign",
               GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(picture, "graph-sample");
  gtk_box_append(GTK_BOX(box), picture);
  gtk_box_append(GTK_BOX(box), new_words(item));
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), box);
  g_object_set_data(G_OBJECT(row), "item", item);
  g_object_set_data(G_OBJECT(row), "picture", picture);
  sheen_set_name(row, item->title);
  gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 item->help, -1);
  gtk_list_box_append(GTK_LIST_BOX(chooser->list), row);
  if (item->group != GROUP_OWN && !show_known_sample(chooser, GTK_LIST_BOX_ROW(row)))
    g_queue_push_tail(&chooser->unpainted, row);
}

static void
add_group(Chooser *chooser, RecipeGroup group)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", palette_group_title(group), "xalign", 0.0, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);
  g_autofree char *name = g_strdup_printf(_("Category %s"), palette_group_title(group));
  sheen_set_name(row, name);
  g_object_set_data(G_OBJECT(row), "group", GINT_TO_POINTER(group));
  gtk_list_box_append(GTK_LIST_BOX(chooser->groups), row);
}

static void
add_rows(Chooser *chooser)
{
  RecipeGroup last = GROUP_COUNT;
  EACH_ITEM (PaletteItem, item, &chooser->palette->items) {
    if (!suits(chooser, item))
      continue;
    if (item->group != last)
      add_group(chooser, last = item->group);
    add_row(chooser, item);
  }
}

Landing
sheen_graph_canvas_landing(SheenGraphCanvas *self, Outlet from, Inlet to)
{
  Landing landing = {from, to, GRAPH_NONE, {NAN, NAN}};
  int selected = self->model->selected;
  if (self->acts_at_pointer &&
      gtk_widget_contains(GTK_WIDGET(self), self->pointer.x, self->pointer.y)) {
    GraphPoint at = sheen_graph_canvas_get_pointer(self);
    landing.frame = sheen_graph_canvas_frame_at(self, at, NULL);
    landing.at = (GraphPoint){at.x - (from.node != GRAPH_NONE ? 0
                                      : to.node != GRAPH_NONE ? CARD_WIDTH
                                                              : CARD_WIDTH / 2.0),
                              at.y - HEADER_HEIGHT / 2.0};
  } else if (selected != GRAPH_NONE) {
    const GraphNode *node = graph_node(self->model->graph, selected);
    landing.frame = graph_is_frame(node) ? selected
                    : node->kind == GRAPH_NODE_MERGE
                        ? graph_node(self->model->graph, node->frame)->frame
                        : node->frame;
  }
  return landing;
}

static RecipeGroup
first_group_for(const Graph *graph, Landing landing)
{
  const GraphInput *input = landing.to.node == GRAPH_NONE ? NULL : graph_input(graph, landing.to);
  if (landing.from.node != GRAPH_NONE)
    return palette_group_for(graph_outlet_type(graph, landing.from));
  return input && graph_is_wired(input) ? palette_group_for(input->type) : GROUP_PATTERNS;
}

void
sheen_graph_show_palette(SheenGraphCanvas *self, Landing landing, GtkWidget *beside)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/sheenbasic/Sheen/graph/palette.ui");
  Chooser *chooser = g_new(Chooser, 1);
  *chooser = (Chooser){self,
                       graph_palette_new(self->model->graph),
                       landing,
                       first_group_for(self->model->graph, landing),
                       g_strdup(""),
                       .popover = GTK_WIDGET(gtk_builder_get_object(builder, "popover")),
                       .search = GTK_WIDGET(gtk_builder_get_object(builder, "search")),
                       .groups = GTK_WIDGET(gtk_builder_get_object(builder, "groups")),
                       .list = GTK_WIDGET(gtk_builder_get_object(builder, "list")),
                       .scroller = GTK_WIDGET(gtk_builder_get_object(builder, "scroller"))};
  g_object_set_data_full(G_OBJECT(chooser->popover), "chooser", chooser, chooser_free);
  add_rows(chooser);
  chooser->painting = g_idle_add_full(G_PRIORITY_LOW, paint_next, chooser, NULL);

  GtkListBox *list = GTK_LIST_BOX(chooser->list);
  gtk_list_box_set_filter_func(list, is_found, chooser, NULL);
  gtk_list_box_set_sort_func(list, compare_rows, chooser, NULL);
  gtk_list_box_set_header_func(list, head_row, chooser, NULL);
  g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_row_activated), chooser);
  g_signal_connect_swapped(chooser->groups, "row-activated", G_CALLBACK(on_group_activated),
                           chooser);
  g_signal_connect_swapped(chooser->search, "changed", G_CALLBACK(on_search_changed), chooser);
  g_signal_connect_swapped(chooser->popover, "unmap", G_CALLBACK(stop_painting), chooser);
  g_signal_connect_swapped(gtk_builder_get_object(builder, "keys"), "key-pressed",
                           G_CALLBACK(on_key), chooser);
  select_row(chooser, 0);
  sheen_graph_canvas_pop_up(self, chooser->popover, beside);
}

void
sheen_graph_canvas_add_node(SheenGraphCanvas *self, GtkWidget *button)
{
  Landing landing = {NO_OUTLET, NO_INLET, GRAPH_NONE, {NAN, NAN}};
  int selected = self->model->selected;
  if (selected != GRAPH_NONE && graph_is_frame(graph_node(self->model->graph, selected)))
    landing.frame = selected;
  sheen_graph_show_palette(self, landing, button);
}
