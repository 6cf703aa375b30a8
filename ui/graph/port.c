#include "ui/graph/port.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number.h"
#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

struct _SheenGraphPort {
  GtkWidget parent;
  SheenGraphModel *model;
  PortPlace place;
  SliderRange range;
  gboolean is_held;
  char *face; /* all that it shows, to tell when it must be drawn again */
};

G_DEFINE_FINAL_TYPE(SheenGraphPort, sheen_graph_port, GTK_TYPE_WIDGET)

static const GraphNode *
node_of(SheenGraphPort *self)
{
  return graph_node(self->model->graph, self->place.node);
}

static const GraphInput *
input_of(SheenGraphPort *self)
{
  return graph_input(self->model->graph, sheen_port_inlet(&self->place));
}

Outlet
sheen_port_outlet(const PortPlace *place)
{
  Outlet outlet = {place->node, place->port};
  g_strlcpy(outlet.parts, place->parts, sizeof outlet.parts);
  return outlet;
}

double
sheen_graph_port_get_value(SheenGraphPort *self)
{
  return input_of(self)->literal.parts[self->place.part];
}

static SliderRange
choose_range(SheenGraphPort *self)
{
  const Parameter *parameter = node_of(self)->parameter;
  const GraphLiteral *literal = &input_of(self)->literal;
  return parameter ? sheen_session_get_slider_range(self->model->session,
                                                    self->model->graph->shader, parameter)
                   : slider_range(NULL, literal->parts, (size_t)literal->count);
}

SliderRange
sheen_graph_port_get_range(SheenGraphPort *self)
{
  return self->range;
}

