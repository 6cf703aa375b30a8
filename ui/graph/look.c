#include "ui/graph/look.h"

#include "lang/graph/thumbnails.h"

#define RGB_HEX(hex)                                                               \
  {                                                                                \
    ((hex) >> 16) / 255.0F, ((hex) >> 8 & 0xFF) / 255.0F, ((hex)&0xFF) / 255.0F, 1 \
  }

/* What is the same all over the picture needs none. */
static gboolean
has_picture(const GraphNode *node)
{
  const Symbol *symbol = node->outputs.count ? node->outputs.items[0].symbol : NULL;
  Intrinsic intrinsic = symbol && symbol->builtin ? symbol->builtin->intrinsic : INTRINSIC_NONE;
  /* Where a test holds is seen in the pictures of its frame. */
  if (node->kind == GRAPH_NODE_RESULT || node->kind == GRAPH_NODE_TEST)
    return !node->tested;
  if (node->outputs.count == 0 || node->kind == GRAPH_NODE_ENTRY ||
      node->outputs.items[0].type == GRAPH_LIST)
    return FALSE;
  if (node->is_member)
    return node->outputs.items[0].type == GRAPH_PICTURE || intrinsic == INTRINSIC_UV ||
           intrinsic == INTRINSIC_IMAGE || intrinsic == INTRINSIC_SCREEN_UV ||
           intrinsic == INTRINSIC_SHEET_UV;
  return !node->expression || node->inputs.count != 1 ||
         node->inputs.items[0].literal.node != node->expression;
}

gboolean
sheen_input_has_caption(const GraphInput *input)
{
  return input->literal.count > 1 && !input->literal.is_color && input->label[0];
}

static double
control_height(const GraphInput *input)
{
  enum { GRADIENT_HEIGHT = 26, CURVE_HEIGHT = 50 };
  return input->type != GRAPH_STOPS          ? ROW_HEIGHT
         : graph_input_stops(input).is_color ? GRADIENT_HEIGHT
                                             : CURVE_HEIGHT;
}

static double
height_of_inputs(const GraphNode *node, int count)
{
  double height = 0;
  for (const GraphInput *input = node->inputs.items; count-- > 0; input++)
    height += control_height(input) + (sheen_input_has_caption(input) ? CAPTION_HEIGHT : 0);
  return height;
}

CardShape
sheen_card_shape(const GraphNode *node)
{
  CardShape shape = {has_picture(node), node->kind == GRAPH_NODE_ENTRY ||
                                            node->kind == GRAPH_NODE_MERGE ||
                                            node->kind == GRAPH_NODE_FOLDED};
  shape.picture_width = node->outputs.count ? PICTURE_WIDTH : CARD_WIDTH - 2 * CARD_PADDING;
  shape.picture_height = node->kind == GRAPH_NODE_RESULT
                             ? (int)(shape.picture_width * PICTURE_HEIGHT / PICTURE_WIDTH)
                             : PICTURE_HEIGHT;
  if (node->kind == GRAPH_NODE_TEST)
    shape.picture_width = PICTURE_WIDTH;
  shape.outputs_y = PICTURE_TOP + (shape.has_picture ? shape.picture_height + 3 : -2);
  shape.inputs_y =
      shape.outputs_y + (shape.lists_outputs ? (double)node->outputs.count * ROW_HEIGHT : 0);
  shape.height = shape.inputs_y + height_of_inputs(node, (int)node->inputs.count) + 3;
  if (!shape.has_picture && !shape.lists_outputs && node->inputs.count == 0)
    shape.height = HEADER_HEIGHT;
  return shape;
}

GraphBox
sheen_input_row(const GraphNode *node, int port)
{
  double height = control_height(&node->inputs.items[port]);
  return (GraphBox){0, sheen_card_shape(node).inputs_y + height_of_inputs(node, port + 1) - height,
                    CARD_WIDTH, height};
}

const char *const *
sheen_card_parts(const GraphNode *node)
{
  static const char *const parts[][6] = {[GRAPH_PAIR] = {"x", "y"},
                                         [GRAPH_TRIPLE] = {"r", "g", "b"},
                                         [GRAPH_COLOR] = {"r", "g", "b", "a", "rgb"}};
  const GraphOutput *shown =
      node->outputs.count ? &node->outputs.items[thumbnails_shown_port(node)] : NULL;
  gboolean can_be_read = shown && (shown->symbol || node->expression) && has_picture(node);
  return parts[can_be_read && shown->type <= GRAPH_COLOR ? shown->type : GRAPH_ANY];
}

static double
height(const Graph *graph, int node)
{
  return sheen_card_shape(graph_node(graph, node)).height;
}

static double
inlet_y(const Graph *graph, Inlet inlet)
{
  return sheen_input_row(graph_node(graph, inlet.node), inlet.port).y + ROW_HEIGHT / 2.0;
}

