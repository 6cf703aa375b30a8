/* The ground under the cards: its dots, the frames and the wires. */
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

enum { DOT_SPACING = 24, POINTS_TO_A_BEND = 24 };

GraphPoint
sheen_graph_outlet_point(SheenGraphCanvas *self, Outlet outlet)
{
  GraphBox at = self->seats.items[outlet.node].at;
  return (GraphPoint){at.x + CARD_WIDTH,
                      at.y + sheen_graph_metrics.outlet_y(self->model->graph, outlet)};
}

GraphPoint
sheen_graph_inlet_point(SheenGraphCanvas *self, Inlet inlet)
{
  GraphBox at = self->seats.items[inlet.node].at;
  return (GraphPoint){at.x, at.y + sheen_graph_metrics.inlet_y(self->model->graph, inlet)};
}

/* A wire leaves and arrives level. */
typedef struct {
  GraphPoint from, to;
} Bend;

static double
pull_of(Bend bend)
{
  double run = bend.to.x - bend.from.x, rise = fabs(bend.to.y - bend.from.y);
  return run > 0 ? MAX(run * 0.5, MIN(rise * 0.25, 36)) : MIN(40 - run * 0.3, 160);
}

static Bend
bend_of(SheenGraphCanvas *self, const GraphWire *wire)
{
  return (Bend){sheen_graph_outlet_point(self, wire->from),
                sheen_graph_inlet_point(self, wire->to)};
}

static void
trace_bend(cairo_t *cr, Bend bend)
{
  double pull = pull_of(bend);
  cairo_move_to(cr, bend.from.x, bend.from.y);
  cairo_curve_to(cr, bend.from.x + pull, bend.from.y, bend.to.x - pull, bend.to.y, bend.to.x,
                 bend.to.y);
}

static GraphPoint
point_on_bend(Bend bend, double t)
{
  double pull = pull_of(bend), u = 1 - t, eased = t * t * (3 - 2 * t);
  return (GraphPoint){adw_lerp(bend.from.x, bend.to.x, eased) + 3 * u * t * (u - t) * pull,
                      adw_lerp(bend.from.y, bend.to.y, eased)};
}

static double
distance_to_segment(GraphPoint point, GraphPoint a, GraphPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y;
  double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / MAX(dx * dx + dy * dy, 1e-9);
  along = CLAMP(along, 0, 1);
  return hypot(a.x + along * dx - point.x, a.y + along * dy - point.y);
}

/* Whether the wire comes into `area`. It is judged piece by piece, as a long one's box is large. */
static gboolean
bend_meets(Bend bend, GraphBox area)
{
  double slack = bend.to.x - bend.from.x < 2 * pull_of(bend) ? pull_of(bend) : 1;
  GraphBox whole = {MIN(bend.from.x, bend.to.x) - slack, MIN(bend.from.y, bend.to.y),
                    fabs(bend.to.x - bend.from.x) + 2 * slack, fabs(bend.to.y - bend.from.y)};
  if (!graph_boxes_meet(whole, area))
    return FALSE;
  GraphPoint last = bend.from;
  for (int k = 1; k <= POINTS_TO_A_BEND; k++) {
    GraphPoint next = point_on_bend(bend, (double)k / POINTS_TO_A_BEND);
    if (graph_boxes_meet((GraphBox){MIN(last.x, next.x), MIN(last.y, next.y), fabs(next.x - last.x),
                                    fabs(next.y - last.y)},
                         area))
      return TRUE;
    last = next;
  }
  return FALSE;
}

Inlet
sheen_graph_wire_near(SheenGraphCanvas *self, GraphPoint point, double reach, int except)
{
  Inlet nearest = NO_INLET;
  GraphBox around = {point.x - reach, point.y - reach, 2 * reach, 2 * reach};
  EACH_ITEM (GraphWire, wire, &self->model->layout.wires) {
    Bend bend = bend_of(self, wire);
    if (wire->from.node == except || wire->to.node == except || !bend_meets(bend, around))
      continue;
    GraphPoint last = bend.from;
    for (int k = 1; k <= POINTS_TO_A_BEND; k++) {
      GraphPoint next = point_on_bend(bend, (double)k / POINTS_TO_A_BEND);
      double distance = distance_to_segment(point, last, next);
      if (distance < reach) {
        reach = distance;
        nearest = wire->to;
      }
      last = next;
    }
  }
  return nearest;
}

static void
paint_dots(SheenGraphCanvas *self, cairo_t *cr, GraphBox area)
{
  Camera camera = self->camera;
  double spacing = DOT_SPACING * camera.zoom;
  while (spacing < DOT_SPACING * 0.8)
    spacing *= 2;
  double left = camera.x + floor((area.x - camera.x) / spacing) * spacing;
  double top = camera.y + floor((area.y - camera.y) / spacing) * spacing;
  sheen_ink(cr, sheen_graph_colors()->dots, 0.7);
  /* A row at a time, so that repainting a thumbnail passes over the other rows. */
  for (int row = 0; top + row * spacing < area.y + area.height; row++) {
    for (int column = 0; left + column * spacing < area.x + area.width; column++)
      cairo_rectangle(cr, round(left + column * spacing), round(top + row * spacing), 2, 2);
    cairo_fill(cr);
  }
}

static void
enter_graph(SheenGraphCanvas *self, cairo_t *cr)
{
  cairo_translate(cr, self->camera.x, self->camera.y);
  cairo_scale(cr, self->camera.zoom, self->camera.zoom);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
}

