#include "ui/graph/card.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number.h"
#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

enum { SHADOW_REACH = 8, BUTTON_SIZE = 18 };

struct _SheenGraphCard {
  GtkWidget parent;
  SheenGraphModel *model;
  int node;
  char *face; /* all that `frame` shows, to tell when it must be drawn again */
  GskRenderNode *frame, *picture, *readout;
  GdkTexture *texture;
  Thumbnail values; /* without its pixels */
};

G_DEFINE_FINAL_TYPE(SheenGraphCard, sheen_graph_card, GTK_TYPE_WIDGET)

static const GraphNode *
node_of(SheenGraphCard *self)
{
  return graph_node(self->model->graph, self->node);
}

static gboolean
has_button(SheenGraphCard *self, ButtonKind kind)
{
  const GraphNode *node = node_of(self);
  switch (kind) {
  case BUTTON_OPEN: return node->can_open;
  case BUTTON_FOLD: return node->kind == GRAPH_NODE_BLOCK || node->kind == GRAPH_NODE_FOLDED;
  case BUTTON_ENTER: return node->routine != NULL;
  default:
    return sheen_card_shape(node).has_picture &&
           sheen_graph_model_can_show(self->model, self->node);
  }
}

static gboolean
has_header_button(SheenGraphCard *self)
{
  return has_button(self, BUTTON_OPEN) || has_button(self, BUTTON_FOLD) ||
         (has_button(self, BUTTON_ENTER) && !sheen_card_shape(node_of(self)).has_picture);
}

static gboolean
has_figure_in_header(const GraphNode *node)
{
  return node->kind == GRAPH_NODE_INPUT && !sheen_card_shape(node).has_picture;
}

static int
width_of(SheenGraphCard *self)
{
  return (int)self->model->layout.boxes.items[self->node].width;
}

/* The outermost operation of a closed line would say little of the whole. */
static const char *
subtitle_of(const GraphNode *node)
{
  gboolean tells = node->subtitle && g_ascii_strcasecmp(node->subtitle, node->title) != 0 &&
                   (!graph_is_closed(node) || node->routine);
  return tells ? node->subtitle : "";
}

static void
draw_body(cairo_t *cr, const GraphNode *node, double height, gboolean is_selected)
{
  const GraphColors *colors = sheen_graph_colors();
  /* Rings of faint black cost a fraction of a blur. */
  for (int ring = 4; ring > 0; ring--) {
    sheen_round_rectangle(cr, -ring, 1.5 - ring, CARD_WIDTH + 2 * ring, height + 2 * ring,
                          CARD_RADIUS + ring);
    sheen_ink(cr, is_selected ? colors->accent : (GdkRGBA){0, 0, 0.05F, 1},
              is_selected ? 0.07 : 0.022);
    cairo_fill(cr);
  }

  cairo_save(cr);
  sheen_round_rectangle(cr, 0, 0, CARD_WIDTH, height, CARD_RADIUS);
  sheen_ink(cr, colors->card, 1);
  cairo_fill_preserve(cr);
  cairo_clip(cr);
  GdkRGBA tint = sheen_kind_color(node->kind);
  cairo_pattern_t *gradient = cairo_pattern_create_linear(0, 0, CARD_WIDTH, 0);
  cairo_pattern_add_color_stop_rgba(gradient, 0, tint.red, tint.green, tint.blue, 0.42);
  cairo_pattern_add_color_stop_rgba(gradient, 1, tint.red, tint.green, tint.blue, 0.18);
  cairo_set_source(cr, gradient);
  cairo_pattern_destroy(gradient);
  cairo_rectangle(cr, 0, 0, CARD_WIDTH, HEADER_HEIGHT);
  cairo_fill(cr);
  cairo_restore(cr);

  sheen_round_rectangle(cr, 0, 0, CARD_WIDTH, height, CARD_RADIUS);
  sheen_ink(cr, is_selected ? colors->accent : colors->edge, 1);
  cairo_set_line_width(cr, is_selected ? 2 : 1);
  cairo_stroke(cr);
}

