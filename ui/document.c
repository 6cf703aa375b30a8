/* A document's text, and the places in it. */
#include "lang/assist/file-kinds.h"
#include "lang/assist/literals.h"
#include "ui/document-private.h"
#include "ui/rewrite.h"
#include "ui/studio/pixel-text.h"

G_DEFINE_FINAL_TYPE(SheenDocument, sheen_document, GTK_SOURCE_TYPE_BUFFER)

enum { PROP_PATH = 1, PROP_CHANGED_OUTSIDE, PROP_MISSING, N_PROPS };
static GParamSpec *properties[N_PROPS];

SheenDocument *
sheen_document_new(GFile *file, const char *path)
{
  SheenDocument *self = g_object_new(SHEEN_TYPE_DOCUMENT, "implicit-trailing-newline", FALSE, NULL);
  sheen_document_set_file(self, file, path);
  return self;
}

const char *
sheen_document_get_path(SheenDocument *self)
{
  return self->path;
}

GFile *
sheen_document_get_file(SheenDocument *self)
{
  return self->file;
}

void
sheen_document_set_file(SheenDocument *self, GFile *file, const char *path)
{
  char *copy = g_strdup(path);
  g_set_object(&self->file, file);
  g_free(self->path);
  self->path = copy;
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PATH]);
}

SheenDocumentKind
sheen_document_get_kind(SheenDocument *self)
{
  FileKind kind = strchr(self->path, '.') ? file_kind_of(self->path) : FILE_KIND_BASIC;
  if (self->png_chunks || (!self->base && kind == FILE_KIND_IMAGE))
    return SHEEN_DOCUMENT_PIXELS;
  return kind == FILE_KIND_BASIC    ? SHEEN_DOCUMENT_BASIC
         : kind == FILE_KIND_SHADER ? SHEEN_DOCUMENT_GLSL
                                    : SHEEN_DOCUMENT_TEXT;
}

/* Text and places */

GBytes *
sheen_document_get_bytes(SheenDocument *self)
{
  if (!self->bytes) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
    char *text = gtk_text_iter_get_slice(&start, &end);
    self->bytes = g_bytes_new_take(text, strlen(text));
  }
  return self->bytes;
}

const char *
sheen_document_get_text(SheenDocument *self)
{
  const char *text = g_bytes_get_data(sheen_document_get_bytes(self), NULL);
  return text ? text : "";
}

GBytes *
sheen_document_get_contents(SheenDocument *self)
{
  if (sheen_document_get_kind(self) != SHEEN_DOCUMENT_PIXELS)
    return sheen_document_get_bytes(self);
  if (!self->stored_pixels) {
    g_auto(Grid) colors = pixel_text_read(sheen_document_get_text(self));
    self->stored_pixels = colors_store(&colors);
  }
  return self->stored_pixels;
}

const char *
sheen_document_get_loss(SheenDocument *self)
{
  return self->loss;
}

/* The lines as GtkTextBuffer counts them, which a lone CR or U+2029 also ends. */
static GArray *
get_line_starts(SheenDocument *self)
{
  if (self->line_starts->len > 0)
    return self->line_starts;

  const char *text = sheen_document_get_text(self);
  uint32_t start = 0;
  g_array_append_val(self->line_starts, start);
  for (const char *at = text; (at = strpbrk(at, "\n\r\xA9")); at++) {
    gboolean is_separator = at - text >= 2 && memcmp(at - 2, "\xE2\x80\xA9", 3) == 0;
    if (*at == '\n' || (*at == '\r' && at[1] != '\n') || is_separator) {
      start = (uint32_t)(at + 1 - text);
      g_array_append_val(self->line_starts, start);
    }
  }
  return self->line_starts;
}

gboolean
sheen_document_has_overlong_line(SheenDocument *self)
{
  for (const char *line = sheen_document_get_text(self); *line;) {
    size_t size = strcspn(line, "\r\n");
    if (size > LIMIT_SHOWN_LINE_BYTES)
      return TRUE;
    line += size + (line[size] != '\0');
  }
  return FALSE;
}

void
sheen_document_get_iter(SheenDocument *self, GtkTextIter *iter, uint32_t offset)
{
  const GArray *starts = get_line_starts(self);
  const char *text = sheen_document_get_text(self);
  guint low = 0, high = starts->len;

  offset = MIN(offset, (uint32_t)g_bytes_get_size(self->bytes));
  while ((text[offset] & 0xC0) == 0x80)
    offset--;
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (g_array_index(starts, uint32_t, middle) <= offset)
      low = middle;
    else
      high = middle;
  }
  gtk_text_buffer_get_iter_at_line_index(GTK_TEXT_BUFFER(self), iter, (int)low,
                                         (int)(offset - g_array_index(starts, uint32_t, low)));
}

uint32_t
sheen_document_get_offset(SheenDocument *self, const GtkTextIter *iter)
{
  const GArray *starts = get_line_starts(self);
  guint line = MIN((guint)gtk_text_iter_get_line(iter), starts->len - 1);
  return g_array_index(starts, uint32_t, line) + (uint32_t)gtk_text_iter_get_line_index(iter);
}

uint32_t
sheen_document_get_cursor(SheenDocument *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  return sheen_document_get_offset(self, &cursor);
}

void
sheen_document_get_iter_at_position(SheenDocument *self, GtkTextIter *iter, Position position)
{
  const char *text = sheen_document_get_text(self), *at = text;
  for (uint32_t line = 1; line < position.line && *at; line++) {
    at += strcspn(at, "\n");
    at += *at == '\n';
  }
  for (uint32_t column = 1; column < position.column && *at && *at != '\n'; column++)
    at = g_utf8_next_char(at);
  sheen_document_get_iter(self, iter, (uint32_t)(at - text));
}

