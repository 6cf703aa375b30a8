/* The surface that holds the cards and wires, and pans and zooms. Its parts share this struct:
 * canvas.c places the cards, wires.c draws and finds wires, pointer.c and commands.c take the mouse
 * and the keys, and palette.c and prompts.c ask for more in popovers. */
#pragma once

#include "ui/graph/card.h"
#include "ui/graph/painter.h"

/* Signals:
 *   "hint"  (const char *text, gboolean is_refusal): what to say under the graph; NULL for nothing
 *
 * Its actions are under "graph.". */
#define SHEEN_TYPE_GRAPH_CANVAS (sheen_graph_canvas_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphCanvas, sheen_graph_canvas, SHEEN, GRAPH_CANVAS, GtkWidget)

/* A place in the graph lies at place * zoom + (x, y) in the widget. */
typedef struct {
  double x, y, zoom;
} Camera;

typedef struct {
  SheenGraphCard *card;
  GraphPoint from, at; /* where it glides from, and where it is */
} Seat;

typedef enum {
  GRIP_NONE,
  GRIP_GROUND,
  GRIP_CARD,
  GRIP_SLIDER,
  GRIP_WIRE_END,   /* a wire from `outlet` is looking for an input */
  GRIP_WIRE_START, /* a wire to `inlet` is looking for an output */
} GripKind;

/* What the pointer or the keyboard is holding. A node of GRAPH_NONE stands for none. */
typedef struct {
  GripKind kind;
  gboolean has_moved;
  gboolean is_carried; /* picked up by a click or a key, and not by a drag */
  int node;
  Outlet outlet;
  Inlet inlet;
  Inlet pulled_from; /* the input that the wire was pulled out of */
  GraphPoint tip;    /* the wire's loose end, in the graph */
  gboolean is_refused;
  SheenGraphPort *port;
  double first_value;
  Camera first_camera;
} Grip;

struct _SheenGraphCanvas {
  GtkWidget parent;
  SheenGraphModel *model;
  SheenGraphPainter *painter;
  ARRAY(Seat) seats; /* one for each node */
  Camera camera, camera_from, camera_to;
  gboolean follows_size; /* it was fitted, and the user has not moved it since */
  GdkRectangle size;
  AdwAnimation *glide;
  GskRenderNode *ground;
  Grip grip;
  Inlet lit_wire; /* the one under the pointer, or the one that a menu is about */
  GraphPoint pointer;
  GtkWidget *popover;
};

GtkWidget *sheen_graph_canvas_new(SheenGraphModel *model);

/* canvas.c */

GraphPoint sheen_graph_canvas_to_graph(SheenGraphCanvas *self, double x, double y);

/* At once, or gliding there with any cards that are out of place. */
void sheen_graph_canvas_look(SheenGraphCanvas *self, Camera camera, gboolean glides);

/* The camera that is `factor` times closer, and keeps that point of the widget where it is. */
Camera sheen_graph_canvas_zoomed(SheenGraphCanvas *self, double factor, double x, double y);
void sheen_graph_canvas_fit(SheenGraphCanvas *self);
void sheen_graph_canvas_redraw(SheenGraphCanvas *self);
void sheen_graph_canvas_hint(SheenGraphCanvas *self, const char *text, gboolean is_refusal);

/* The port that has the keyboard, or NULL. */
SheenGraphPort *sheen_graph_canvas_get_focused_port(SheenGraphCanvas *self);

/* Shows a popover beside a card or port, or at the pointer for NULL. It lasts until it closes. */
void sheen_graph_canvas_pop_up(SheenGraphCanvas *self, GtkWidget *popover, GtkWidget *beside);

/* wires.c */

GraphPoint sheen_graph_outlet_point(SheenGraphCanvas *self, Outlet outlet);
GraphPoint sheen_graph_inlet_point(SheenGraphCanvas *self, Inlet inlet);
void sheen_graph_paint_ground(GtkWidget *widget, cairo_t *cr);
void sheen_graph_paint_loose_wire(SheenGraphCanvas *self, cairo_t *cr);

/* The end of the nearest wire within `reach`, leaving out those of the node `except`. */
Inlet sheen_graph_wire_near(SheenGraphCanvas *self, GraphPoint point, double reach, int except);

/* pointer.c */

void sheen_graph_canvas_add_pointer(SheenGraphCanvas *self);
void sheen_graph_canvas_let_go(SheenGraphCanvas *self);

/* Picks a wire up at a port, or puts the one that is carried down there. */
void sheen_graph_canvas_carry(SheenGraphCanvas *self, const PortPlace *place);

/* Takes the loose end of the wire to a port, and says whether it would hold there. */
void sheen_graph_canvas_aim(SheenGraphCanvas *self, const PortPlace *place);

/* commands.c */

void sheen_graph_canvas_install_commands(GtkWidgetClass *class);
void sheen_graph_canvas_add_keys(SheenGraphCanvas *self);
void sheen_graph_canvas_press(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_canvas_show_menu(SheenGraphCanvas *self, GtkWidget *beside);

/* palette.c. The new node reads `from` or feeds `to`, where either has a node. */

void sheen_graph_show_palette(SheenGraphCanvas *self, Outlet from, Inlet to, GtkWidget *beside);

/* prompts.c */

void sheen_graph_ask_name(SheenGraphCanvas *self, int node);
void sheen_graph_ask_text(SheenGraphCanvas *self, int node);
void sheen_graph_ask_value(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_ask_color(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_ask_parameter(SheenGraphCanvas *self, SheenGraphPort *port);

#define NO_OUTLET ((Outlet){.node = GRAPH_NONE})
#define NO_INLET ((Inlet){.node = GRAPH_NONE})
