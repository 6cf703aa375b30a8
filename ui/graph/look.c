#include "ui/graph/look.h"

#include "lang/graph/thumbnails.h"

#define RGB_HEX(hex)                                                               \
  {                                                                                \
    ((hex) >> 16) / 255.0F, ((hex) >> 8 & 0xFF) / 255.0F, ((hex)&0xFF) / 255.0F, 1 \
  }

static int
count_code_lines(const GraphNode *node)
{
  enum { LETTERS_TO_A_LINE = 21, MOST_OF_EXPRESSION = 2, MOST_OF_BLOCK = 8 };
  if (!node->code)
    return 0;
  if (node->expression)
    return MIN((int)g_utf8_strlen(node->code, -1) / LETTERS_TO_A_LINE + 1, MOST_OF_EXPRESSION);
  int lines = 1;
  for (const char *at = node->code; (at = strchr(at, '\n')); at++)
    lines++;
  return lines == 1 ? MIN((int)g_utf8_strlen(node->code, -1) / LETTERS_TO_A_LINE + 1, 4)
                    : MIN(lines, MOST_OF_BLOCK);
}

CardShape
sheen_card_shape(const GraphNode *node)
{
  gboolean is_given = node->kind == GRAPH_NODE_INPUT || node->kind == GRAPH_NODE_PARAMETER;
  gboolean is_one_number = is_given && node->outputs.items[0].type == GRAPH_NUMBER;
  gboolean has_value = node->kind == GRAPH_NODE_RESULT || node->outputs.count > 0;
  CardShape shape = {.has_picture =
                         has_value && !is_one_number && node->kind != GRAPH_NODE_FUNCTION,
                     .code_lines = count_code_lines(node)};
  shape.picture_width =
      node->kind == GRAPH_NODE_RESULT ? CARD_WIDTH - 2 * CARD_PADDING : PICTURE_WIDTH;
  shape.picture_height = (int)(shape.picture_width * PICTURE_HEIGHT / PICTURE_WIDTH);
  shape.code_y = PICTURE_TOP + (shape.has_picture ? shape.picture_height + 4 : -2);
  shape.outputs_y = shape.code_y + shape.code_lines * CODE_LINE_HEIGHT + (shape.code_lines ? 4 : 0);
  shape.inputs_y = shape.outputs_y +
                   (node->kind == GRAPH_NODE_BLOCK ? (double)node->outputs.count * ROW_HEIGHT : 0);
  shape.height = shape.inputs_y + (double)node->inputs.count * ROW_HEIGHT + 4;
  if (is_one_number && node->inputs.count == 0)
    shape.height = HEADER_HEIGHT;
  return shape;
}

const char *const *
sheen_card_parts(const GraphNode *node)
{
  static const char *const parts[][6] = {[GRAPH_PAIR] = {"x", "y"},
                                         [GRAPH_TRIPLE] = {"r", "g", "b"},
                                         [GRAPH_COLOR] = {"r", "g", "b", "a", "rgb"}};
  const GraphOutput *shown =
      node->outputs.count ? &node->outputs.items[thumbnails_shown_port(node)] : NULL;
  gboolean can_be_read = shown && (shown->symbol || node->kind == GRAPH_NODE_OPERATION);
  return parts[can_be_read && shown->type <= GRAPH_COLOR ? shown->type : GRAPH_UNKNOWN];
}

static double
height(const Graph *graph, int node)
{
  return sheen_card_shape(graph_node(graph, node)).height;
}

static double
inlet_y(const Graph *graph, Inlet inlet)
{
  return sheen_card_shape(graph_node(graph, inlet.node)).inputs_y + (inlet.port + 0.5) * ROW_HEIGHT;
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
  return node->kind == GRAPH_NODE_BLOCK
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
      [GRAPH_UNKNOWN] = {RGB_HEX(0x9A9996), RGB_HEX(0x77767B)},
      [GRAPH_NUMBER] = {RGB_HEX(0x5B83BD), RGB_HEX(0x8FB4E8)},
      [GRAPH_PAIR] = {RGB_HEX(0x1FA868), RGB_HEX(0x57E389)},
      [GRAPH_TRIPLE] = {RGB_HEX(0xDB9405), RGB_HEX(0xF8D25C)},
      [GRAPH_COLOR] = {RGB_HEX(0xDE4A94), RGB_HEX(0xFF85BF)},
      [GRAPH_IMAGE] = {RGB_HEX(0x0F9FB0), RGB_HEX(0x5BD8E6)},
      [GRAPH_ROUTINE] = {RGB_HEX(0x9141AC), RGB_HEX(0xC790EA)},
  };
  return colors[type][is_dark()];
}

GdkRGBA
sheen_kind_color(GraphNodeKind kind)
{
  static const GdkRGBA colors[] = {
      [GRAPH_NODE_INPUT] = RGB_HEX(0x26B887),  [GRAPH_NODE_PARAMETER] = RGB_HEX(0xFF9A2E),
      [GRAPH_NODE_VALUE] = RGB_HEX(0x4A90E8),  [GRAPH_NODE_OPERATION] = RGB_HEX(0x9094A8),
      [GRAPH_NODE_BLOCK] = RGB_HEX(0xA866E0),  [GRAPH_NODE_FUNCTION] = RGB_HEX(0xA866E0),
      [GRAPH_NODE_RESULT] = RGB_HEX(0xF0559F),
  };
  return colors[kind];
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

PangoLayout *
sheen_graph_text(GtkWidget *widget, const char *text, TextStyle style, double width)
{
  static const double sizes[] = {
      [TEXT_PLAIN] = 11, [TEXT_TITLE] = 12, [TEXT_SMALL] = 10, [TEXT_CODE] = 9.5};
  PangoContext *context = gtk_widget_create_pango_context(widget);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);

  g_autoptr(PangoFontDescription) font =
      pango_font_description_copy(pango_context_get_font_description(context));
  pango_font_description_set_absolute_size(font, sizes[style] * PANGO_SCALE);
  pango_font_description_set_weight(font,
                                    style == TEXT_TITLE ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  if (style == TEXT_CODE)
    pango_font_description_set_family_static(font, "monospace");

  PangoLayout *layout = pango_layout_new(context);
  g_object_unref(context);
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