void
sheen_graph_port_hold(SheenGraphPort *self, gboolean held)
{
  self->is_held = held;
  if (!held)
    self->range = choose_range(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_graph_port_slide(SheenGraphPort *self, double value, double step)
{
  GraphLiteral literal = input_of(self)->literal;
  GraphChange change = {0};
  value = round(value / step) * step;
  if (self->range.has_ends)
    value = CLAMP(value, self->range.from, self->range.to);
  if (fabs(value - literal.parts[self->place.part]) < step / 1000)
    return;
  literal.parts[self->place.part] = value;
  if (node_of(self)->parameter) {
    Constant moved = node_of(self)->parameter->value;
    moved.parts[self->place.part] = value;
    sheen_session_keep_slider_range(self->model->session, self->model->graph->shader,
                                    node_of(self)->parameter, self->range, &moved);
  }
  sheen_graph_model_commit(self->model, &change,
                           graph_set_literal(self->model->graph, sheen_port_inlet(&self->place),
                                             literal.parts, &change));
}

static gboolean
is_pointed_at(GtkWidget *widget)
{
  return (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT) ||
         SHEEN_GRAPH_PORT(widget)->is_held;
}

static gboolean
is_outlet_wired(SheenGraphPort *self)
{
  const Graph *graph = self->model->graph;
  double y = sheen_graph_metrics.outlet_y(graph, sheen_port_outlet(&self->place));
  EACH_ITEM (GraphWire, wire, &self->model->layout.wires)
    if (wire->from.node == self->place.node && sheen_graph_metrics.outlet_y(graph, wire->from) == y)
      return TRUE;
  return FALSE;
}

static const char *
outlet_label(SheenGraphPort *self)
{
  return self->place.parts[0] || !sheen_card_shape(node_of(self)).lists_outputs
             ? self->place.parts
             : node_of(self)->outputs.items[self->place.port].label;
}

static void
draw_outlet(SheenGraphPort *self, cairo_t *cr, double width, double height)
{
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean is_part = self->place.parts[0] != '\0', is_wired = is_outlet_wired(self);
  GraphType type = graph_outlet_type(self->model->graph, sheen_port_outlet(&self->place));
  GraphPoint dot = {width - PORT_REACH, height / 2};
  sheen_draw_dot(cr, dot, (is_part ? 2.75 : 4) + is_pointed_at(widget) * 1.5, type, is_wired);
  sheen_ink(cr,
            is_wired || is_pointed_at(widget) ? sheen_graph_colors()->text
                                              : sheen_graph_colors()->faint,
            1);
  sheen_draw_text(cr, widget, outlet_label(self), is_part ? TEXT_SMALL : TEXT_PLAIN, dot.x - 8,
                  dot.y - 0.5, 8 - dot.x);
}

static char *
inlet_label(SheenGraphPort *self)
{
  const GraphInput *input = input_of(self);
  const char *parts = graph_is_wired(input) ? input->source.parts : "";
  gboolean has_own_port =
      !parts[0] || ((!parts[1] || g_str_equal(parts, "rgb")) &&
                    *sheen_card_parts(graph_node(self->model->graph, input->source.node)));
  return has_own_port || strchr(input->label, '.')
             ? g_strdup(input->label)
             : g_strdup_printf("%s ← .%s", input->label, parts);
}

static void
draw_slider(SheenGraphPort *self, cairo_t *cr, GraphBox box)
{
  GtkWidget *widget = GTK_WIDGET(self);
  const GraphColors *colors = sheen_graph_colors();
  const GraphInput *input = input_of(self);
  SliderRange range = self->range;
  double value = sheen_graph_port_get_value(self), middle = box.y + box.height / 2;
  double filled = CLAMP((value - range.from) / (range.to - range.from), 0, 1);
  double zero = range.has_ends ? 0 : -range.from / (range.to - range.from);

  cairo_save(cr);
  sheen_round_rectangle(cr, box.x, box.y, box.width, box.height, 4);
  sheen_ink(cr, colors->well, 1);
  cairo_fill_preserve(cr);
  cairo_clip(cr);
  cairo_rectangle(cr, box.x + zero * box.width, box.y, (filled - zero) * box.width, box.height);
  sheen_ink(cr, node_of(self)->parameter ? sheen_kind_color(GRAPH_NODE_PARAMETER) : colors->accent,
            is_pointed_at(widget) ? 0.45 : 0.26);
  cairo_fill(cr);
  cairo_restore(cr);

  sheen_ink(cr, colors->text, 1);
  double taken = sheen_draw_text(cr, widget,
                                 number_format_digits(value, input->literal.count > 2 ? 3 : 5).text,
                                 input->literal.count > 2 ? TEXT_SMALL : TEXT_PLAIN,
                                 box.x + box.width - 3, middle, 3 - box.width);
  sheen_ink(cr, colors->text, 0.8);
  if (input->literal.count == 1)
    sheen_draw_text(cr, widget, input->label, strlen(input->label) > 11 ? TEXT_SMALL : TEXT_PLAIN,
                    box.x + 4, middle, box.width - taken - 9);
}

static void
draw_swatch(SheenGraphPort *self, cairo_t *cr, GraphBox box)
{
  const GraphLiteral *literal = &input_of(self)->literal;
  sheen_ink(cr, sheen_graph_colors()->faint, 1);
  double taken = sheen_draw_text(cr, GTK_WIDGET(self), input_of(self)->label, TEXT_PLAIN, box.x + 2,
                                 box.y + box.height / 2, box.width / 2);
  double left = taken > 0 ? MAX(taken + 8, 30) : 0;
  sheen_round_rectangle(cr, box.x + left, box.y, box.width - left, box.height, 4);
  cairo_set_source_rgba(cr, literal->parts[0], literal->parts[1], literal->parts[2],
                        literal->count == 4 ? literal->parts[3] : 1);
  cairo_fill_preserve(cr);
  sheen_ink(cr, sheen_graph_colors()->text, is_pointed_at(GTK_WIDGET(self)) ? 0.6 : 0.2);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void
draw_input(SheenGraphPort *self, cairo_t *cr, double width, double height)
{
  GtkWidget *widget = GTK_WIDGET(self);
  const GraphInput *input = input_of(self);
  double left = self->place.part == 0 ? PORT_REACH + CARD_PADDING : 2;
  GraphBox box = {left, 2, width - left, height - 4};
  if (self->place.part == 0 && !node_of(self)->is_member && input->type != GRAPH_STOPS)
    sheen_draw_dot(cr, (GraphPoint){PORT_REACH, height / 2},
                   (graph_is_wired(input) ? 3.5 : 3) + is_pointed_at(widget), input->type,
                   graph_is_wired(input));

  if (self->place.kind == PORT_SLIDER) {
    draw_slider(self, cr, box);
  } else if (self->place.kind == PORT_SWATCH) {
    draw_swatch(self, cr, box);
  } else if (self->place.kind == PORT_STOPS) {
    GraphStops stops = graph_input_stops(input);
    sheen_draw_stops(cr, &stops, box);
  } else {
    g_autofree char *label = inlet_label(self);
    sheen_ink(cr, sheen_graph_colors()->text, 0.85);
    sheen_draw_text(cr, widget, label, TEXT_PLAIN, left + 2, height / 2, box.width - 2);
  }
}

static gboolean
is_pressed(SheenGraphPort *self)
{
  switch (self->place.part) {
  case BUTTON_OPEN: return node_of(self)->is_open;
  case BUTTON_FOLD: return graph_is_frame(node_of(self));
  case BUTTON_SHOW: return self->model->shown == self->place.node;
  default: return FALSE;
  }
}

/* Round (0, 0): a plus or minus, an arrow that leads in, or an eye. */
static void
trace_symbol(SheenGraphPort *self, cairo_t *cr)
{
  if (self->place.part == BUTTON_SHOW) {
    cairo_move_to(cr, -5.5, 0);
    cairo_curve_to(cr, -2.5, -5, 2.5, -5, 5.5, 0);
    cairo_curve_to(cr, 2.5, 5, -2.5, 5, -5.5, 0);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, 0, 0.9, 0, 2 * G_PI);
    return;
  }
  cairo_move_to(cr, -3.5, 0);
  cairo_line_to(cr, 3.5, 0);
  if (self->place.part == BUTTON_ENTER) {
    cairo_move_to(cr, 0.5, -3.5);
    cairo_line_to(cr, 4, 0);
    cairo_line_to(cr, 0.5, 3.5);
  } else if (!is_pressed(self)) {
    cairo_move_to(cr, 0, -3.5);
    cairo_line_to(cr, 0, 3.5);
  }
}

/* The eye lies on the picture, and so keeps out of sight until its card is in use. */
static void
draw_button(SheenGraphPort *self, cairo_t *cr, double width, double height)
{
  const GraphColors *colors = sheen_graph_colors();
  gboolean is_lit = is_pointed_at(GTK_WIDGET(self)), is_eye = self->place.part == BUTTON_SHOW;
  gboolean is_on_picture = self->place.area.y > HEADER_HEIGHT;
  if (is_eye && !is_pressed(self) && !self->model->chosen[self->place.node] &&
      !(gtk_widget_get_state_flags(gtk_widget_get_parent(GTK_WIDGET(self))) &
        GTK_STATE_FLAG_PRELIGHT))
    return;
  sheen_round_rectangle(cr, 1, 1, width - 2, height - 2, 5);
  if (is_eye && is_pressed(self))
    sheen_ink(cr, colors->accent, 1);
  else
    sheen_ink(cr, is_on_picture ? colors->card : colors->text,
              is_on_picture ? 0.9
              : is_lit      ? 0.18
                            : 0.08);
  cairo_fill(cr);
  sheen_ink(cr, is_eye && is_pressed(self) ? colors->card : colors->text, is_lit ? 1 : 0.8);
  cairo_set_line_width(cr, 1.4);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_save(cr);
  cairo_translate(cr, width / 2, height / 2);
  trace_symbol(self, cr);
  cairo_restore(cr);
  cairo_stroke(cr);
}

static void
sheen_graph_port_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenGraphPort *self = SHEEN_GRAPH_PORT(widget);
  double width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(-2, -2, (float)width + 4, (float)height + 4));
  if (self->place.kind == PORT_OUTLET)
    draw_outlet(self, cr, width, height);
  else if (self->place.kind == PORT_BUTTON)
    draw_button(self, cr, width, height);
  else
    draw_input(self, cr, width, height);

  if (gtk_widget_has_visible_focus(widget)) {
    sheen_round_rectangle(cr, 0, 0, width + 1, height, 6);
    sheen_ink(cr, sheen_graph_colors()->accent, 0.9);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
  }
  cairo_destroy(cr);
}

