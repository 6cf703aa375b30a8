/* The column between the line numbers and the code: problems, color swatches and frame loops. */
#include <glib/gi18n.h>

#include "lang/assist/literals.h"
#include "ui/editor/editor-private.h"
#include "ui/gutter-lines.h"
#include "ui/widgets.h"

enum { GUTTER_WIDTH = 22, SIGN_SIZE = 14 };

/* A line shows the last of these that it has. */
typedef enum { SIGN_NONE, SIGN_FRAME_LOOP, SIGN_COLORS, SIGN_WARNING, SIGN_ERROR } Sign;

#define SHEEN_TYPE_SIGNS (sheen_signs_get_type())
G_DECLARE_FINAL_TYPE(SheenSigns, sheen_signs, SHEEN, SIGNS, GtkSourceGutterRenderer)

struct _SheenSigns {
  GtkSourceGutterRenderer parent;
};

G_DEFINE_FINAL_TYPE(SheenSigns, sheen_signs, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static SheenEditor *
get_editor(gpointer self)
{
  return SHEEN_EDITOR(gtk_source_gutter_renderer_get_view(self));
}

/* `colors` gets those of the line, and is to be freed. */
static Sign
sign_of_line(SheenEditor *editor, const GtkTextIter *iter, ColorLiterals *colors)
{
  const Program *program;
  const Source *source = editor_get_source(editor, &program);
  GtkTextIter start = editor_iter_in_line(iter, 0);
  g_autofree char *text = editor_line_text(iter);
  Sign sign = SIGN_NONE;

  if (sheen_document_get_kind(editor->document) == SHEEN_DOCUMENT_BASIC)
    color_literals_find(text, colors);
  if (colors->count > 0)
    sign = SIGN_COLORS;
  if (!source)
    return sign;

  uint32_t offset = sheen_document_get_offset(editor->document, &start);
  Span line = {source->file, offset, offset + (uint32_t)strlen(text)};
  EACH_ITEM (const Node *, loop, &program->frame_loops)
    if (span_touches(line, (*loop)->span.file, (*loop)->span.start))
      sign = MAX(sign, SIGN_FRAME_LOOP);
  EACH_ITEM (const Diagnostic, problem, &program->diagnostics.list)
    if (span_touches(line, problem->span.file, problem->span.start))
      sign = MAX(sign, problem->severity == SEVERITY_ERROR ? SIGN_ERROR : SIGN_WARNING);
  return sign;
}

/* Drawing, in a square of SIGN_SIZE at the origin */

static void
draw_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name, const char *color_name)
{
  GdkRGBA color = editor_style_color(widget, color_name);
  gtk_symbolic_paintable_snapshot_symbolic(sheen_get_icon(widget, name, SIGN_SIZE), snapshot,
                                           SIGN_SIZE, SIGN_SIZE,
                                           (GdkRGBA[]){color, color, color, color}, 4);
}

/* The line's colors side by side. The top of each is opaque, so that a faint one can be seen. */
static void
draw_swatch(GtkSnapshot *snapshot, const ColorLiterals *colors)
{
  static const GdkRGBA edge = {0.5F, 0.5F, 0.5F, 0.6F};
  float width = (float)SIGN_SIZE / (float)colors->count;
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect(&outline, &GRAPHENE_RECT_INIT(0, 0, SIGN_SIZE, SIGN_SIZE), 3);
  gtk_snapshot_push_rounded_clip(snapshot, &outline);
  for (size_t i = 0; i < colors->count; i++) {
    const double *parts = colors->items[i].parts;
    GdkRGBA color = {(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
    graphene_rect_t stripe = GRAPHENE_RECT_INIT(width * (float)i, 0, width, SIGN_SIZE);
    gtk_snapshot_append_color(snapshot, &color, &stripe);
    color.alpha = 1;
    stripe.size.height /= 2;
    gtk_snapshot_append_color(snapshot, &color, &stripe);
  }
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){edge, edge, edge, edge});
}

