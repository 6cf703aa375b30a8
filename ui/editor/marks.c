/* What is drawn under and over the text. It is drawn straight from the program, for the lines in
 * view: tags in the buffer would have every keystroke lay those lines out again. */
#include "ui/editor/editor-private.h"

enum { WAVE_STEP = 3, WAVE_HEIGHT = 4, NARROWEST_WAVE = 9 };

GdkRGBA
editor_style_color(gpointer widget, const char *name)
{
  GdkRGBA color = {0};
  gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color);
  return color;
}

static gboolean
is_in_view(Span span, Span view)
{
  return span_touches(view, span.file, span.start);
}

/* Of a span that runs over several lines, only the first is marked. */
static GdkRectangle
box_of(SheenEditor *self, Span span)
{
  GtkTextIter start = editor_iter_at(self, span.start), end = editor_iter_at(self, span.end);
  if (gtk_text_iter_get_line(&start) != gtk_text_iter_get_line(&end)) {
    end = start;
    if (!gtk_text_iter_ends_line(&end))
      gtk_text_iter_forward_to_line_end(&end);
  }
  return editor_text_box(self, &start, &end);
}

static void
draw_wave(SheenEditor *self, GtkSnapshot *snapshot, GdkRectangle box, const GdkRGBA *color)
{
  GdkRectangle visible, wave = {box.x, box.y + box.height - WAVE_HEIGHT + 1,
                                MAX(box.width, NARROWEST_WAVE), WAVE_HEIGHT};

  gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &visible);
  if (!gdk_rectangle_intersect(&wave, &visible, &visible))
    return;
  cairo_t *cairo =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT((float)visible.x, (float)wave.y,
                                                              (float)visible.width, WAVE_HEIGHT));
  for (int i = 0; (i - 1) * WAVE_STEP < visible.width; i++)
    cairo_line_to(cairo, visible.x + i * WAVE_STEP, wave.y + (i % 2 ? 0.8 : WAVE_HEIGHT - 0.8));
  gdk_cairo_set_source_rgba(cairo, color);
  cairo_set_line_width(cairo, 1.3);
  cairo_stroke(cairo);
  cairo_destroy(cairo);
}

void
editor_draw_problems(SheenEditor *self, GtkSnapshot *snapshot)
{
  const Program *program;
  const Source *source = editor_get_source(self, &program);

  if (!source || program->diagnostics.list.count == 0)
    return;
  Span view = editor_visible_span(self, source);
  EACH_ITEM (const Diagnostic, problem, &program->diagnostics.list)
    if (is_in_view(problem->span, view)) {
      GdkRGBA color = editor_style_color(
          self, problem->severity == SEVERITY_ERROR ? "error_color" : "warning_color");
      draw_wave(self, snapshot, box_of(self, problem->span), &color);
    }
}

void
editor_draw_behind_text(SheenEditor *self, GtkSnapshot *snapshot)
{
  const Program *program;
  const Source *source = self->occurrences->len > 1 ? editor_get_source(self, &program) : NULL;

  if (!source)
    return;
  Span view = editor_visible_span(self, source);
  GdkRGBA color = editor_style_color(self, "accent_color");
  color.alpha = 0.14F;
  for (guint i = 0; i < self->occurrences->len; i++) {
    Span span = g_array_index(self->occurrences, Span, i);
    if (!is_in_view(span, view))
      continue;
    GdkRectangle box = box_of(self, span);
    gtk_snapshot_append_color(
        snapshot, &color,
        &GRAPHENE_RECT_INIT((float)box.x, (float)box.y, (float)box.width, (float)box.height));
  }
}

typedef struct {
  Mention wanted;
  GArray *found;
} Occurrences;

static void
keep_occurrence(const Mention *mention, void *context)
{
  const Occurrences *search = context;
  if (mention->span.file == search->wanted.span.file && mentions_agree(mention, &search->wanted))
    g_array_append_val(search->found, mention->span);
}

void
editor_find_occurrences(SheenEditor *self)
{
  const Program *program;
  const Source *source = editor_get_basic_source(self, &program);
  Occurrences search = {.found = self->occurrences};
  guint count_before = self->occurrences->len;
  Span definition;

  g_array_set_size(self->occurrences, 0);
  if (source && !gtk_text_buffer_get_has_selection(GTK_TEXT_BUFFER(self->document)) &&
      mention_at(program, source->file, sheen_document_get_cursor(self->document),
                 &search.wanted) &&
      mention_find_definition(program, &search.wanted, &definition))
    mentions_visit(program, keep_occurrence, &search);
  if (count_before > 1 || self->occurrences->len > 1)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
