/* What the preview or the game prints. A text view is slow, so text is gathered, and only its end
 * is shown, a few times a second: endless printing costs the window a bounded time. */
#include <glib/gi18n.h>

#include "ui/panel/panel.h"
#include "ui/widgets.h"

enum {
  LIMIT_CONSOLE_LINES = 2000,
  LIMIT_CONSOLE_COLUMNS = 240, /* a longer line is broken */
  MOST_WAITING_BYTES = 256 << 10,
  FLUSH_MS = 100,
};

struct _SheenConsole {
  AdwBin parent;
  SheenWindow *window;
  SheenRun *preview;
  gboolean has_shown_itself; /* for a program that does nothing but print */
  enum { SHOWS_PREVIEW, SHOWS_GAME, KEEPS_GAME } source;
  GString *waiting;
  guint column;
  gboolean must_clear;
  guint timer;

  GtkTextView *view;
  GtkTextBuffer *buffer;
};

G_DEFINE_FINAL_TYPE(SheenConsole, sheen_console, ADW_TYPE_BIN)

static void
keep_last_lines(SheenConsole *self)
{
  guint lines = 0;

  for (gsize at = self->waiting->len; at > 0; at--) {
    if (self->waiting->str[at - 1] == '\n' &&
        (++lines > LIMIT_CONSOLE_LINES || self->waiting->len - at > MOST_WAITING_BYTES / 2)) {
      g_string_erase(self->waiting, 0, (gssize)at);
      self->must_clear = TRUE;
      return;
    }
  }
}

static gboolean
flush(gpointer data)
{
  SheenConsole *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
  gboolean follows = gtk_adjustment_get_value(scroll) + 2 * gtk_adjustment_get_page_size(scroll) >=
                     gtk_adjustment_get_upper(scroll);
  GtkTextIter start, end;

  self->timer = 0;
  keep_last_lines(self);
  if (self->must_clear)
    gtk_text_buffer_set_text(self->buffer, "", 0);
  gtk_text_buffer_get_end_iter(self->buffer, &end);
  gtk_text_buffer_insert(self->buffer, &end, self->waiting->str, (int)self->waiting->len);

  int extra = gtk_text_buffer_get_line_count(self->buffer) - 1 - LIMIT_CONSOLE_LINES;
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_get_iter_at_line(self->buffer, &end, MAX(extra, 0));
  gtk_text_buffer_delete(self->buffer, &start, &end);
  if (follows || self->must_clear) {
    GtkTextMark *last = gtk_text_buffer_get_mark(self->buffer, "last");
    gtk_text_buffer_get_end_iter(self->buffer, &end);
    gtk_text_iter_backward_char(&end);
    gtk_text_iter_set_line_offset(&end, 0);
    gtk_text_buffer_move_mark(self->buffer, last, &end);
    gtk_text_view_scroll_mark_onscreen(self->view, last);
  }
  g_string_truncate(self->waiting, 0);
  self->must_clear = FALSE;
  return G_SOURCE_REMOVE;
}

static void
queue_flush(SheenConsole *self)
{
  gboolean is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));

  sheen_panel_set_news(self, !is_shown && self->waiting->len > 0);
  if (is_shown && !self->timer)
    self->timer = g_timeout_add(FLUSH_MS, flush, self);
}

static void
add_text(SheenConsole *self, const char *text)
{
  for (; *text; text++) {
    gboolean starts_character = (*text & 0xC0) != 0x80;
    if (*text == '\n') {
      self->column = 0;
    } else if (starts_character && ++self->column > LIMIT_CONSOLE_COLUMNS) {
      g_string_append_c(self->waiting, '\n');
      self->column = 1;
    }
    g_string_append_c(self->waiting, *text);
  }
  if (self->waiting->len > MOST_WAITING_BYTES)
    keep_last_lines(self);
  queue_flush(self);
}

static void
clear(SheenConsole *self)
{
  g_string_truncate(self->waiting, 0);
  self->column = 0;
  self->must_clear = TRUE;
  queue_flush(self);
}

/* What a game printed stays after it stops, until the preview starts a second time. */
static void
on_started(SheenConsole *self, SheenRun *run)
{
  if (run != self->preview)
    self->source = SHOWS_GAME;
  else
    self->source = self->source == SHOWS_GAME ? KEEPS_GAME : SHOWS_PREVIEW;
  if (self->source != KEEPS_GAME)
    clear(self);
}

static void
on_printed(SheenConsole *self, const char *text, SheenRun *run)
{
  const Program *program = sheen_run_get_program(run);
  gboolean only_prints = !program->needs_window && program->shaders.count == 0;

  if (self->source != KEEPS_GAME)
    add_text(self, text);
  /* Once, so that it can be closed again. */
  if (only_prints && !self->has_shown_itself)
    sheen_window_show_page(self->window, "console");
  self->has_shown_itself = only_prints;
}

static void
on_failed(SheenConsole *self, SheenRun *run)
{
  if (self->source == KEEPS_GAME)
    return;
  if (self->column > 0)
    add_text(self, "\n");
  add_text(self, sheen_run_get_report(run)->error_report);
}

static void
on_opened(SheenConsole *self)
{
  self->has_shown_itself = FALSE;
}

void
sheen_console_attach(SheenWindow *window)
{
  SheenConsole *self = g_object_new(SHEEN_TYPE_CONSOLE, NULL);
  SheenSession *session = sheen_window_get_session(window);

  self->window = window;
  self->preview = sheen_session_get_preview(session);
  sheen_window_add_page(window, "console", _("Console"), GTK_WIDGET(self));
  sheen_follow_runs(session, G_CALLBACK(on_started), self, "started");
  sheen_follow_runs(session, G_CALLBACK(on_printed), self, "printed");
  sheen_follow_runs(session, G_CALLBACK(on_failed), self, "failed");
  sheen_follow(session, G_CALLBACK(on_opened), self, "opened", NULL);
  g_signal_connect(self, "map", G_CALLBACK(queue_flush), NULL);
}

static void
sheen_console_dispose(GObject *object)
{
  g_clear_handle_id(&SHEEN_CONSOLE(object)->timer, g_source_remove);
  G_OBJECT_CLASS(sheen_console_parent_class)->dispose(object);
}

static void
sheen_console_finalize(GObject *object)
{
  g_string_free(SHEEN_CONSOLE(object)->waiting, TRUE);
  G_OBJECT_CLASS(sheen_console_parent_class)->finalize(object);
}

static void
sheen_console_class_init(SheenConsoleClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_console_dispose;
  G_OBJECT_CLASS(class)->finalize = sheen_console_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/panel/console.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenConsole, view);
  gtk_widget_class_bind_template_child(widget_class, SheenConsole, buffer);
}

static void
sheen_console_init(SheenConsole *self)
{
  GtkTextIter start;

  self->waiting = g_string_new(NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_create_mark(self->buffer, "last", &start, TRUE);
}