static gboolean
are_same_parts(const char *a, const char *b)
{
  static const char letters[] = "xyzwrgba";
  for (; *a && *b; a++, b++)
    if ((strchr(letters, *a) - strchr(letters, *b)) % 4)
      return FALSE;
  return *a == *b;
}

static double
outlet_y(const Graph *graph, Outlet outlet)
{
  const GraphNode *node = graph_node(graph, outlet.node);
  const char *const *parts = sheen_card_parts(node);
  for (int i = 0; parts[i] && outlet.port == thumbnails_shown_port(node); i++)
    if (are_same_parts(parts[i], outlet.parts))
      return PICTURE_TOP + 1 + (i + 0.5) * PART_HEIGHT;
  return sheen_card_shape(node).lists_outputs
             ? sheen_card_shape(node).outputs_y + (outlet.port + 0.5) * ROW_HEIGHT
             : HEADER_HEIGHT / 2.0;
}

const GraphMetrics sheen_graph_metrics = {height, inlet_y, outlet_y};

static gboolean
is_dark(void)
{
  return adw_style_manager_get_dark(adw_style_manager_get_default());
}

const GraphColors *
sheen_graph_colors(void)
{
  static const GraphColors colors[] = {
      {RGB_HEX(0xF2F3F7), RGB_HEX(0xCFD2DD), RGB_HEX(0xFFFFFF), RGB_HEX(0xCDD0DB),
       RGB_HEX(0xECEEF3), RGB_HEX(0x23242B), RGB_HEX(0x636674), RGB_HEX(0x3584E4),
       RGB_HEX(0xC01C28)},
      {RGB_HEX(0x18181D), RGB_HEX(0x33343E), RGB_HEX(0x2B2C34), RGB_HEX(0x43444F),
       RGB_HEX(0x1D1E24), RGB_HEX(0xF2F2F6), RGB_HEX(0xA7A9B7), RGB_HEX(0x78AEED),
       RGB_HEX(0xFF7B63)},
  };
  return &colors[is_dark()];
}

GdkRGBA
sheen_type_color(GraphType type)
{
  static const GdkRGBA colors[][2] = {
      [GRAPH_ANY] = {RGB_HEX(0x9A9996), RGB_HEX(0x77767B)},
      [GRAPH_NUMBER] = {RGB_HEX(0x5B83BD), RGB_HEX(0x8FB4E8)},
      [GRAPH_PAIR] = {RGB_HEX(0x1FA868), RGB_HEX(0x57E389)},
      [GRAPH_TRIPLE] = {RGB_HEX(0xDB9405), RGB_HEX(0xF8D25C)},
      [GRAPH_COLOR] = {RGB_HEX(0xDE4A94), RGB_HEX(0xFF85BF)},
      [GRAPH_PICTURE] = {RGB_HEX(0x0F9FB0), RGB_HEX(0x5BD8E6)},
      [GRAPH_LIST] = {RGB_HEX(0x9141AC), RGB_HEX(0xC790EA)},
      [GRAPH_STOPS] = {RGB_HEX(0x9141AC), RGB_HEX(0xC790EA)},
  };
  return colors[type][is_dark()];
}

GdkRGBA
sheen_kind_color(GraphNodeKind kind)
{
  switch (kind) {
  case GRAPH_NODE_INPUT:
  case GRAPH_NODE_ARGUMENT: return (GdkRGBA)RGB_HEX(0x26B887);
  case GRAPH_NODE_PARAMETER: return (GdkRGBA)RGB_HEX(0xFF9A2E);
  case GRAPH_NODE_PASS: return (GdkRGBA)RGB_HEX(0x1FB6CC);
  case GRAPH_NODE_VALUE: return (GdkRGBA)RGB_HEX(0x4A90E8);
  case GRAPH_NODE_OPERATION:
  case GRAPH_NODE_COMMENT: return (GdkRGBA)RGB_HEX(0x9094A8);
  case GRAPH_NODE_RESULT: return (GdkRGBA)RGB_HEX(0xF0559F);
  default: return (GdkRGBA)RGB_HEX(0xA866E0);
  }
}

