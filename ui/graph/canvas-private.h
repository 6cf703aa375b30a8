/* What the parts of the canvas share: canvas.c places the cards, ground.c draws the frames and
 * wires, and tiles.c keeps all that as bitmaps during a pan. pointer.c, wiring.c and keys.c take
 * the mouse and the keyboard, commands.c has the actions and the menu, and palette.c, prompts.c and
 * stops.c ask for more in popovers. */
#pragma once

#include "ui/graph/canvas.h"
#include "ui/graph/card.h"
#include "ui/graph/painter.h"

/* A place in the graph lies at place * zoom + (x, y) in the widget. */
typedef struct {
  double x, y, zoom;
} Camera;

typedef struct {
  SheenGraphCard *card;
  GraphBox from, at; /* where it glides from, and where it is */
} Seat;

typedef enum {
  GRIP_NONE,
  GRIP_GROUND,
  GRIP_BOX,
  GRIP_CARDS,
  GRIP_SLIDER,
  GRIP_WIRE_END,   /* a wire from `outlet` is looking for an input */
  GRIP_WIRE_START, /* a wire to `inlet` is looking for an output */
} GripKind;

/* What the pointer or the keyboard is holding. A node of GRAPH_NONE stands for none. */
typedef struct {
  GripKind kind;
  gboolean has_moved;
  gboolean is_carried; /* picked up by a click or a key, and not by a drag */
  gboolean extends;    /* it adds to the chosen nodes */
  int node;
  bool *marks; /* the nodes being moved, or those that were chosen before a box */
  Outlet outlet;
  Inlet inlet;
  Inlet pulled_from; /* the input that the wire was pulled out of */
  GraphPoint start;  /* where the drag began, in the graph */
  GraphPoint tip;    /* where it is now, or the wire's loose end */
  gboolean is_refused;
  gboolean changes_frame; /* letting go would move the cards' lines into `frame` */
  int frame;
  SheenGraphPort *port;
  double first_value;
} Grip;

struct _SheenGraphCanvas {
  GtkWidget parent;
  SheenGraphModel *model;
  SheenGraphPainter *painter;
  ARRAY(Seat) seats; /* one for each node */
  Camera camera, camera_from, camera_to;
  gboolean follows_size; /* it was fitted, and the user has not moved it since */
  gboolean shows_all;    /* and that was asked for, however small the cards become */
  GdkRectangle size;
  AdwAnimation *glide;
  GskRenderNode *ground;
  GHashTable *tiles; /* while it pans */
  guint thaw_timer;
  GHashTable *samples; /* the node list's pictures, by title */
  Grip grip;
  Inlet lit_wire; /* the one under the pointer, or the one that a menu is about */
  GraphPoint pointer;
  gboolean acts_at_pointer; /* the last command came from the mouse, and not from a key */
  GtkWidget *popover;
  GMenu *menu; /* of commands */
};

static inline gboolean
is_same_inlet(Inlet a, Inlet b)
{
  return a.node == b.node && a.port == b.port;
}

/* canvas.c */

GraphPoint sheen_graph_canvas_to_graph(SheenGraphCanvas *self, double x, double y);

/* At once, or gliding there with any cards that are out of place. */
void sheen_graph_canvas_look(SheenGraphCanvas *self, Camera camera, gboolean glides);

/* The camera that is `factor` times closer, and keeps that point of the widget where it is. */
Camera sheen_graph_canvas_zoomed(SheenGraphCanvas *self, double factor, double x, double y);
void sheen_graph_canvas_fit(SheenGraphCanvas *self);
void sheen_graph_canvas_redraw(SheenGraphCanvas *self);
void sheen_graph_canvas_hint(SheenGraphCanvas *self, const char *text, gboolean is_refusal);

/* Moves the nodes whose flags are set, so far in the graph. */
void sheen_graph_canvas_move(SheenGraphCanvas *self, const bool *marks, double dx, double dy);

/* The innermost frame at a point, leaving out the nodes marked in `ignored`, which may be NULL. */
int sheen_graph_canvas_frame_at(SheenGraphCanvas *self, GraphPoint point, const bool *ignored);

/* Adds the cards that reach into `area` of the widget. */
void sheen_graph_canvas_snapshot_cards(SheenGraphCanvas *self, GtkSnapshot *snapshot,
                                       GraphBox area);

/* The port that has the keyboard, or NULL. */
SheenGraphPort *sheen_graph_canvas_get_focused_port(SheenGraphCanvas *self);

/* Shows a popover beside a card or port, or at the pointer for NULL. It lasts until it closes. */
void sheen_graph_canvas_pop_up(SheenGraphCanvas *self, GtkWidget *popover, GtkWidget *beside);

/* ground.c */

GraphPoint sheen_graph_outlet_point(SheenGraphCanvas *self, Outlet outlet);
GraphPoint sheen_graph_inlet_point(SheenGraphCanvas *self, Inlet inlet);

