#include "ui/pixels/image-statement.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>
#include <math.h>

#include "ui/studio/letters.h"

enum { ROWS_AT = 1, COLORS_AT = 2, NEW_SIDE = 16 };

#define WHITE 0xFFFFFFFFU

static gboolean
read_color(const Node *value, guint32 *color, gpointer unused)
{
  Constant constant = node_constant(value);

  for (int i = 0; i < 4; i++)
    *color = *color << 8 | (guint32)lround(255 * (i == 3 && constant.kind == KINDS_TRIPLE
                                                      ? 1
                                                      : CLAMP(constant.parts[i], 0, 1)));
  *color = *color & 0xFF ? *color : 0;
  return constant.kind == KINDS_TRIPLE || constant.kind == KINDS_QUAD;
}

gboolean
image_statement_read(const Program *program, const Node *call, Grid *colors, Problem *problem)
{
  g_auto(Lettering) lettering = {0};

  if (!lettering_read(&lettering, program, call, ROWS_AT, COLORS_AT, read_color, NULL, problem))
    return FALSE;
  grid_take(colors, lettering_get_meanings(&lettering, WHITE));
  return TRUE;
}

char *
color_to_text(guint32 color)
{
  return (color & 0xFF) == 0xFF ? g_strdup_printf("#%06X", color >> 8)
                                : g_strdup_printf("#%08X", color);
}

/* A letter that recalls the color: k for black, w for white, r for red, and so on. */
static const char *
letters_for(guint32 color)
{
  static const char *const by_hue[] = {"rR", "oO", "yY", "gG", "gG", "gG", "cC",
                                       "bB", "bB", "vV", "pP", "pP", "rR"};
  float hue = 0, saturation = 0, value = 0;

  gtk_rgb_to_hsv((float)(color >> 24) / 255, (float)(color >> 16 & 0xFF) / 255,
                 (float)(color >> 8 & 0xFF) / 255, &hue, &saturation, &value);
  return value < 0.25f       ? "kK"
         : saturation > 0.2f ? by_hue[lroundf(hue * 12)]
         : value > 0.85f     ? "wW"
                             : "sS";
}

gboolean
image_statement_write(const Program *program, const Node *call, const Grid *colors, Edits *edits,
                      Problem *problem)
{
  g_auto(Lettering) lettering = {0};

  if (!lettering_read(&lettering, program, call, ROWS_AT, COLORS_AT, read_color, NULL, problem))
    return FALSE;
  /* With no legend every letter is white, which the legend that it gets must say. */
  for (int i = 0; i < lettering.letters.width * lettering.letters.height; i++) {
    LegendEntry entry = {lettering.letters.cells[i], WHITE, "#FFFFFF", TRUE};
    if (!lettering.legend_node && entry.letter && entry.letter != '.' && entry.letter != ' ' &&
        !lettering_find_letter(&lettering, entry.letter))
      g_array_append_val(lettering.legend, entry);
  }
  gboolean is_all_white = !lettering.legend_node;
  for (int i = 0; i < colors->width * colors->height; i++) {
    guint32 color = colors->cells[i];
    if (!color || (i > 0 && color == colors->cells[i - 1]))
      continue;
    g_autofree char *text = color_to_text(color);
    is_all_white &= color == WHITE;
    if (!lettering_provide(&lettering, color, text, letters_for(color)))
      return problem_set(
          problem,
          _("There are no letters left for more colors. Keep an image of so many in a PNG file"));
  }
  lettering_set_meanings(&lettering, colors, WHITE);
  if (is_all_white)
    g_array_set_size(lettering.legend, 0);
  lettering_write(&lettering, call, COLORS_AT, edits);
  return TRUE;
}

void
image_statement_write_new(const Program *program, Buffer *out)
{
  buffer_add_text(out, "MAKEIMAGE \"");
  asset_unused_name(program, ASSET_IMAGE, "image", out);
  buffer_add_text(out, "\", [\n");
  for (int y = 0; y < NEW_SIDE; y++)
    buffer_format(out, "    \"%.*s\"%s\n", NEW_SIDE, "................",
                  y + 1 < NEW_SIDE ? "," : "");
  buffer_add_char(out, ']');
}

static int
read_size(const Node *call, const char *name, int part)
{
  double value = call ? node_constant(call_property(call, name)).parts[part] : 0;
  return value > 0 && value <= G_MAXINT16 ? (int)value : 0;
}

Cutting
image_statement_get_cutting(const Node *call, int width, int height)
{
  Cutting cutting = {read_size(call, "frames", 0), read_size(call, "frames", 1),
                     read_size(call, "margin", 0), read_size(call, "spacing", 0)};

  if (cutting.cell_width > 0 && cutting.cell_height > 0) {
    cutting.columns =
        (width - cutting.margin + cutting.spacing) / (cutting.cell_width + cutting.spacing);
    cutting.count = cutting.columns * ((height - cutting.margin + cutting.spacing) /
                                       (cutting.cell_height + cutting.spacing));
  }
  return cutting.columns > 0 && cutting.count > 0 ? cutting : (Cutting){width, height, 0, 0, 1, 1};
}

GdkRectangle
cutting_get_cell(const Cutting *cutting, int index)
{
  return (GdkRectangle){
      cutting->margin + index % cutting->columns * (cutting->cell_width + cutting->spacing),
      cutting->margin + index / cutting->columns * (cutting->cell_height + cutting->spacing),
      cutting->cell_width, cutting->cell_height};
}