static char *
make_button_name(SheenGraphPort *self)
{
  const GraphNode *node = node_of(self);
  gboolean is_on = is_pressed(self);
  switch (self->place.part) {
  case BUTTON_OPEN: return g_strdup_printf(is_on ? _("Close %s") : _("Open %s"), node->title);
  case BUTTON_FOLD: return g_strdup_printf(is_on ? _("Fold %s") : _("Unfold %s"), node->title);
  case BUTTON_ENTER: return g_strdup_printf(_("Go into %s"), node->routine->symbol->spelling);
  default:
    return g_strdup_printf(is_on ? _("Stop Showing %s") : _("Show %s on the Picture"), node->title);
  }
}

static char *
make_name(SheenGraphPort *self)
{
  const GraphNode *node = node_of(self);
  const PortPlace *place = &self->place;
  if (place->kind == PORT_BUTTON)
    return make_button_name(self);
  if (place->kind == PORT_OUTLET)
    return outlet_label(self)[0]
               ? g_strdup_printf(_("Output %s of %s"), outlet_label(self), node->title)
               : g_strdup_printf(_("Output of %s"), node->title);
  const GraphInput *input = input_of(self);
  g_autofree char *label = place->kind == PORT_SLIDER && input->literal.count > 1
                               ? g_strdup_printf("%s.%c", input->label, "xyzw"[place->part])
                               : g_strdup(input->label);
  return node->parameter ? g_strdup_printf(_("Default of %s%s"), node->title,
                                           place->kind == PORT_SLIDER ? label : "")
                         : g_strdup_printf(_("Input %s of %s"), label, node->title);
}

