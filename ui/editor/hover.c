/* What is said of the code under the pointer. */
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "ui/decoding.h"
#include "ui/editor/editor-private.h"
#include "ui/studio/close-up.h"

enum { OPEN_PAUSE_MS = 450, CLOSE_PAUSE_MS = 250, THUMBNAIL_SIDE = 160 };

struct Hover {
  SheenEditor *editor;
  GtkWidget *tip;
  GdkRectangle subject; /* in the widget: the pointer may move here and leave the tip open */
  double x, y;
  guint timer;
};

static void
cancel_timer(Hover *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
}

gboolean
hover_close(Hover *self)
{
  cancel_timer(self);
  return editor_tip_hide(self->tip);
}

/* The contents */

/* Small pictures are enlarged by a whole number, and none is smoothed: most are pixel art. */
static GdkTexture *
thumbnail_of(const Picture *picture)
{
  double scale = (double)THUMBNAIL_SIDE / MAX(picture->width, picture->height);
  scale = scale > 1 ? MIN(floor(scale), 6) : scale;
  int width = MAX(1, (int)(picture->width * scale)),
      height = MAX(1, (int)(picture->height * scale));
  size_t stride = (size_t)width * 4;
  guint8 *pixels = g_malloc_n((size_t)height, stride);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      memcpy(pixels + (size_t)y * stride + (size_t)x * 4,
             picture_at(picture, x * picture->width / width, y * picture->height / height), 4);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * (size_t)height);
  return gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

static void
show_thumbnail(gpointer box, const Decoded *decoded)
{
  const Picture *picture = decoded->picture;

  if (!picture)
    return;

  g_autoptr(GdkTexture) texture = thumbnail_of(picture);
  g_autofree char *size = g_strdup_printf(_("%d × %d pixels"), picture->width, picture->height);
  GtkWidget *unstretched = gtk_fixed_new();
  gtk_fixed_put(GTK_FIXED(unstretched),
                g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "alternative-text",
                             decoded->path, "can-shrink", FALSE, NULL),
                0, 0);
  gtk_box_append(box, unstretched);
  gtk_box_append(box, editor_help_label_new(size));
}

static void
add_thumbnail(SheenEditor *editor, const char *path, GtkBox *box)
{
  if (file_kind_of(path) == FILE_KIND_IMAGE)
    sheen_decode_picture(sheen_session_get_folder(editor->session), path, box, show_thumbnail);
}

static void
add_close_up(SheenEditor *editor, const Mention *mention, GtkBox *box)
{
  GtkWidget *close_up = sheen_close_up_new(SHEEN_WINDOW(gtk_widget_get_root(GTK_WIDGET(editor))),
                                           mention->role == ROLE_MAP ? ASSET_MAP : ASSET_IMAGE,
                                           mention->string->text);
  if (close_up)
    gtk_box_append(box, close_up);
}

static void
add_value(SheenEditor *editor, const Symbol *symbol, GtkBox *box)
{
  GtkWidget *label = editor_code_label_new("");

  gtk_widget_set_visible(label, FALSE);
  gtk_widget_add_css_class(label, "accent");
  gtk_box_append(box, label);
  g_signal_emit_by_name(editor, "describe-value", symbol, label);
}

static void
add_mention(SheenEditor *editor, const Program *program, const Mention *mention, GtkBox *box)
{
  Description description = {0};
  const char *path = mention_file(program, mention);

  describe_mention(program, mention, &description);
  GtkWidget *code = editor_code_label_new(buffer_text(&description.code));
  gtk_widget_add_css_class(code, "subject");
  gtk_box_append(box, code);
  if (mention->symbol && mention->symbol->definition &&
      mention->symbol->definition->kind != NODE_ROUTINE)
    add_value(editor, mention->symbol, box);
  if (description.help.size > 0)
    gtk_box_append(box, editor_help_label_new(buffer_text(&description.help)));
  if (path && mention->role != ROLE_MAP)
    add_thumbnail(editor, path, box);
  else if (mention->kind == MENTION_ASSET &&
           (mention->role == ROLE_IMAGE || mention->role == ROLE_MAP))
    add_close_up(editor, mention, box);
  description_free(&description);
}

