#include "ui/graph/canvas-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/look.h"
#include "ui/popover.h"
#include "ui/widgets.h"

#define LEAST_ZOOM 0.1
#define LEAST_READABLE_ZOOM 0.5
#define MOST_ZOOM 3.0

/* A fitted graph has one of few sizes, since Cairo keeps the letters of each size that it has
 * drawn. */
#define ZOOMS_TO_AN_OCTAVE 12
enum { MARGIN = 12, TOOLS_HEIGHT = 46, GLIDE_MILLISECONDS = 220 };

static guint hint_signal;

G_DEFINE_FINAL_TYPE(SheenGraphCanvas, sheen_graph_canvas, GTK_TYPE_WIDGET)

GraphPoint
sheen_graph_canvas_to_graph(SheenGraphCanvas *self, double x, double y)
{
  return (GraphPoint){(x - self->camera.x) / self->camera.zoom,
                      (y - self->camera.y) / self->camera.zoom};
}

void
sheen_graph_canvas_redraw(SheenGraphCanvas *self)
{
  sheen_graph_canvas_thaw(self);
  g_clear_pointer(&self->ground, gsk_render_node_unref);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_graph_canvas_hint(SheenGraphCanvas *self, const char *text, gboolean is_refusal)
{
  g_signal_emit(self, hint_signal, 0, text, is_refusal);
}

static gboolean
are_seated(SheenGraphCanvas *self)
{
  for (size_t i = 0; i < self->seats.count; i++)
    if (!graph_box_holds(self->seats.items[i].at, self->model->layout.boxes.items[i]) ||
        !graph_box_holds(self->model->layout.boxes.items[i], self->seats.items[i].at))
      return FALSE;
  return TRUE;
}

/* The camera keeps to whole pixels, so that tiles need no resampling. */
static void
glide_to(double progress, gpointer data)
{
  SheenGraphCanvas *self = data;
  Camera from = self->camera_from, to = self->camera_to, before = self->camera;
  gboolean only_pans = from.zoom == to.zoom && before.zoom == to.zoom && are_seated(self);
  self->camera =
      (Camera){round(adw_lerp(from.x, to.x, progress)), round(adw_lerp(from.y, to.y, progress)),
               only_pans ? to.zoom : adw_lerp(from.zoom, to.zoom, progress)};
  if (only_pans && self->camera.x == before.x && self->camera.y == before.y)
    return;
  if (only_pans) {
    sheen_graph_canvas_freeze(self);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return;
  }
  for (size_t i = 0; i < self->seats.count; i++) {
    Seat *seat = &self->seats.items[i];
    GraphBox box = self->model->layout.boxes.items[i];
    seat->at =
        (GraphBox){adw_lerp(seat->from.x, box.x, progress), adw_lerp(seat->from.y, box.y, progress),
                   adw_lerp(seat->from.width, box.width, progress),
                   adw_lerp(seat->from.height, box.height, progress)};
  }
  sheen_graph_canvas_redraw(self);
}

void
sheen_graph_canvas_look(SheenGraphCanvas *self, Camera camera, gboolean glides)
{
  gboolean is_there = round(camera.x) == self->camera.x && round(camera.y) == self->camera.y &&
                      camera.zoom == self->camera.zoom && are_seated(self);
  self->camera_from = self->camera;
  self->camera_to = camera;
  EACH_ITEM (Seat, seat, &self->seats)
    seat->from = seat->at;
  adw_animation_reset(self->glide);
  if (glides && !is_there)
    adw_animation_play(self->glide);
  else
    glide_to(1, self);
}

void
sheen_graph_canvas_pan(SheenGraphCanvas *self, double dx, double dy)
{
  Camera camera = self->camera_to;
  self->follows_size = FALSE;
  sheen_graph_canvas_look(self, (Camera){camera.x + dx, camera.y + dy, camera.zoom}, FALSE);
}

void
sheen_graph_canvas_move(SheenGraphCanvas *self, const bool *marks, double dx, double dy)
{
  self->follows_size = FALSE;
  sheen_graph_model_move(self->model, marks, dx, dy);
  for (size_t i = 0; i < self->seats.count; i++)
    if (graph_is_frame(graph_node(self->model->graph, (int)i)))
      sheen_graph_card_set_node(self->seats.items[i].card, (int)i);
  sheen_graph_canvas_look(self, self->camera_to, FALSE);
}

int
sheen_graph_canvas_frame_at(SheenGraphCanvas *self, GraphPoint point, const bool *ignored)
{
  const Graph *graph = self->model->graph;
  for (int i = graph_result(graph); i >= 0; i--)
    if (graph_is_frame(graph_node(graph, i)) && graph_node(graph, i)->inside.body &&
        !(ignored && ignored[i]) &&
        graph_box_holds(self->model->layout.boxes.items[i], (GraphBox){point.x, point.y}))
      return i;
  return GRAPH_NONE;
}

Camera
sheen_graph_canvas_zoomed(SheenGraphCanvas *self, double factor, double x, double y)
{
  Camera now = self->camera_to;
  double zoom = CLAMP(now.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  self->follows_size = FALSE;
  return (Camera){x - (x - now.x) * zoom / now.zoom, y - (y - now.y) * zoom / now.zoom, zoom};
}

static double
shift_into(double start, double size, double least, double most)
{
  return start < least - 4     ? least + MARGIN - start
         : start + size > most ? MAX(most - MARGIN - start - size, least - start)
                               : 0;
}

/* The nearest camera that shows the box, or as much of it as fits from its top left corner. */
static Camera
camera_showing(SheenGraphCanvas *self, Camera camera, GraphBox box)
{
  camera.x +=
      shift_into(box.x * camera.zoom + camera.x, box.width * camera.zoom, 4, self->size.width);
  camera.y += shift_into(box.y * camera.zoom + camera.y, box.height * camera.zoom, TOOLS_HEIGHT - 8,
                         self->size.height);
  return camera;
}

/* Unless all was asked for, a large graph stays readable, and shows the part with the selection. */
static Camera
fitted_camera(SheenGraphCanvas *self)
{
  const GraphLayout *layout = &self->model->layout;
  GraphBox box = layout->bounds;
  double width = self->size.width - 2 * MARGIN,
         height = self->size.height - TOOLS_HEIGHT - MARGIN / 2.0;
  double zoom = MIN(width / MAX(box.width, 1), height / MAX(box.height, 1));
  zoom = exp2(floor(log2(MAX(zoom, LEAST_ZOOM)) * ZOOMS_TO_AN_OCTAVE) / ZOOMS_TO_AN_OCTAVE);
  zoom = CLAMP(zoom, self->shows_all ? LEAST_ZOOM : LEAST_READABLE_ZOOM, 1);
  Camera camera = {round(MARGIN + MAX(width - box.width * zoom, 0) / 2 - box.x * zoom),
                   round(TOOLS_HEIGHT + (height - box.height * zoom) / 2 - box.y * zoom), zoom};
  int selected = self->model->selected;
  return selected == GRAPH_NONE || self->shows_all
             ? camera
             : camera_showing(self, camera, layout->boxes.items[selected]);
}

void
sheen_graph_canvas_fit(SheenGraphCanvas *self)
{
  self->follows_size = self->shows_all = TRUE;
  sheen_graph_canvas_look(self, fitted_camera(self), TRUE);
}

static gboolean
has_keyboard(SheenGraphCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  return gtk_widget_is_focus(widget) || gtk_widget_get_focus_child(widget);
}

static gboolean
sheen_graph_canvas_grab_focus(GtkWidget *widget)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  if (self->model->selected == GRAPH_NONE)
    return GTK_WIDGET_CLASS(sheen_graph_canvas_parent_class)->grab_focus(widget);
  GtkWidget *card = GTK_WIDGET(self->seats.items[self->model->selected].card);
  return gtk_widget_get_focus_child(widget) == card || gtk_widget_grab_focus(card);
}

/* Tab visits only the selected card; the arrow keys choose another. */
static gboolean
sheen_graph_canvas_focus(GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *child = gtk_widget_get_focus_child(widget);
  if (child)
    return gtk_widget_child_focus(child, direction);
  return !gtk_widget_is_focus(widget) && gtk_widget_grab_focus(widget);
}

gboolean
sheen_graph_canvas_is_idle(GtkWidget *child)
{
  SheenGraphCanvas *self =
      SHEEN_GRAPH_CANVAS(gtk_widget_get_ancestor(child, SHEEN_TYPE_GRAPH_CANVAS));
  return !self->popover && self->grip.kind == GRIP_NONE;
}

SheenGraphPort *
sheen_graph_canvas_get_focused_port(SheenGraphCanvas *self)
{
  GtkWidget *card = gtk_widget_get_focus_child(GTK_WIDGET(self));
  return SHEEN_IS_GRAPH_CARD(card) ? SHEEN_GRAPH_PORT(gtk_widget_get_focus_child(card)) : NULL;
}

static void
take_seats(SheenGraphCanvas *self, const int *match)
{
  size_t count = self->model->graph ? self->model->graph->nodes.count : 0,
         old_count = self->seats.count;
  g_autofree Seat *old = g_memdup2(self->seats.items, old_count * sizeof(Seat));
  self->seats.count = 0;
  for (size_t i = 0; i < count; i++) {
    Seat seat = {.at = self->model->layout.boxes.items[i]};
    if (match && match[i] != GRAPH_NONE) {
      seat = old[match[i]];
      old[match[i]].card = NULL;
    } else {
      seat.card = sheen_graph_card_new(self->model);
      gtk_widget_set_parent(GTK_WIDGET(seat.card), GTK_WIDGET(self));
    }
    sheen_graph_card_set_node(seat.card, (int)i);
    ARRAY_PUSH(&self->seats, seat);
  }
  for (size_t i = 0; i < old_count; i++)
    if (old[i].card)
      gtk_widget_unparent(GTK_WIDGET(old[i].card));
}

static void
on_changed(SheenGraphCanvas *self, const int *match)
{
  gboolean had_keyboard = has_keyboard(self) && !self->popover;
  if (self->grip.kind != GRIP_SLIDER)
    sheen_graph_canvas_let_go(self);
  self->lit_wire = NO_INLET;
  take_seats(self, match);
  sheen_graph_painter_restart(self->painter);
  if (self->grip.kind == GRIP_SLIDER && !gtk_widget_get_root(GTK_WIDGET(self->grip.port)))
    sheen_graph_canvas_let_go(self);
  if (!self->model->graph && self->popover)
    gtk_popover_popdown(GTK_POPOVER(self->popover));

  /* An edit leaves the view where it is, unless the graph has outgrown it. */
  self->follows_size |= !match;
  self->shows_all &= match != NULL;
  Camera camera = self->camera_to, fitted = fitted_camera(self);
  Camera showing = camera_showing(self, camera, self->model->layout.bounds);
  gboolean is_in_view =
      showing.x == camera.x && showing.y == camera.y && fitted.zoom >= camera.zoom;
  gboolean is_too_large = fitted.zoom == camera.zoom && camera.zoom == LEAST_READABLE_ZOOM;
  if (self->follows_size &&
      (!match || (!is_in_view && !is_too_large) || fitted.zoom > camera.zoom * 1.15))
    camera = fitted;
  sheen_graph_canvas_look(self, camera, match != NULL);
  sheen_graph_canvas_redraw(self);
  if (had_keyboard && self->model->graph)
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
on_selected(SheenGraphCanvas *self)
{
  int selected = self->model->selected;
  for (size_t i = 0; i < self->seats.count; i++)
    sheen_graph_card_set_node(self->seats.items[i].card, (int)i);
  if (has_keyboard(self) && !self->popover)
    gtk_widget_grab_focus(GTK_WIDGET(self));
  gboolean is_under_pointer = self->grip.kind != GRIP_NONE && !self->grip.is_carried;
  if (selected != GRAPH_NONE && !is_under_pointer && self->size.width > 0)
    sheen_graph_canvas_look(
        self, camera_showing(self, self->camera_to, self->model->layout.boxes.items[selected]),
        TRUE);
  sheen_graph_canvas_redraw(self);
}

static void
on_painted(SheenGraphCanvas *self, int node, const Thumbnail *thumbnail, int width, int height)
{
  sheen_graph_card_set_thumbnail(self->seats.items[node].card, thumbnail, width, height);
}

static void
on_style_changed(SheenGraphCanvas *self)
{
  EACH_ITEM (Seat, seat, &self->seats)
    sheen_graph_card_refresh(seat->card);
  sheen_graph_canvas_redraw(self);
}

static gboolean
discard_popover(gpointer popover)
{
  /* GTK 4.8 does not release a menu's model with the menu. */
  if (GTK_IS_POPOVER_MENU(popover))
    gtk_popover_menu_set_menu_model(popover, NULL);
  gtk_widget_unparent(popover);
  return G_SOURCE_REMOVE;
}

/* A menu closes before its action runs, so it is taken away only afterwards. */
static void
on_popover_closed(SheenGraphCanvas *self, GtkWidget *popover)
{
  g_idle_add_full(G_PRIORITY_DEFAULT, discard_popover, g_object_ref(popover), g_object_unref);
  if (self->popover != popover)
    return;
  self->popover = NULL;
  GtkWidget *port = g_object_get_data(G_OBJECT(popover), "opener");
  gboolean is_selected =
      port && gtk_widget_get_root(port) &&
      sheen_graph_port_get_place(SHEEN_GRAPH_PORT(port))->node == self->model->selected;
  gtk_widget_grab_focus(is_selected ? port : GTK_WIDGET(self));
  sheen_graph_canvas_redraw(self);
}

void
sheen_graph_canvas_pop_up(SheenGraphCanvas *self, GtkWidget *popover, GtkWidget *beside)
{
  GtkWidget *widget = GTK_WIDGET(self);
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  graphene_rect_t area = GRAPHENE_RECT_INIT((float)self->pointer.x, (float)self->pointer.y, 1, 1);
  if (!gtk_widget_contains(widget, self->pointer.x, self->pointer.y) || self->pointer.x == 0)
    area.origin = GRAPHENE_POINT_INIT((float)self->size.width / 2, (float)self->size.height / 4);
  if (beside && !gtk_widget_compute_bounds(beside, widget, &area))
    area.size = GRAPHENE_SIZE_INIT(1, 1);
  if (SHEEN_IS_GRAPH_CARD(beside))
    area.size.height = (float)(HEADER_HEIGHT * self->camera.zoom);
  if (port)
    g_object_set_data_full(G_OBJECT(popover), "opener", g_object_ref(port), g_object_unref);
  if (self->popover)
    gtk_popover_popdown(GTK_POPOVER(self->popover));

  self->popover = popover;
  gtk_widget_set_parent(popover, widget);
  gtk_popover_set_pointing_to(
      GTK_POPOVER(popover),
      &(GdkRectangle){CLAMP((int)area.origin.x, 0, gtk_widget_get_width(widget) - 1),
                      CLAMP((int)area.origin.y, -40, gtk_widget_get_height(widget) - 1),
                      (int)area.size.width, (int)area.size.height});
  g_signal_connect_object(popover, "closed", G_CALLBACK(on_popover_closed), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  sheen_popover_open(popover);
}

static void
sheen_graph_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  if (width != self->size.width || height != self->size.height) {
    self->size = (GdkRectangle){0, 0, width, height};
    g_clear_pointer(&self->ground, gsk_render_node_unref);
    Camera camera = self->follows_size ? fitted_camera(self) : self->camera_to;
    camera = (Camera){round(camera.x), round(camera.y), camera.zoom};
    sheen_graph_canvas_thaw(self);
    self->camera = self->camera_from = self->camera_to = camera;
  }

  Camera camera = self->camera;
  for (size_t i = 0; i < self->seats.count; i++) {
    const Seat *seat = &self->seats.items[i];
    graphene_point_t corner = GRAPHENE_POINT_INIT((float)(seat->at.x * camera.zoom + camera.x),
                                                  (float)(seat->at.y * camera.zoom + camera.y));
    gtk_widget_measure(GTK_WIDGET(seat->card), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                       NULL);
    GraphBox box = self->model->layout.boxes.items[i];
    gtk_widget_allocate(GTK_WIDGET(seat->card), (int)box.width,
                        graph_is_frame(graph_node(self->model->graph, (int)i)) ? LAYOUT_FRAME_TITLE
                                                                               : (int)box.height,
                        -1,
                        gsk_transform_scale(gsk_transform_translate(NULL, &corner),
                                            (float)camera.zoom, (float)camera.zoom));
  }
  if (self->popover)
    gtk_popover_present(GTK_POPOVER(self->popover));
}

void
sheen_graph_canvas_snapshot_cards(SheenGraphCanvas *self, GtkSnapshot *snapshot, GraphBox area)
{
  enum { OVERHANG = 12 };
  GraphPoint corner = sheen_graph_canvas_to_graph(self, area.x, area.y);
  GraphBox seen = {corner.x - OVERHANG, corner.y - OVERHANG,
                   area.width / self->camera.zoom + 2 * OVERHANG,
                   area.height / self->camera.zoom + 2 * OVERHANG};
  for (int chosen = 0; chosen < 2; chosen++) {
    for (size_t i = 0; i < self->seats.count; i++) {
      GtkWidget *card = GTK_WIDGET(self->seats.items[i].card);
      GraphBox box = self->seats.items[i].at;
      box.height = gtk_widget_get_height(card);
      if (self->model->chosen[i] == chosen && graph_boxes_meet(box, seen))
        gtk_widget_snapshot_child(GTK_WIDGET(self), card, snapshot);
    }
  }
}

static void
paint_whole_ground(GtkWidget *widget, cairo_t *cr)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  sheen_graph_paint_ground(self, cr, (GraphBox){0, 0, self->size.width, self->size.height});
}

static void
sheen_graph_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  graphene_rect_t view =
      GRAPHENE_RECT_INIT(0, 0, (float)self->size.width, (float)self->size.height);
  if (self->tiles) {
    sheen_graph_canvas_snapshot_tiles(self, snapshot);
  } else {
    gtk_snapshot_append_color(snapshot, &sheen_graph_colors()->ground, &view);
    sheen_snapshot_cached(widget, snapshot, &self->ground, 0, paint_whole_ground);
    sheen_graph_canvas_snapshot_cards(self, snapshot,
                                      (GraphBox){0, 0, self->size.width, self->size.height});
  }

  const Grip *grip = &self->grip;
  if ((grip->kind >= GRIP_WIRE_END || grip->kind == GRIP_BOX) &&
      (grip->has_moved || grip->is_carried)) {
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &view);
    sheen_graph_paint_grip(self, cr);
    cairo_destroy(cr);
  }
  if (self->model->is_stale) {
    GdkRGBA veil = sheen_graph_colors()->ground;
    veil.alpha = 0.5F;
    gtk_snapshot_append_color(snapshot, &veil, &view);
  }
}