static void
draw_checks(cairo_t *cr, CardShape shape)
{
  enum { SIZE = 8 };
  cairo_save(cr);
  sheen_round_rectangle(cr, CARD_PADDING, PICTURE_TOP, shape.picture_width, shape.picture_height,
                        5);
  sheen_ink(cr, sheen_graph_colors()->well, 1);
  cairo_fill_preserve(cr);
  cairo_clip(cr);
  for (int y = 0; y < shape.picture_height; y += SIZE)
    for (int x = y % (2 * SIZE); x < shape.picture_width; x += 2 * SIZE)
      cairo_rectangle(cr, CARD_PADDING + x, PICTURE_TOP + y, SIZE, SIZE);
  sheen_ink(cr, sheen_graph_colors()->edge, 1);
  cairo_fill(cr);
  cairo_restore(cr);
  sheen_round_rectangle(cr, CARD_PADDING, PICTURE_TOP, shape.picture_width, shape.picture_height,
                        5);
  sheen_ink(cr, sheen_graph_colors()->edge, 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
}

static void
paint_frame(GtkWidget *widget, cairo_t *cr)
{
  SheenGraphCard *self = SHEEN_GRAPH_CARD(widget);
  const GraphNode *node = node_of(self);
  CardShape shape = sheen_card_shape(node);
  gboolean is_frame = graph_is_frame(node), is_comment = node->kind == GRAPH_NODE_COMMENT;
  if (!is_frame)
    draw_body(cr, node, shape.height, self->model->chosen[self->node]);

  double left = is_frame ? LAYOUT_FRAME_MARGIN + 1 : CARD_PADDING + 1,
         middle = HEADER_HEIGHT / 2.0 + is_frame;
  double right =
      width_of(self) - CARD_PADDING - 1 - (has_header_button(self) ? BUTTON_SIZE + 1 : 0);
  gboolean is_long = (double)g_utf8_strlen(node->title, -1) * 9.5 > right - left;
  sheen_ink(cr, sheen_graph_colors()->text, is_comment ? 0.75 : 1);
  left += 5 + sheen_draw_text(cr, widget, node->title,
                              is_comment ? TEXT_PLAIN
                              : is_long  ? TEXT_LONG_TITLE
                                         : TEXT_TITLE,
                              left, middle, right - left);
  sheen_ink(cr, sheen_graph_colors()->text, 0.65);
  if (right - left > 30)
    sheen_draw_text(cr, widget, subtitle_of(node), TEXT_SMALL, left, middle + 1, right - left);
  if (shape.has_picture)
    draw_checks(cr, shape);
  sheen_ink(cr, sheen_graph_colors()->text, 0.8);
  for (int port = 0; port < (int)node->inputs.count; port++)
    if (sheen_input_has_caption(&node->inputs.items[port]))
      sheen_draw_text(cr, widget, node->inputs.items[port].label, TEXT_SMALL, CARD_PADDING + 2,
                      sheen_input_row(node, port).y - CAPTION_HEIGHT / 2.0 + 1,
                      CARD_WIDTH - 2 * CARD_PADDING);
}

static const char *
short_number(float value, NumberText *room)
{
  *room = number_format_digits(fabsf(value) < 0.005F ? 0 : value, value < 0.1F && value > -1 ? 1
                                                                  : fabsf(value) < 100       ? 2
                                                                                             : 4);
  return room->text;
}

/* A size or an angle that is the same everywhere makes no picture, and would only glare. */
static gboolean
is_only_figures(SheenGraphCard *self)
{
  const Thumbnail *values = &self->values;
  return values->is_flat && values->sample.width <= 2 && (values->least < 0 || values->most > 1);
}

static void
draw_flat_value(SheenGraphCard *self, cairo_t *cr)
{
  CardShape shape = sheen_card_shape(node_of(self));
  ShaderValue color = shader_value_as_color(self->values.sample);
  Buffer text = {0};
  shader_value_format(self->values.sample, 3, &text);
  g_autoptr(PangoLayout) layout = sheen_graph_text(
      GTK_WIDGET(self), buffer_text(&text),
      self->values.sample.width == 1 ? TEXT_TITLE : TEXT_PLAIN, shape.picture_width - 8);
  buffer_free(&text);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_height(layout, -2);
  int tall;
  pango_layout_get_pixel_size(layout, NULL, &tall);
  double ink = color.parts[0] * 0.3 + color.parts[1] * 0.59 + color.parts[2] * 0.11 > 0.5 ? 0 : 1;
  cairo_set_source_rgba(cr, ink, ink, ink, 0.85);

  if (is_only_figures(self)) {
    sheen_round_rectangle(cr, CARD_PADDING, PICTURE_TOP, shape.picture_width, shape.picture_height,
                          5);
    sheen_ink(cr, sheen_graph_colors()->well, 1);
    cairo_fill(cr);
    sheen_ink(cr, sheen_graph_colors()->text, 1);
  }
  cairo_move_to(cr, CARD_PADDING + 4, PICTURE_TOP + (shape.picture_height - tall) / 2.0);
  pango_cairo_show_layout(cr, layout);
}

/* Beside a number's picture stands what its lightest and darkest greys mean. */
static void
paint_readout(GtkWidget *widget, cairo_t *cr)
{
  SheenGraphCard *self = SHEEN_GRAPH_CARD(widget);
  const GraphNode *node = node_of(self);
  const Thumbnail *values = &self->values;
  double middle = (CARD_PADDING + PICTURE_WIDTH + CARD_WIDTH) / 2.0, right = CARD_WIDTH - 3;
  NumberText room;
  sheen_ink(cr, sheen_graph_colors()->faint, 1);

  if (!sheen_card_shape(node).has_picture) {
    if (values->sample.width == 1)
      sheen_draw_text(cr, widget,
                      number_format_digits(round(values->sample.parts[0] * 100.0) / 100, 6).text,
                      TEXT_SMALL, CARD_WIDTH - 11, HEADER_HEIGHT / 2.0, -48);
  } else if (values->is_flat) {
    draw_flat_value(self, cr);
  } else if (values->sample.width == 1) {
    sheen_draw_text(cr, widget, short_number(values->most, &room), TEXT_SMALL, right,
                    PICTURE_TOP + 6, -27);
    sheen_draw_text(cr, widget, short_number(values->least, &room), TEXT_SMALL, right,
                    PICTURE_TOP + PICTURE_HEIGHT - 6, -27);
    double high = values->is_stretched ? 1 : values->most,
           low = values->is_stretched ? 0 : values->least;
    cairo_pattern_t *scale =
        cairo_pattern_create_linear(0, PICTURE_TOP + 16, 0, PICTURE_TOP + PICTURE_HEIGHT - 16);
    cairo_pattern_add_color_stop_rgb(scale, 0, high, high, high);
    cairo_pattern_add_color_stop_rgb(scale, 1, low, low, low);
    sheen_round_rectangle(cr, middle + 3, PICTURE_TOP + 16, 5, PICTURE_HEIGHT - 32, 2.5);
    cairo_set_source(cr, scale);
    cairo_pattern_destroy(scale);
    cairo_fill_preserve(cr);
    sheen_ink(cr, sheen_graph_colors()->edge, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
  }
}

static GskRenderNode *
make_picture(SheenGraphCard *self)
{
  CardShape shape = sheen_card_shape(node_of(self));
  graphene_rect_t area = GRAPHENE_RECT_INIT(CARD_PADDING, PICTURE_TOP, (float)shape.picture_width,
                                            (float)shape.picture_height);
  GskRoundedRect clip;
  gsk_rounded_rect_init_from_rect(&clip, &area, 5);

  float aspect = (float)gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(self->texture));
  float spare_width = area.size.width - area.size.height * aspect,
        spare_height = area.size.height - area.size.width / aspect;
  if (!self->values.is_flat)
    graphene_rect_inset(&area, spare_width > 4 ? spare_width / 2 : 0,
                        spare_height > 4 ? spare_height / 2 : 0);
  g_autoptr(GskRenderNode) texture = gsk_texture_node_new(self->texture, &area);
  return gsk_rounded_clip_node_new(texture, &clip);
}

static void
sheen_graph_card_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenGraphCard *self = SHEEN_GRAPH_CARD(widget);
  sheen_snapshot_cached(widget, snapshot, &self->frame, SHADOW_REACH, paint_frame);
  if (self->texture &&
      (sheen_card_shape(node_of(self)).has_picture || has_figure_in_header(node_of(self)))) {
    if (!self->picture)
      self->picture = make_picture(self);
    if (!is_only_figures(self) && !has_figure_in_header(node_of(self)))
      gtk_snapshot_append_node(snapshot, self->picture);
    float top = has_figure_in_header(node_of(self)) ? 0 : PICTURE_TOP;
    gtk_snapshot_push_clip(
        snapshot,
        &GRAPHENE_RECT_INIT(CARD_PADDING, top, CARD_WIDTH - CARD_PADDING, PICTURE_HEIGHT));
    sheen_snapshot_cached(widget, snapshot, &self->readout, 0, paint_readout);
    gtk_snapshot_pop(snapshot);
  }
  GTK_WIDGET_CLASS(sheen_graph_card_parent_class)->snapshot(widget, snapshot);
}