/* Gives the span that `box` speaks of. */
static Span
fill(SheenEditor *editor, uint32_t offset, GtkBox *box)
{
  const Program *program;
  const Source *source = editor_get_source(editor, &program);
  Span subject = {0, offset, offset};
  Mention mention;

  if (!source)
    return subject;
  EACH_ITEM (const Diagnostic, problem, &program->diagnostics.list)
    if (span_touches(problem->span, source->file, offset) &&
        source_position(source, problem->span.start).line == source_position(source, offset).line) {
      editor_add_problem(editor, problem, box);
      subject = problem->span;
    }
  if (mention_at(program, source->file, offset, &mention)) {
    if (gtk_widget_get_first_child(GTK_WIDGET(box)))
      gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    add_mention(editor, program, &mention, box);
    subject = mention.span;
  }
  return subject;
}

/* The pointer */

/* Waits while the pointer is in the tip, where it may be on its way to a button. */
static gboolean
close_now(gpointer data)
{
  Hover *self = data;

  if (editor_tip_pick(self->tip))
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  hover_close(self);
  return G_SOURCE_REMOVE;
}

static void
close_soon(Hover *self)
{
  cancel_timer(self);
  if (editor_is_shown(self->tip))
    self->timer = g_timeout_add(CLOSE_PAUSE_MS, close_now, self);
}

void
hover_show_at(Hover *self, const GtkTextIter *place)
{
  SheenEditor *editor = self->editor;
  g_autoptr(GtkWidget) box = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  Span subject = fill(editor, sheen_document_get_offset(editor->document, place), GTK_BOX(box));

  hover_close(self);
  if (!gtk_widget_get_first_child(box))
    return;
  if (!self->tip)
    self->tip = editor_tip_new(editor, GTK_POS_BOTTOM, NULL);

  GtkTextIter start = editor_iter_at(editor, subject.start);
  GtkTextIter end = editor_iter_at(editor, subject.end);
  self->subject = editor_widget_box(editor, &start, &end);
  completer_close(editor->completer);
  gtk_popover_set_child(GTK_POPOVER(self->tip), box);
  editor_tip_show(editor, self->tip, &start);
}

static void
open_now(gpointer data)
{
  Hover *self = data;
  GtkTextIter place;

  self->timer = 0;
  if (editor_tip_pick(self->tip))
    close_soon(self);
  else if (!completer_is_open(self->editor->completer) &&
           editor_iter_at_point(self->editor, self->x, self->y, &place) &&
           g_unichar_isgraph(gtk_text_iter_get_char(&place)))
    hover_show_at(self, &place);
  else
    hover_close(self);
}

static void
on_motion(Hover *self, double x, double y, GtkEventController *motion)
{
  gboolean is_open = editor_is_shown(self->tip);

  /* GTK repeats the last motion whenever the text is laid out under a pointer at rest. */
  if (!editor_owns_event(self->editor, motion) || (x == self->x && y == self->y))
    return;
  self->x = x;
  self->y = y;
  cancel_timer(self);
  if (gtk_event_controller_get_current_event_state(motion) & GDK_BUTTON1_MASK ||
      editor_is_shown(self->editor->prompt) ||
      (is_open && gdk_rectangle_contains_point(&self->subject, (int)x, (int)y)))
    return;
  self->timer = g_timeout_add_once(is_open ? CLOSE_PAUSE_MS : OPEN_PAUSE_MS, open_now, self);
}

static gboolean
on_scroll(Hover *self, double across, double down, GtkEventController *wheel)
{
  if (editor_owns_event(self->editor, wheel))
    editor_dismiss_help(self->editor);
  return FALSE;
}

Hover *
hover_new(SheenEditor *editor)
{
  Hover *self = g_new0(Hover, 1);
  GtkEventController *motion = editor_listen(editor, gtk_event_controller_motion_new(), "motion",
                                             G_CALLBACK(on_motion), self);

  self->editor = editor;
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(close_soon), self);
  editor_listen(editor, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                "scroll", G_CALLBACK(on_scroll), self);
  return self;
}

void
hover_free(Hover *self)
{
  g_clear_pointer(&self->tip, gtk_widget_unparent);
  cancel_timer(self);
  g_free(self);
}