static void
sheen_graph_canvas_dispose(GObject *object)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(object);
  GtkWidget *child;
  g_clear_object(&self->glide);
  g_clear_object(&self->menu);
  g_clear_object(&self->grip.port);
  g_clear_pointer(&self->grip.marks, g_free);
  g_clear_pointer(&self->samples, g_hash_table_unref);
  sheen_graph_canvas_thaw(self);
  if (self->painter)
    g_object_run_dispose(G_OBJECT(self->painter));
  g_clear_object(&self->painter);
  while ((child = gtk_widget_get_first_child(GTK_WIDGET(self)))) {
    g_signal_handlers_disconnect_by_data(child, self);
    gtk_widget_unparent(child);
  }
  self->popover = NULL;
  ARRAY_FREE(&self->seats);
  g_clear_pointer(&self->ground, gsk_render_node_unref);
  g_clear_object(&self->model);
  G_OBJECT_CLASS(sheen_graph_canvas_parent_class)->dispose(object);
}

static void
sheen_graph_canvas_class_init(SheenGraphCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_graph_canvas_dispose;
  widget_class->size_allocate = sheen_graph_canvas_size_allocate;
  widget_class->snapshot = sheen_graph_canvas_snapshot;
  widget_class->focus = sheen_graph_canvas_focus;
  widget_class->grab_focus = sheen_graph_canvas_grab_focus;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
  sheen_graph_canvas_install_commands(widget_class);
  hint_signal = g_signal_new("hint", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                             NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
sheen_graph_canvas_init(SheenGraphCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  self->camera = self->camera_to = (Camera){.zoom = 1};
  self->lit_wire = NO_INLET;
  self->glide = adw_timed_animation_new(widget, 0, 1, GLIDE_MILLISECONDS,
                                        adw_callback_animation_target_new(glide_to, self, NULL));
  self->samples = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE,
                                 TRUE, -1);
  gtk_widget_set_focusable(widget, TRUE);
  gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
  sheen_set_name(self, _("Nodes"));
  sheen_graph_canvas_add_pointer(self);
  sheen_graph_canvas_add_keys(self);
}

GtkWidget *
sheen_graph_canvas_new(SheenGraphModel *model)
{
  SheenGraphCanvas *self = g_object_new(SHEEN_TYPE_GRAPH_CANVAS, NULL);
  self->model = g_object_ref(model);
  self->painter = sheen_graph_painter_new(model);
  g_signal_connect_object(model, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->painter, "painted", G_CALLBACK(on_painted), self,
                          G_CONNECT_SWAPPED);
  sheen_follow(model, G_CALLBACK(on_selected), self, "selected", NULL);
  sheen_follow(model, G_CALLBACK(sheen_graph_canvas_redraw), self, "status", NULL);
  sheen_follow(adw_style_manager_get_default(), G_CALLBACK(on_style_changed), self, "notify::dark",
               NULL);
  return GTK_WIDGET(self);
}
