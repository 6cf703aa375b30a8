#include "ui/probe/notes.h"

#include <glib/gi18n.h>
#include <math.h>

enum { DIGITS = 6, PADDING = 6, GAP = 10, SWATCH = 12 };

typedef struct {
  PangoLayout *layout;
  graphene_rect_t box;
  int room;
  gboolean has_swatch;
} Note;

static void
note_clear(Note *note)
{
  g_clear_object(&note->layout);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Note, note_clear)

/* Few decimals keep a note short. Yet a pixel's place keeps all its digits, and a small number as
 * many as one just under 1 has. */
static float
shorten(float number, int decimals)
{
  double size = fabs((double)number);

  if (!(size > 0 && size < 1e5))
    return number;
  double scale = pow(10, size < 0.1 ? decimals - 1 - floor(log10(size)) : size < 10 ? decimals : 2);
  return (float)(round(number * scale) / scale);
}

static void
append_value(GString *text, const TracedLine *line)
{
  ShaderValue value = line->value;
  Buffer written = {0};

  for (uint32_t i = 0; i < value.width; i++)
    value.parts[i] = shorten(value.parts[i], value.width < 3 ? 3 : 2);
  shader_value_format(value, DIGITS, &written);
  g_string_append(text, line->is_test ? (value.parts[0] != 0 ? _("true") : _("false"))
                                      : buffer_text(&written));
  buffer_free(&written);
  if (line->runs > 1)
    g_string_append_printf(text, "  ×%u", line->runs);
}

static void
append_outcome(GString *text, const TracedLine *line)
{
  if (line->value.width)
    append_value(text, line);
  if (line->fault)
    g_string_append_printf(text, "%s⚠ %s", text->len ? "  " : "", line->fault);
}

char *
notes_describe(const TracedLine *line)
{
  GString *text = g_string_new(NULL);

  if (line->runs == 0)
    g_string_append(text, _("not reached"));
  if (line->symbol)
    g_string_append_printf(text, "%s = ", line->symbol->spelling);
  append_outcome(text, line);
  return g_string_free(text, text->len == 0);
}

void
notes_draw_swatch(GtkSnapshot *snapshot, ShaderValue value, const graphene_rect_t *box)
{
  const GdkRGBA edge = {0.5F, 0.5F, 0.5F, 0.6F};
  const ShaderValue color = shader_value_as_color(value);
  const float *parts = color.parts;
  float x = box->origin.x, y = box->origin.y, half = box->size.width / 2;
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, box, 3));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){1, 1, 1, 1}, box);
  gtk_snapshot_append_color(snapshot, &edge, &GRAPHENE_RECT_INIT(x, y, half, half));
  gtk_snapshot_append_color(snapshot, &edge, &GRAPHENE_RECT_INIT(x + half, y + half, half, half));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){parts[0], parts[1], parts[2], parts[3]}, box);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){edge, edge, edge, edge});
}

/* While the text is broken the trace is that of an older program, whose lines may have moved. */
static const Source *
source_of(const Notes *notes, GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  const char *path = sheen_document_get_path(SHEEN_DOCUMENT(buffer));
  const Source *source = notes->program ? program_find_source(notes->program, path) : NULL;

  return source && (int)source->line_starts.count == gtk_text_buffer_get_line_count(buffer) ? source
                                                                                            : NULL;
}

/* The box of the end of a line's text. */
static GdkRectangle
line_end(GtkTextView *view, uint32_t number)
{
  GtkTextIter iter;
  GdkRectangle box;

  gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &iter, (int)number - 1);
  if (!gtk_text_iter_ends_line(&iter))
    gtk_text_iter_forward_to_line_end(&iter);
  gtk_text_view_get_iter_location(view, &iter, &box);
  return box;
}

/* Where a line's text starts, after its indentation. */
static int
line_start(GtkTextView *view, uint32_t number)
{
  GtkTextIter iter;
  GdkRectangle box;

  gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &iter, (int)number - 1);
  while (g_unichar_isspace(gtk_text_iter_get_char(&iter)) && !gtk_text_iter_ends_line(&iter))
    gtk_text_iter_forward_char(&iter);
  gtk_text_view_get_iter_location(view, &iter, &box);
  return box.x;
}

/* A brief note has only a number, a vector's swatch, or a fault's sign. */
static Note
measure(GtkTextView *view, const TracedLine *line, gboolean is_brief)
{
  g_autoptr(GString) text = g_string_new(is_brief && line->fault ? "⚠" : NULL);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  uint32_t parts = line->value.width;
  int width;

  if (!is_brief)
    append_outcome(text, line);
  else if (!line->fault && parts == 1)
    append_value(text, line);
  Note note = {gtk_widget_create_pango_layout(GTK_WIDGET(view), text->str),
               .has_swatch = parts >= (is_brief ? 2 : 3)};
  pango_attr_list_insert(attributes, pango_attr_scale_new(0.85));
  pango_layout_set_attributes(note.layout, attributes);
  pango_layout_get_pixel_size(note.layout, &width, NULL);
  note.box.size.width =
      (float)(width + 2 * PADDING + (note.has_swatch ? SWATCH + (width ? PADDING : 0) : 0));

  /* Its place goes by the room that longer numbers would take, or it would jump as they change. */
  glong length = g_utf8_strlen(text->str, -1), longest = parts == 2 ? 16 : 6 * (glong)parts;
  note.room = (int)note.box.size.width +
              (length && !line->fault ? (int)(MAX(longest - length, 0) * width / length) : 0);
  return note;
}