void
sheen_document_replace(SheenDocument *self, const GtkTextIter *start, const GtkTextIter *end,
                       const char *text)
{
  char *slice = gtk_text_iter_get_slice(start, end);
  uint32_t size = (uint32_t)strlen(slice);
  g_autoptr(GBytes) old = g_bytes_new_take(slice, size);
  g_autoptr(Rewrite) rewrite = rewrite_new(start, old, &(TextEdit){{0, 0, size}, text}, 1);

  rewrite_advance(rewrite, G_MAXINT64);
}

void
sheen_document_replace_all(SheenDocument *self, const char *text)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self), &start, &end);
  sheen_document_replace(self, &start, &end, text);
}

char *
sheen_quote(const char *text)
{
  Buffer quoted = {0};

  string_literal_write(text, &quoted);
  return buffer_take(&quoted);
}

/* The type */

static void
forget_text(SheenDocument *self)
{
  g_clear_pointer(&self->stored_pixels, g_bytes_unref);
  g_clear_pointer(&self->bytes, g_bytes_unref);
  self->bytes = g_steal_pointer(&self->next_bytes);
  g_array_set_size(self->line_starts, 0);
}

/* Making the same edit to the bytes is far quicker than asking a long buffer for them again. In a
 * run of edits, which nothing looks at in between, only the first is worth it. */
static void
splice(SheenDocument *self, const GtkTextIter *start, const GtkTextIter *end, const char *text,
       int size)
{
  g_clear_pointer(&self->next_bytes, g_bytes_unref);
  if (self->line_starts->len == 0)
    return;
  const char *old = sheen_document_get_text(self);
  if (strchr(old, '\r')) /* the buffer may count a CR LF that was put together as two line ends */
    return;
  GString *next = g_string_new_len(old, sheen_document_get_offset(self, start));
  g_string_append_len(next, text, size);
  g_string_append(next, old + sheen_document_get_offset(self, end));
  self->next_bytes = g_string_free_to_bytes(next);
}

static void
sheen_document_insert_text(GtkTextBuffer *buffer, GtkTextIter *at, const char *text, int size)
{
  splice(SHEEN_DOCUMENT(buffer), at, at, text, size);
  GTK_TEXT_BUFFER_CLASS(sheen_document_parent_class)->insert_text(buffer, at, text, size);
}

static void
sheen_document_delete_range(GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  splice(SHEEN_DOCUMENT(buffer), start, end, "", 0);
  GTK_TEXT_BUFFER_CLASS(sheen_document_parent_class)->delete_range(buffer, start, end);
}

/* GTK's history also takes the text of earlier saves for saved, and that of some other steps. */
static void
correct_modified(GtkTextBuffer *buffer)
{
  SheenDocument *self = SHEEN_DOCUMENT(buffer);
  gtk_text_buffer_set_modified(buffer, self->is_missing || !sheen_document_has_saved_text(self));
}

static void
sheen_document_undo(GtkTextBuffer *buffer)
{
  GTK_TEXT_BUFFER_CLASS(sheen_document_parent_class)->undo(buffer);
  correct_modified(buffer);
}

static void
sheen_document_redo(GtkTextBuffer *buffer)
{
  GTK_TEXT_BUFFER_CLASS(sheen_document_parent_class)->redo(buffer);
  correct_modified(buffer);
}

static void
sheen_document_finalize(GObject *object)
{
  SheenDocument *self = SHEEN_DOCUMENT(object);
  forget_text(self);
  g_array_unref(self->line_starts);
  g_clear_object(&self->file);
  g_free(self->path);
  g_free(self->base);
  g_free(self->bases_of_save);
  g_bytes_unref(self->saved_text);
  g_bytes_unref(self->png_chunks);
  G_OBJECT_CLASS(sheen_document_parent_class)->finalize(object);
}

static void
sheen_document_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const SheenDocument *self = SHEEN_DOCUMENT(object);
  if (id == PROP_PATH)
    g_value_set_string(value, self->path);
  else
    g_value_set_boolean(value, id == PROP_MISSING ? self->is_missing : self->changed_outside);
}

static void
sheen_document_class_init(SheenDocumentClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  GTK_TEXT_BUFFER_CLASS(class)->insert_text = sheen_document_insert_text;
  GTK_TEXT_BUFFER_CLASS(class)->delete_range = sheen_document_delete_range;
  GTK_TEXT_BUFFER_CLASS(class)->undo = sheen_document_undo;
  GTK_TEXT_BUFFER_CLASS(class)->redo = sheen_document_redo;
  object_class->finalize = sheen_document_finalize;
  object_class->get_property = sheen_document_get_property;
  properties[PROP_PATH] = g_param_spec_string("path", NULL, NULL, NULL, flags);
  properties[PROP_CHANGED_OUTSIDE] =
      g_param_spec_boolean("changed-outside", NULL, NULL, FALSE, flags);
  properties[PROP_MISSING] = g_param_spec_boolean("missing", NULL, NULL, FALSE, flags);
  g_object_class_install_properties(object_class, N_PROPS, properties);
}

static void
sheen_document_init(SheenDocument *self)
{
  self->saved_text = g_bytes_new(NULL, 0);
  self->line_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  /* Connected first, so that every other handler sees the new text. */
  g_signal_connect(self, "changed", G_CALLBACK(forget_text), NULL);
}
