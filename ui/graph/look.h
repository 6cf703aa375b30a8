/* The sizes and colors of the graph, and the strokes that all its parts are drawn with. */
#pragma once

#include <adwaita.h>

#include "lang/graph/layout.h"

enum {
  CARD_WIDTH = LAYOUT_NODE_WIDTH,
  CARD_RADIUS = 8,
  CARD_PADDING = 6,
  HEADER_HEIGHT = 25,
  PICTURE_TOP = HEADER_HEIGHT + 5,
  PICTURE_WIDTH = 96,
  PICTURE_HEIGHT = 72,
  PART_HEIGHT = 14,
  CAPTION_HEIGHT = 13,
  ROW_HEIGHT = 20,
  PORT_REACH = 9, /* how far outside its card a port can be caught */
};

/* A card from top to bottom: header, picture, outputs that have names, inputs. */
typedef struct {
  gboolean has_picture; /* otherwise an input's header has its value */
  gboolean lists_outputs;
  double picture_width, picture_height;
  double outputs_y, inputs_y, height;
} CardShape;

CardShape sheen_card_shape(const GraphNode *node);

/* Sliders that share a row have their label above them. */
gboolean sheen_input_has_caption(const GraphInput *input);

/* Where an input's control lies in its card, below any caption. */
GraphBox sheen_input_row(const GraphNode *node, int port);

extern const GraphMetrics sheen_graph_metrics;

/* The parts that have a port of their own, such as "r" and "rgb", up to a NULL. */
const char *const *sheen_card_parts(const GraphNode *node);

typedef struct {
  GdkRGBA ground, dots, card, edge, well, text, faint, accent, error;
} GraphColors;

const GraphColors *sheen_graph_colors(void);
GdkRGBA sheen_type_color(GraphType type);
GdkRGBA sheen_kind_color(GraphNodeKind kind);

void sheen_ink(cairo_t *cr, GdkRGBA color, double alpha);
void sheen_round_rectangle(cairo_t *cr, double x, double y, double width, double height,
                           double radius);

/* A gradient or a curve, in a well that fills `box`. */
void sheen_draw_stops(cairo_t *cr, const GraphStops *stops, GraphBox box);

/* The values that the foot and the top of a curve's box stand for. */
void sheen_curve_bounds(const GraphStops *stops, double *low, double *high);

/* A port's dot: filled if a wire is there, and otherwise a ring. */
void sheen_draw_dot(cairo_t *cr, GraphPoint at, double radius, GraphType type, gboolean is_wired);

typedef enum { TEXT_PLAIN, TEXT_TITLE, TEXT_LONG_TITLE, TEXT_SMALL } TextStyle;

/* Text that keeps its shape at every zoom, cut short at `width`. */
PangoLayout *sheen_graph_text(GtkWidget *widget, const char *text, TextStyle style, double width);

/* Draws one line, centred on `y`. It starts at `x`, or ends there if `width` is negative. Gives the
 * width that it took. */
double sheen_draw_text(cairo_t *cr, GtkWidget *widget, const char *text, TextStyle style, double x,
                       double y, double width);

/* Says what a widget draws for as long as `*cache` holds it, which saves repainting the screen. */
typedef void SheenPaint(GtkWidget *widget, cairo_t *cr);
void sheen_snapshot_cached(GtkWidget *widget, GtkSnapshot *snapshot, GskRenderNode **cache,
                           float margin, SheenPaint *paint);