void
sheen_graph_card_set_thumbnail(SheenGraphCard *self, const Thumbnail *thumbnail, int width,
                               int height)
{
  g_autoptr(GBytes) bytes = g_bytes_new(thumbnail->pixels, (gsize)width * height * 4);
  g_clear_object(&self->texture);
  self->texture =
      gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, bytes, (gsize)width * 4);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  g_clear_pointer(&self->readout, gsk_render_node_unref);
  self->values = *thumbnail;
  self->values.pixels = NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
forget_drawing(SheenGraphCard *self)
{
  g_clear_pointer(&self->frame, gsk_render_node_unref);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  g_clear_pointer(&self->readout, gsk_render_node_unref);
}

void
sheen_graph_card_refresh(SheenGraphCard *self)
{
  forget_drawing(self);
  for (GtkWidget *port = gtk_widget_get_first_child(GTK_WIDGET(self)); port;
       port = gtk_widget_get_next_sibling(port))
    gtk_widget_queue_draw(port);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
list_outlet(SheenGraphCard *self, GArray *places, int port, const char *parts)
{
  PortPlace place = {PORT_OUTLET, self->node, port, .parts = parts};
  int height = parts[0] ? PART_HEIGHT : ROW_HEIGHT;
  int inside = parts[0] ? 28 : sheen_card_shape(node_of(self)).lists_outputs ? 110 : PORT_REACH - 2;
  double y = sheen_graph_metrics.outlet_y(self->model->graph, sheen_port_outlet(&place));
  place.area =
      (GdkRectangle){CARD_WIDTH - inside, (int)y - height / 2, inside + PORT_REACH, height};
  g_array_append_val(places, place);
}

static void
list_inlet(SheenGraphCard *self, GArray *places, int port)
{
  const GraphInput *input = &node_of(self)->inputs.items[port];
  PortKind kind = input->type == GRAPH_STOPS ? PORT_STOPS
                  : !input->literal.node     ? PORT_INLET
                  : input->literal.is_color  ? PORT_SWATCH
                                             : PORT_SLIDER;
  int count = kind == PORT_SLIDER ? input->literal.count : 1,
      room = CARD_WIDTH - 2 * CARD_PADDING + 1;
  GraphBox row = sheen_input_row(node_of(self), port);
  for (int part = 0; part < count; part++) {
    int left = part ? CARD_PADDING - 1 + room * part / count : -PORT_REACH;
    int right = CARD_PADDING - 1 + room * (part + 1) / count;
    PortPlace place = {kind, self->node, port,
                       part, "",         {left, (int)row.y, right - left, (int)row.height}};
    g_array_append_val(places, place);
  }
}

static void
list_button(SheenGraphCard *self, GArray *places, ButtonKind kind)
{
  CardShape shape = sheen_card_shape(node_of(self));
  GdkRectangle area = {width_of(self) - PORT_REACH + 2 - BUTTON_SIZE,
                       (HEADER_HEIGHT - BUTTON_SIZE + 1) / 2, BUTTON_SIZE, BUTTON_SIZE};
  if (kind >= BUTTON_ENTER && shape.has_picture) {
    area.x = CARD_PADDING + (int)shape.picture_width - BUTTON_SIZE - 1;
    area.y = PICTURE_TOP + (kind == BUTTON_SHOW ? 1 : (int)shape.picture_height - BUTTON_SIZE - 1);
  }
  PortPlace place = {PORT_BUTTON, self->node, 0, (int)kind, "", area};
  g_array_append_val(places, place);
}

/* In the order in which Tab visits them. */
static GArray *
list_ports(SheenGraphCard *self)
{
  const GraphNode *node = node_of(self);
  GArray *places = g_array_new(FALSE, FALSE, sizeof(PortPlace));
  for (int port = 0; port < (int)node->inputs.count; port++)
    list_inlet(self, places, port);
  for (int port = 0; port < (int)node->outputs.count; port++)
    list_outlet(self, places, port, "");
  for (const char *const *parts = sheen_card_parts(node); *parts; parts++)
    list_outlet(self, places, thumbnails_shown_port(node), *parts);
  for (ButtonKind kind = BUTTON_OPEN; kind <= BUTTON_SHOW; kind++)
    if (has_button(self, kind))
      list_button(self, places, kind);
  return places;
}

static void
remove_ports_from(GtkWidget *port)
{
  while (port) {
    GtkWidget *next = gtk_widget_get_next_sibling(port);
    /* GTK would go on sending keys to it. */
    if (gtk_widget_is_focus(port))
      gtk_widget_grab_focus(gtk_widget_get_parent(port));
    gtk_widget_unparent(port);
    port = next;
  }
}

static void
update_ports(SheenGraphCard *self)
{
  g_autoptr(GArray) places = list_ports(self);
  GtkWidget *focused = gtk_widget_get_focus_child(GTK_WIDGET(self));
  PortPlace focus =
      focused ? *sheen_graph_port_get_place(SHEEN_GRAPH_PORT(focused)) : (PortPlace){PORT_BUTTON};
  GtkWidget *port = gtk_widget_get_first_child(GTK_WIDGET(self));
  for (guint i = 0; i < places->len; i++) {
    PortPlace place = g_array_index(places, PortPlace, i);
    if (!port || sheen_graph_port_get_place(SHEEN_GRAPH_PORT(port))->kind != place.kind) {
      remove_ports_from(port);
      port = sheen_graph_port_new(self->model, place.kind);
      gtk_widget_set_parent(port, GTK_WIDGET(self));
    }
    if (!gdk_rectangle_equal(&sheen_graph_port_get_place(SHEEN_GRAPH_PORT(port))->area,
                             &place.area))
      gtk_widget_queue_allocate(GTK_WIDGET(self));
    sheen_graph_port_set_place(SHEEN_GRAPH_PORT(port), place);
    /* An input keeps the keyboard when a wire takes the place of its slider, or the other way. */
    if (sheen_port_is_input(&focus) && sheen_port_is_input(&place) && place.port == focus.port &&
        place.kind != focus.kind && place.part == 0)
      gtk_widget_grab_focus(port);
    port = gtk_widget_get_next_sibling(port);
  }
  remove_ports_from(port);
}

/* The first lines of its text. */
static char *
describe(SheenGraphCard *self)
{
  enum { LONGEST = 400 };
  Buffer text = {0};
  if (node_of(self)->kind == GRAPH_NODE_COMMENT)
    buffer_add_text(&text, node_of(self)->title);
  else
    graph_node_text(self->model->graph, self->node, &text);
  g_autofree char *whole = buffer_take(&text);
  return whole ? g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), LONGEST)) : g_strdup("");
}