static char *
make_description(SheenGraphPort *self)
{
  const Graph *graph = self->model->graph;
  if (self->place.kind == PORT_BUTTON)
    return make_name(self);
  if (self->place.kind == PORT_OUTLET)
    return g_strdup_printf(
        _("Gives %s"), graph_type_text(graph_outlet_type(graph, sheen_port_outlet(&self->place))));
  const GraphInput *input = input_of(self);
  if (graph_is_wired(input))
    return g_strdup_printf(_("Gets %s from %s"), graph_type_text(input->type),
                           graph_node(graph, input->source.node)->title);
  if (self->place.kind == PORT_SLIDER && input->label[0])
    return g_strdup_printf(_("%s: drag to change it, or click to type"), input->label);
  if (node_of(self)->parameter && input->type == GRAPH_PICTURE)
    return g_strdup(_("Click to choose an image"));
  return g_strdup(self->place.kind == PORT_SLIDER   ? _("Drag to change it, or click to type")
                  : self->place.kind == PORT_STOPS  ? _("Click to edit it")
                  : self->place.kind == PORT_SWATCH ? _("Click to pick a color")
                                                    : _("Has no wire"));
}

void
sheen_graph_port_set_place(SheenGraphPort *self, PortPlace place)
{
  GtkWidget *widget = GTK_WIDGET(self);
  self->place = place;
  if (place.kind == PORT_SLIDER && !self->is_held)
    self->range = choose_range(self);

  g_autofree char *name = make_name(self), *description = make_description(self);
  g_autoptr(GString) face = g_string_new(NULL);
  g_string_printf(face, "%s\n%s\n%g %d", name, description, self->range.to - self->range.from,
                  place.kind == PORT_OUTLET
                      ? is_outlet_wired(self)
                      : place.kind == PORT_BUTTON && self->model->chosen[place.node]);
  if (sheen_port_is_input(&place))
    for (int i = 0; i < 4; i++)
      g_string_append_printf(face, " %g %s%s", input_of(self)->literal.parts[i],
                             input_of(self)->label, input_of(self)->source.parts);
  GraphStops stops = place.kind == PORT_STOPS ? graph_input_stops(input_of(self)) : (GraphStops){0};
  for (const struct GraphStop *stop = stops.at; stop < stops.at + stops.count; stop++)
    g_string_append_printf(face, " %g %g %g %g %g", stop->place, stop->parts[0], stop->parts[1],
                           stop->parts[2], stop->parts[3]);
  if (g_strcmp0(face->str, self->face) == 0)
    return;
  g_free(self->face);
  self->face = g_strdup(face->str);

  sheen_set_name(self, name);
  gtk_widget_set_tooltip_text(widget, description);
  if (place.kind == PORT_SLIDER)
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                   sheen_graph_port_get_value(self),
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, self->range.from,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, self->range.to, -1);
  gtk_widget_queue_draw(widget);
}

const PortPlace *
sheen_graph_port_get_place(SheenGraphPort *self)
{
  return &self->place;
}

static void
sheen_graph_port_state_flags_changed(GtkWidget *widget, GtkStateFlags before)
{
  GtkStateFlags shown =
      GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUSED | GTK_STATE_FLAG_FOCUS_VISIBLE;
  if ((before ^ gtk_widget_get_state_flags(widget)) & shown)
    gtk_widget_queue_draw(widget);
}

static gboolean
sheen_graph_port_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  gtk_tooltip_set_text(tooltip, gtk_widget_get_tooltip_text(widget));
  return sheen_graph_canvas_is_idle(widget);
}

static void
sheen_graph_port_finalize(GObject *object)
{
  g_free(SHEEN_GRAPH_PORT(object)->face);
  G_OBJECT_CLASS(sheen_graph_port_parent_class)->finalize(object);
}

static void
sheen_graph_port_class_init(SheenGraphPortClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_graph_port_finalize;
  GTK_WIDGET_CLASS(class)->query_tooltip = sheen_graph_port_query_tooltip;
  GTK_WIDGET_CLASS(class)->snapshot = sheen_graph_port_snapshot;
  GTK_WIDGET_CLASS(class)->state_flags_changed = sheen_graph_port_state_flags_changed;
}

static void
sheen_graph_port_init(SheenGraphPort *self)
{
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

GtkWidget *
sheen_graph_port_new(SheenGraphModel *model, PortKind kind)
{
  SheenGraphPort *self = g_object_new(
      SHEEN_TYPE_GRAPH_PORT, "accessible-role",
      kind == PORT_SLIDER ? GTK_ACCESSIBLE_ROLE_SLIDER : GTK_ACCESSIBLE_ROLE_BUTTON, NULL);
  self->model = model;
  self->place.kind = kind;
  if (kind == PORT_SLIDER || kind == PORT_OUTLET)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    kind == PORT_SLIDER ? "ew-resize" : "crosshair");
  return GTK_WIDGET(self);
}