/* A note follows its line, or else stands in its indentation, so that it hides no code. Where there
 * is no room for that, it is brief. */
static Note
lay_out(GtkTextView *view, const TracedLine *line)
{
  GdkRectangle end = line_end(view, line->number), visible;
  int start = line_start(view, line->number);
  Note note = {0};

  if (!line->fault && (!line->value.width || line->node->kind == NODE_CONST))
    return note;
  gtk_text_view_get_visible_rect(view, &visible);
  int right = visible.x + visible.width - PADDING;
  for (gboolean is_brief = FALSE; is_brief <= TRUE; is_brief++) {
    note_clear(&note);
    note = measure(view, line, is_brief);
    float width = note.box.size.width;
    graphene_rect_init(&note.box, MIN((float)end.x + GAP, (float)right - width), (float)end.y,
                       width, (float)end.height - 1);
    if (end.x + GAP + note.room <= right)
      break;
    if (visible.x + note.room + PADDING <= start) {
      note.box.origin.x = (float)start - PADDING - width;
      break;
    }
  }
  return note;
}

static GdkRGBA
theme_color(GtkTextView *view, const char *name, float alpha)
{
  GdkRGBA color = {0};

  gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(view)), name, &color);
  color.alpha *= alpha;
  return color;
}

static GdkRGBA
paper_color(GtkTextView *view)
{
  GtkSourceStyleScheme *scheme =
      gtk_source_buffer_get_style_scheme(GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(view)));
  GtkSourceStyle *style = scheme ? gtk_source_style_scheme_get_style(scheme, "text") : NULL;
  g_autofree char *written = NULL;
  GdkRGBA color;

  if (style)
    g_object_get(style, "background", &written, NULL);
  return written && gdk_rgba_parse(&color, written) ? color : theme_color(view, "view_bg_color", 1);
}

static void
draw_note(const Notes *notes, GtkTextView *view, GtkSnapshot *snapshot, const TracedLine *line,
          const GdkRGBA *paper)
{
  g_auto(Note) note = lay_out(view, line);
  gboolean is_shown = line->symbol && line->symbol == notes->shown;
  const char *hue = line->fault ? "error_color" : "accent_color";
  GdkRGBA fill = is_shown ? theme_color(view, "accent_bg_color", 1) : theme_color(view, hue, 0.13F);
  GdkRGBA ink = theme_color(view, is_shown ? "accent_fg_color" : hue, 1);
  float x = note.box.origin.x + PADDING, middle = note.box.origin.y + note.box.size.height / 2;
  GskRoundedRect outline;
  int height;

  if (!note.layout)
    return;
  gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &note.box, 5));
  gtk_snapshot_append_color(snapshot, paper, &note.box);
  gtk_snapshot_append_color(snapshot, &fill, &note.box);
  gtk_snapshot_pop(snapshot);
  if (note.has_swatch) {
    notes_draw_swatch(snapshot, line->value,
                      &GRAPHENE_RECT_INIT(x, floorf(middle - SWATCH / 2.0F), SWATCH, SWATCH));
    x += SWATCH + PADDING;
  }
  pango_layout_get_pixel_size(note.layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, roundf(middle - (float)height / 2)));
  gtk_snapshot_append_layout(snapshot, note.layout, &ink);
  gtk_snapshot_restore(snapshot);
}

static uint32_t
line_at(GtkTextView *view, int y)
{
  GtkTextIter iter;

  gtk_text_view_get_line_at_y(view, &iter, y, NULL);
  return gtk_text_iter_get_line(&iter) + 1;
}

void
notes_draw(const Notes *notes, GtkTextView *view, GtkSnapshot *snapshot)
{
  const Source *source = source_of(notes, view);
  GdkRectangle visible;

  if (!source)
    return;
  gtk_text_view_get_visible_rect(view, &visible);
  uint32_t first = line_at(view, visible.y), last = line_at(view, visible.y + visible.height);
  GdkRGBA paper = paper_color(view), veil = {paper.red, paper.green, paper.blue, 0.65F};
  EACH_ITEM (TracedLine, line, &notes->trace->lines) {
    if (line->file != source->file || line->number < first || line->number > last)
      continue;
    draw_note(notes, view, snapshot, line, &paper);
    uint32_t end = line->runs ? 0 : source_position(source, line->span.end).line;
    for (uint32_t number = line->number; number <= end; number++) {
      GdkRectangle box = line_end(view, number);
      gtk_snapshot_append_color(
          snapshot, &veil, &GRAPHENE_RECT_INIT(0, (float)box.y, (float)box.x, (float)box.height));
    }
  }
}

const TracedLine *
notes_find(const Notes *notes, GtkTextView *view, double x, double y)
{
  const Source *source = source_of(notes, view);
  int across, down;

  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, &across,
                                        &down);
  const TracedLine *line =
      source ? trace_find_line(notes->trace, source->file, line_at(view, down)) : NULL;
  g_auto(Note) note = line ? lay_out(view, line) : (Note){0};
  return note.layout && graphene_rect_contains_point(
                            &note.box, &GRAPHENE_POINT_INIT((float)across, (float)down))
             ? line
             : NULL;
}