void
sheen_graph_card_set_node(SheenGraphCard *self, int number)
{
  self->node = number;
  const GraphNode *node = node_of(self);
  gboolean is_chosen = self->model->chosen[number];
  g_autofree char *description = describe(self);
  g_autoptr(GString) face = g_string_new(NULL);
  g_string_printf(face, "%s\n%s\n%s\n%d %d %d %d %g", node->title, subtitle_of(node), description,
                  node->kind, node->can_open, is_chosen, width_of(self),
                  sheen_card_shape(node).height);
  update_ports(self);
  if (g_strcmp0(face->str, self->face) == 0)
    return;
  g_free(self->face);
  self->face = g_strdup(face->str);
  forget_drawing(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));

  g_autofree char *name =
      g_strdup_printf(graph_is_frame(node) ? _("Frame %s") : _("Node %s"), node->title);
  sheen_set_name(self, name);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), description[0] != '\0');
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_SELECTED, is_chosen, -1);
}

/* The header tells the node's text. */
static gboolean
sheen_graph_card_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  g_autofree char *text = describe(SHEEN_GRAPH_CARD(widget));
  gtk_tooltip_set_text(tooltip, text);
  return y < HEADER_HEIGHT && sheen_graph_canvas_is_idle(widget);
}

static void
sheen_graph_card_state_flags_changed(GtkWidget *widget, GtkStateFlags before)
{
  GtkWidget *eye = gtk_widget_get_last_child(widget);
  if (eye && (before ^ gtk_widget_get_state_flags(widget)) & GTK_STATE_FLAG_PRELIGHT)
    gtk_widget_queue_draw(eye);
}