void
sheen_ink(cairo_t *cr, GdkRGBA color, double alpha)
{
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

void
sheen_round_rectangle(cairo_t *cr, double x, double y, double width, double height, double radius)
{
  cairo_new_sub_path(cr);
  cairo_arc(cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc(cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc(cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

void
sheen_curve_bounds(const GraphStops *stops, double *low, double *high)
{
  *low = 0;
  *high = 1;
  for (int i = 0; i < stops->count; i++) {
    *low = MIN(*low, stops->at[i].parts[0]);
    *high = MAX(*high, stops->at[i].parts[0]);
  }
}

static void
draw_curve(cairo_t *cr, const GraphStops *stops, GraphBox box)
{
  double low, high;
  sheen_curve_bounds(stops, &low, &high);
  for (int i = -1; i <= stops->count; i++) {
    const struct GraphStop *stop = &stops->at[CLAMP(i, 0, stops->count - 1)];
    double place = i < 0               ? MIN(stop->place, 0)
                   : i == stops->count ? MAX(stop->place, 1)
                                       : stop->place;
    cairo_line_to(cr, box.x + place * box.width,
                  box.y + (high - stop->parts[0]) / (high - low) * box.height);
  }
  sheen_ink(cr, sheen_graph_colors()->accent, 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke_preserve(cr);
  cairo_line_to(cr, box.x + box.width, box.y + box.height);
  cairo_line_to(cr, box.x, box.y + box.height);
  sheen_ink(cr, sheen_graph_colors()->accent, 0.2);
  cairo_fill(cr);
}

void
sheen_draw_stops(cairo_t *cr, const GraphStops *stops, GraphBox box)
{
  cairo_save(cr);
  sheen_round_rectangle(cr, box.x, box.y, box.width, box.height, 4);
  sheen_ink(cr, sheen_graph_colors()->well, 1);
  cairo_fill_preserve(cr);
  sheen_ink(cr, sheen_graph_colors()->edge, 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke_preserve(cr);
  cairo_clip(cr);
  if (stops->is_color) {
    cairo_pattern_t *gradient = cairo_pattern_create_linear(box.x, 0, box.x + box.width, 0);
    for (const struct GraphStop *stop = stops->at; stop < stops->at + stops->count; stop++)
      cairo_pattern_add_color_stop_rgba(gradient, stop->place, stop->parts[0], stop->parts[1],
                                        stop->parts[2], stop->parts[3]);
    cairo_set_source(cr, gradient);
    cairo_pattern_destroy(gradient);
    cairo_paint(cr);
  } else {
    draw_curve(cr, stops, box);
  }
  cairo_restore(cr);
}

void
sheen_draw_dot(cairo_t *cr, GraphPoint at, double radius, GraphType type, gboolean is_wired)
{
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
  sheen_ink(cr, is_wired ? sheen_type_color(type) : sheen_graph_colors()->card, 1);
  cairo_fill_preserve(cr);
  sheen_ink(cr, sheen_type_color(type), 1);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
}

/* One serves the whole window, since making it costs more than the text. */
static PangoContext *
unhinted_context(GtkWidget *widget)
{
  GObject *root = G_OBJECT(gtk_widget_get_root(widget));
  PangoContext *context = g_object_get_data(root, "graph-text");
  if (context)
    return context;
  context = gtk_widget_create_pango_context(widget);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
  g_object_set_data_full(root, "graph-text", context, g_object_unref);
  return context;
}

PangoLayout *
sheen_graph_text(GtkWidget *widget, const char *text, TextStyle style, double width)
{
  static const double sizes[] = {
      [TEXT_PLAIN] = 12, [TEXT_TITLE] = 14, [TEXT_LONG_TITLE] = 11.5, [TEXT_SMALL] = 10.5};
  PangoContext *context = unhinted_context(widget);
  g_autoptr(PangoFontDescription) font =
      pango_font_description_copy(pango_context_get_font_description(context));
  pango_font_description_set_absolute_size(font, sizes[style] * PANGO_SCALE);
  pango_font_description_set_weight(font, style == TEXT_TITLE || style == TEXT_LONG_TITLE
                                              ? PANGO_WEIGHT_BOLD
                                              : PANGO_WEIGHT_NORMAL);

  PangoLayout *layout = pango_layout_new(context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);
  pango_layout_set_width(layout, (int)(MAX(width, 1) * PANGO_SCALE));
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  return layout;
}

double
sheen_draw_text(cairo_t *cr, GtkWidget *widget, const char *text, TextStyle style, double x,
                double y, double width)
{
  g_autoptr(PangoLayout) layout = sheen_graph_text(widget, text, style, ABS(width));
  int taken, tall;
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_get_size(layout, &taken, &tall);
  cairo_move_to(cr, width < 0 ? x - (double)taken / PANGO_SCALE : x, y - tall / 2.0 / PANGO_SCALE);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  return (double)taken / PANGO_SCALE;
}

void
sheen_snapshot_cached(GtkWidget *widget, GtkSnapshot *snapshot, GskRenderNode **cache, float margin,
                      SheenPaint *paint)
{
  if (!*cache) {
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                                (float)gtk_widget_get_height(widget));
    *cache = gsk_cairo_node_new(graphene_rect_inset(&bounds, -margin, -margin));
    cairo_t *cr = gsk_cairo_node_get_draw_context(*cache);
    paint(widget, cr);
    cairo_destroy(cr);
  }
  gtk_snapshot_append_node(snapshot, *cache);
}