static void
sheen_signs_snapshot_line(GtkSourceGutterRenderer *self, GtkSnapshot *snapshot,
                          GtkSourceGutterLines *lines, guint line)
{
  GtkWidget *widget = GTK_WIDGET(self);
  ColorLiterals colors = {0};
  GtkTextIter iter;
  int y, height;

  gtk_source_gutter_lines_get_iter_at_line(lines, &iter, line);
  Sign sign = sign_of_line(get_editor(self), &iter, &colors);
  sheen_gutter_line_extent(lines, line, &y, &height);
  int left = (GUTTER_WIDTH - SIGN_SIZE) / 2, top = y + (height - SIGN_SIZE) / 2;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, (float)top));
  switch (sign) {
  case SIGN_NONE: break;
  case SIGN_FRAME_LOOP: draw_icon(widget, snapshot, "view-refresh-symbolic", "accent_color"); break;
  case SIGN_COLORS: draw_swatch(snapshot, &colors); break;
  case SIGN_WARNING: draw_icon(widget, snapshot, "dialog-warning-symbolic", "warning_color"); break;
  case SIGN_ERROR: draw_icon(widget, snapshot, "dialog-error-symbolic", "error_color"); break;
  }
  gtk_snapshot_restore(snapshot);
  ARRAY_FREE(&colors);
}

/* The pointer */

static Sign
sign_at(SheenSigns *self, double y, GtkTextIter *line, size_t *color_count)
{
  GtkTextView *view = GTK_TEXT_VIEW(get_editor(self));
  ColorLiterals colors = {0};
  int text_y, top, height;

  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_LEFT, 0, (int)y, NULL, &text_y);
  gtk_text_view_get_line_at_y(view, line, text_y, NULL);
  gtk_text_view_get_line_yrange(view, line, &top, &height);
  Sign sign = text_y < top + height ? sign_of_line(get_editor(self), line, &colors) : SIGN_NONE;
  *color_count = colors.count;
  ARRAY_FREE(&colors);
  return sign;
}

static void
on_released(SheenSigns *self, int presses, double x, double y)
{
  GtkTextIter line;
  size_t count;
  Sign sign = sign_at(self, y, &line, &count);
  double across = (x - (GUTTER_WIDTH - SIGN_SIZE) / 2.0) / SIGN_SIZE;

  if (sign == SIGN_COLORS)
    editor_pick_color(get_editor(self), &line, (size_t)(CLAMP(across, 0, 0.99) * (double)count));
  else if (sign >= SIGN_WARNING)
    editor_offer_fixes(get_editor(self), &line);
}

static gboolean
sheen_signs_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                          GtkTooltip *tooltip)
{
  static const char *const tips[] = {
      [SIGN_FRAME_LOOP] = N_("A frame loop: each pass takes one frame"),
      [SIGN_COLORS] = N_("Pick a Color"),
      [SIGN_WARNING] = N_("Show the Warning and Its Fixes"),
      [SIGN_ERROR] = N_("Show the Error and Its Fixes"),
  };
  GtkTextIter line;
  size_t count;
  Sign sign = sign_at(SHEEN_SIGNS(widget), y, &line, &count);

  if (sign == SIGN_NONE || editor_is_shown(get_editor(widget)->prompt))
    return FALSE;
  gtk_tooltip_set_text(tooltip, _(tips[sign]));
  return TRUE;
}

static void
sheen_signs_class_init(SheenSignsClass *class)
{
  GTK_WIDGET_CLASS(class)->query_tooltip = sheen_signs_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = sheen_signs_snapshot_line;
}

static void
claim(GtkGesture *click)
{
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
sheen_signs_init(SheenSigns *self)
{
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect(click, "pressed", G_CALLBACK(claim), NULL);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}

GtkWidget *
editor_gutter_new(void)
{
  return g_object_new(SHEEN_TYPE_SIGNS, "width-request", GUTTER_WIDTH, "has-tooltip", TRUE, NULL);
}