int
sheen_graph_card_get_node(SheenGraphCard *self)
{
  return self->node;
}

static void
sheen_graph_card_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  for (GtkWidget *port = gtk_widget_get_first_child(widget); port;
       port = gtk_widget_get_next_sibling(port)) {
    gtk_widget_measure(port, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(port, &sheen_graph_port_get_place(SHEEN_GRAPH_PORT(port))->area, -1);
  }
}

/* Tab goes through the ports in their own order, whatever their places. */
static gboolean
sheen_graph_card_focus(GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *port = gtk_widget_get_focus_child(widget), *next = widget;
  if (direction == GTK_DIR_TAB_FORWARD && (port || gtk_widget_is_focus(widget)))
    next = port ? gtk_widget_get_next_sibling(port) : gtk_widget_get_first_child(widget);
  else if (gtk_widget_is_focus(widget))
    next = NULL;
  else if (port && gtk_widget_get_prev_sibling(port))
    next = gtk_widget_get_prev_sibling(port);
  return next && gtk_widget_grab_focus(next);
}

static void
sheen_graph_card_dispose(GObject *object)
{
  SheenGraphCard *self = SHEEN_GRAPH_CARD(object);
  remove_ports_from(gtk_widget_get_first_child(GTK_WIDGET(self)));
  forget_drawing(self);
  g_clear_object(&self->texture);
  g_clear_pointer(&self->face, g_free);
  G_OBJECT_CLASS(sheen_graph_card_parent_class)->dispose(object);
}

static void
sheen_graph_card_class_init(SheenGraphCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_graph_card_dispose;
  widget_class->snapshot = sheen_graph_card_snapshot;
  widget_class->size_allocate = sheen_graph_card_size_allocate;
  widget_class->focus = sheen_graph_card_focus;
  widget_class->query_tooltip = sheen_graph_card_query_tooltip;
  widget_class->state_flags_changed = sheen_graph_card_state_flags_changed;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
sheen_graph_card_init(SheenGraphCard *self)
{
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

SheenGraphCard *
sheen_graph_card_new(SheenGraphModel *model)
{
  SheenGraphCard *self = g_object_new(SHEEN_TYPE_GRAPH_CARD, NULL);
  self->model = model;
  return self;
}
