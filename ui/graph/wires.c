/* The ground under the cards: its dots and the wires. */
#include <math.h>

#include "ui/graph/canvas.h"
#include "ui/graph/look.h"

enum { DOT_SPACING = 24, POINTS_TO_A_BEND = 12 };

GraphPoint
sheen_graph_outlet_point(SheenGraphCanvas *self, Outlet outlet)
{
  GraphPoint at = self->seats.items[outlet.node].at;
  return (GraphPoint){at.x + CARD_WIDTH,
                      at.y + sheen_graph_metrics.outlet_y(self->model->graph, outlet)};
}

GraphPoint
sheen_graph_inlet_point(SheenGraphCanvas *self, Inlet inlet)
{
  GraphPoint at = self->seats.items[inlet.node].at;
  return (GraphPoint){at.x, at.y + sheen_graph_metrics.inlet_y(self->model->graph, inlet)};
}

/* A wire is a chain of bends, each of which leaves and arrives level. */
typedef struct {
  GraphPoint from, to;
} Bend;

static double
pull_of(Bend bend)
{
  double run = bend.to.x - bend.from.x, rise = fabs(bend.to.y - bend.from.y);
  return run > 0 ? MAX(run * 0.55, MIN(rise * 0.2, 30)) : 40 - run * 0.3;
}

/* Lanes lie inside their columns' edges by this much, which gives the bends more room. */
static Bend
bend_of(SheenGraphCanvas *self, const GraphWire *wire, size_t index)
{
  enum { INSET = 10 };
  const GraphPoint *lanes = wire->lanes.items;
  return (Bend){index == 0
                    ? sheen_graph_outlet_point(self, wire->from)
                    : (GraphPoint){lanes[index - 1].x + CARD_WIDTH - INSET, lanes[index - 1].y},
                index == wire->lanes.count ? sheen_graph_inlet_point(self, wire->to)
                                           : (GraphPoint){lanes[index].x + INSET, lanes[index].y}};
}

static void
trace_bend(cairo_t *cr, Bend bend)
{
  double pull = pull_of(bend);
  cairo_line_to(cr, bend.from.x, bend.from.y);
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

Inlet
sheen_graph_wire_near(SheenGraphCanvas *self, GraphPoint point, double reach, int except)
{
  Inlet nearest = NO_INLET;
  EACH_ITEM (GraphWire, wire, &self->model->layout.wires) {
    GraphPoint last = sheen_graph_outlet_point(self, wire->from);
    if (wire->from.node == except || wire->to.node == except || point.x < last.x - reach)
      continue;
    for (size_t i = 0; i <= wire->lanes.count && last.x < point.x + reach; i++) {
      Bend bend = bend_of(self, wire, i);
      for (int k = 0; k <= POINTS_TO_A_BEND; k++) {
        GraphPoint next = point_on_bend(bend, (double)k / POINTS_TO_A_BEND);
        double distance = distance_to_segment(point, last, next);
        if (distance < reach) {
          reach = distance;
          nearest = wire->to;
        }
        last = next;
      }
    }
  }
  return nearest;
}

static void
paint_dots(SheenGraphCanvas *self, cairo_t *cr)
{
  Camera camera = self->camera;
  double spacing = DOT_SPACING * camera.zoom;
  while (spacing < DOT_SPACING * 0.8)
    spacing *= 2;
  double left = fmod(camera.x, spacing), top = fmod(camera.y, spacing);
  sheen_ink(cr, sheen_graph_colors()->dots, 1);
  /* A row at a time, so that repainting a thumbnail passes over the other rows. */
  for (int row = 0; top + row * spacing < self->size.height; row++) {
    for (int column = 0; left + column * spacing < self->size.width; column++)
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

static gboolean
is_same_inlet(Inlet a, Inlet b)
{
  return a.node == b.node && a.port == b.port;
}

static void
paint_wires(SheenGraphCanvas *self, cairo_t *cr, gboolean lit_ones)
{
  int selected = self->model->selected;
  GdkRGBA ground = sheen_graph_colors()->ground;
  EACH_ITEM (GraphWire, wire, &self->model->layout.wires) {
    gboolean is_pointed_at = is_same_inlet(wire->to, self->lit_wire);
    gboolean is_lit = is_pointed_at || wire->from.node == selected || wire->to.node == selected;
    gboolean is_pulled = self->grip.kind == GRIP_WIRE_END && self->grip.has_moved &&
                         is_same_inlet(wire->to, self->grip.pulled_from);
    if (is_lit != lit_ones || is_pulled)
      continue;
    for (size_t i = 0; i <= wire->lanes.count; i++)
      trace_bend(cr, bend_of(self, wire, i));

    /* Wires share lanes, so they are paled by mixing and not by transparency. */
    GdkRGBA color = sheen_type_color(graph_outlet_type(self->model->graph, wire->from));
    float pallor = is_lit ? 0 : 0.25F;
    color = (GdkRGBA){color.red + (ground.red - color.red) * pallor,
                      color.green + (ground.green - color.green) * pallor,
                      color.blue + (ground.blue - color.blue) * pallor, 1};
    stroke_wire(self, cr, color, is_pointed_at ? 3.5 : is_lit ? 2.5 : 2, is_pointed_at);
  }
}

void
sheen_graph_paint_ground(GtkWidget *widget, cairo_t *cr)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  paint_dots(self, cr);
  enter_graph(self, cr);
  paint_wires(self, cr, FALSE);
  paint_wires(self, cr, TRUE);
}

void
sheen_graph_paint_loose_wire(SheenGraphCanvas *self, cairo_t *cr)
{
  const Grip *grip = &self->grip;
  const Graph *graph = self->model->graph;
  gboolean has_start = grip->kind == GRIP_WIRE_END;
  GraphType type =
      has_start ? graph_outlet_type(graph, grip->outlet) : graph_input(graph, grip->inlet)->type;
  GdkRGBA color = grip->is_refused ? sheen_graph_colors()->error : sheen_type_color(type);
  enter_graph(self, cr);
  if (grip->is_refused)
    cairo_set_dash(cr, (double[]){2, 6}, 2, 0);
  trace_bend(cr, has_start ? (Bend){sheen_graph_outlet_point(self, grip->outlet), grip->tip}
                           : (Bend){grip->tip, sheen_graph_inlet_point(self, grip->inlet)});
  stroke_wire(self, cr, color, 2.5, !grip->is_refused);
  cairo_arc(cr, grip->tip.x, grip->tip.y, 5, 0, 2 * G_PI);
  cairo_fill(cr);
}