static void
stroke_wire(SheenGraphCanvas *self, cairo_t *cr, GdkRGBA color, double width, gboolean glows)
{
  width = MAX(width, 1.2 / self->camera.zoom);
  if (glows) {
    sheen_ink(cr, color, 0.2);
    cairo_set_line_width(cr, width + 5);
    cairo_stroke_preserve(cr);
  }
  sheen_ink(cr, color, 1);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

static void
paint_wires(SheenGraphCanvas *self, cairo_t *cr, GraphBox area, gboolean lit_ones)
{
  const bool *chosen = self->model->chosen;
  EACH_ITEM (GraphWire, wire, &self->model->layout.wires) {
    gboolean is_pointed_at = is_same_inlet(wire->to, self->lit_wire);
    gboolean is_lit = is_pointed_at || chosen[wire->from.node] || chosen[wire->to.node];
    gboolean is_pulled = self->grip.kind == GRIP_WIRE_END && self->grip.has_moved &&
                         is_same_inlet(wire->to, self->grip.pulled_from);
    if (is_lit != lit_ones || is_pulled)
      continue;
    Bend bend = bend_of(self, wire);
    if (!bend_meets(bend, area))
      continue;
    /* An input is read all over the graph, and its long wires would hide the flow. */
    gboolean is_far = graph_is_given(graph_node(self->model->graph, wire->from.node)) &&
                      fabs(bend.to.x - bend.from.x) > CARD_WIDTH + 2 * LAYOUT_COLUMN_GAP;
    GdkRGBA color = sheen_type_color(graph_outlet_type(self->model->graph, wire->from));
    color.alpha = is_lit ? 1 : is_far ? 0.3F : 0.8F;
    trace_bend(cr, bend);
    stroke_wire(self, cr, color, is_pointed_at ? 3.5 : is_lit ? 2.5 : 2, is_pointed_at);
  }
}

static void
paint_frames(SheenGraphCanvas *self, cairo_t *cr, GraphBox area)
{
  for (size_t i = 0; i < self->seats.count; i++) {
    const GraphNode *node = graph_node(self->model->graph, (int)i);
    GraphBox box = self->seats.items[i].at;
    if (!graph_is_frame(node) || !graph_boxes_meet(box, area))
      continue;
    gboolean is_lit =
        self->model->chosen[i] || (self->grip.changes_frame && self->grip.frame == (int)i);
    GdkRGBA tint = sheen_kind_color(node->kind);
    sheen_round_rectangle(cr, box.x, box.y, box.width, box.height, CARD_RADIUS + 3);
    sheen_ink(cr, tint, node->kind == GRAPH_NODE_COMMENT ? 0.07 : 0.11);
    cairo_fill_preserve(cr);
    sheen_ink(cr, is_lit ? sheen_graph_colors()->accent : tint,
              is_lit                             ? 1
              : node->kind == GRAPH_NODE_COMMENT ? 0.3
                                                 : 0.6);
    cairo_set_line_width(cr, is_lit ? 2.5 : 1.5);
    cairo_stroke(cr);
  }
}

void
sheen_graph_paint_ground(SheenGraphCanvas *self, cairo_t *cr, GraphBox area)
{
  enum { WIDEST_STROKE = 6 };
  GraphPoint corner = sheen_graph_canvas_to_graph(self, area.x, area.y);
  double zoom = self->camera.zoom, slack = MAX(WIDEST_STROKE, 2 / zoom);
  GraphBox seen = {corner.x - slack, corner.y - slack, area.width / zoom + 2 * slack,
                   area.height / zoom + 2 * slack};
  cairo_save(cr);
  paint_dots(self, cr, area);
  enter_graph(self, cr);
  paint_frames(self, cr, seen);
  paint_wires(self, cr, seen, FALSE);
  paint_wires(self, cr, seen, TRUE);
  cairo_restore(cr);
}

static void
paint_loose_wire(SheenGraphCanvas *self, cairo_t *cr)
{
  const Grip *grip = &self->grip;
  const Graph *graph = self->model->graph;
  gboolean has_start = grip->kind == GRIP_WIRE_END;
  GraphType type =
      has_start ? graph_outlet_type(graph, grip->outlet) : graph_input(graph, grip->inlet)->type;
  GdkRGBA color = grip->is_refused ? sheen_graph_colors()->error : sheen_type_color(type);
  if (grip->is_refused)
    cairo_set_dash(cr, (double[]){2, 6}, 2, 0);
  trace_bend(cr, has_start ? (Bend){sheen_graph_outlet_point(self, grip->outlet), grip->tip}
                           : (Bend){grip->tip, sheen_graph_inlet_point(self, grip->inlet)});
  stroke_wire(self, cr, color, 2.5, !grip->is_refused);
  cairo_arc(cr, grip->tip.x, grip->tip.y, 5, 0, 2 * G_PI);
  cairo_fill(cr);
}

void
sheen_graph_paint_grip(SheenGraphCanvas *self, cairo_t *cr)
{
  const Grip *grip = &self->grip;
  enter_graph(self, cr);
  if (grip->kind != GRIP_BOX) {
    paint_loose_wire(self, cr);
    return;
  }
  cairo_rectangle(cr, grip->start.x, grip->start.y, grip->tip.x - grip->start.x,
                  grip->tip.y - grip->start.y);
  sheen_ink(cr, sheen_graph_colors()->accent, 0.15);
  cairo_fill_preserve(cr);
  sheen_ink(cr, sheen_graph_colors()->accent, 1);
  cairo_set_line_width(cr, 1 / self->camera.zoom);
  cairo_stroke(cr);
}