/* What lies under the cards in `area` of the widget, and what is being dragged over them. */
void sheen_graph_paint_ground(SheenGraphCanvas *self, cairo_t *cr, GraphBox area);
void sheen_graph_paint_grip(SheenGraphCanvas *self, cairo_t *cr);

/* The end of the nearest wire within `reach`, leaving out those of the node `except`. */
Inlet sheen_graph_wire_near(SheenGraphCanvas *self, GraphPoint point, double reach, int except);

/* tiles.c */

/* From a freeze until the view has been still for a moment, it is drawn from tiles. */
void sheen_graph_canvas_freeze(SheenGraphCanvas *self);
void sheen_graph_canvas_thaw(SheenGraphCanvas *self);
void sheen_graph_canvas_snapshot_tiles(SheenGraphCanvas *self, GtkSnapshot *snapshot);

/* pointer.c */

void sheen_graph_canvas_add_pointer(SheenGraphCanvas *self);
void sheen_graph_canvas_let_go(SheenGraphCanvas *self);
GraphPoint sheen_graph_canvas_get_pointer(SheenGraphCanvas *self);

/* The card or port of that type under the pointer, or NULL. */
gpointer sheen_graph_canvas_pick(SheenGraphCanvas *self, GType type);

/* wiring.c */

void sheen_graph_canvas_pick_up_wire(SheenGraphCanvas *self, const PortPlace *place);

/* Takes the loose end of the wire to a port, and says whether it would hold there. */
void sheen_graph_canvas_aim(SheenGraphCanvas *self, const PortPlace *place);
void sheen_graph_canvas_aim_at_pointer(SheenGraphCanvas *self);
void sheen_graph_canvas_drop_wire(SheenGraphCanvas *self);

/* Picks a wire up at a port, or puts the one that is carried down there, or for NULL on the
 * selected node. */
void sheen_graph_canvas_carry(SheenGraphCanvas *self, const PortPlace *place);

/* Says what letting go would do, or else why it would not. Frees the change. */
void sheen_graph_canvas_judge(SheenGraphCanvas *self, GraphChange *change, bool is_accepted,
                              const char *otherwise);

/* commands.c */

void sheen_graph_canvas_install_commands(GtkWidgetClass *class);
gboolean sheen_graph_canvas_run_shortcut(SheenGraphCanvas *self, GdkEvent *event);
void sheen_graph_canvas_press(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_canvas_show_menu(SheenGraphCanvas *self, GtkWidget *beside);

/* What a double click or Enter does to the selected node. */
void sheen_graph_canvas_activate(SheenGraphCanvas *self);

/* clipboard.c */

void sheen_graph_delete(SheenGraphCanvas *self);
void sheen_graph_cut(SheenGraphCanvas *self);
void sheen_graph_copy(SheenGraphCanvas *self);
void sheen_graph_paste(SheenGraphCanvas *self);
void sheen_graph_duplicate(SheenGraphCanvas *self);

/* menus.c. Each question comes with what its answers do. */

void sheen_graph_pop_up_menu(SheenGraphCanvas *self, GMenu *menu, GtkWidget *beside);
void sheen_graph_ask_frame(SheenGraphCanvas *self);
void sheen_graph_move_into(SheenGraphCanvas *self, int frame);
void sheen_graph_ask_image(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_set_image(SheenGraphCanvas *self, const char *name);

/* keys.c */

void sheen_graph_canvas_add_keys(SheenGraphCanvas *self);

/* palette.c */

/* The new node reads `from` or feeds `to`, where either has a node. */
typedef struct {
  Outlet from;
  Inlet to;
  int frame;
  GraphPoint at; /* its x is NAN for wherever there is room */
} Landing;

/* At the pointer if that was used last, and otherwise in the frame of the selected node. */
Landing sheen_graph_canvas_landing(SheenGraphCanvas *self, Outlet from, Inlet to);
void sheen_graph_show_palette(SheenGraphCanvas *self, Landing landing, GtkWidget *beside);

/* prompts.c */

void sheen_graph_ask_name(SheenGraphCanvas *self, int node);
void sheen_graph_ask_part_name(SheenGraphCanvas *self);
void sheen_graph_ask_comment(SheenGraphCanvas *self);
void sheen_graph_ask_text(SheenGraphCanvas *self, int node);
void sheen_graph_ask_range(SheenGraphCanvas *self, int node);
void sheen_graph_ask_value(SheenGraphCanvas *self, SheenGraphPort *port);
void sheen_graph_ask_color(SheenGraphCanvas *self, SheenGraphPort *port);

/* Shows a popover whose edits, however many are tried, are one step to undo. */
void sheen_graph_pop_up_editor(SheenGraphCanvas *self, GtkWidget *child, SheenGraphPort *port);

/* stops.c */

void sheen_graph_ask_stops(SheenGraphCanvas *self, SheenGraphPort *port);
