#include "ui/document.h"

#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "lang/assist/literals.h"
#include "lang/program.h"
#include "project/drafts/replace.h"
#include "project/runner/decoder.h"
#include "ui/rewrite.h"
#include "ui/studio/pixel-text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct _SheenDocument {
  GtkSourceBuffer parent;
  GFile *file;
  char *path;
  char *base;
  char *bases_of_save; /* while there is one: see sheen_document_get_base() */
  gboolean has_mark, has_crlf, changed_outside, is_missing;
  GBytes *png_chunks;
  const char *loss;

  /* Made when first needed after each change. */
  GBytes *bytes, *stored_pixels;
  GArray *line_starts;
  GBytes *next_bytes; /* while an edit is being made */
};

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

/* The file */

static void
set_changed_outside(SheenDocument *self, gboolean changed)
{
  if (self->changed_outside == changed)
    return;
  self->changed_outside = changed;
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_CHANGED_OUTSIDE]);
}

static void
set_missing(SheenDocument *self, gboolean missing)
{
  if (self->is_missing == missing)
    return;
  self->is_missing = missing;
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MISSING]);
}

static char *
checksum(const GString *contents)
{
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, contents->str, (gssize)contents->len);
}

static void
set_base(SheenDocument *self, const GString *contents)
{
  g_free(self->base);
  self->base = checksum(contents);
  set_missing(self, FALSE);
  set_changed_outside(self, FALSE);
}

static GString *
read_file(GFile *file, const char *path, GError **error)
{
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::size,standard::type", 0, NULL, error);
  g_autofree char *contents = NULL;
  gsize size = 0;

  if (!info)
    return NULL;
  if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("“%s” is not a file"), path);
    return NULL;
  }
  int most = file_kind_of(g_file_peek_path(file)) == FILE_KIND_IMAGE ? LIMIT_PICTURE_FILE_BYTES
                                                                     : LIMIT_SOURCE_BYTES;
  if (g_file_info_get_size(info) > most) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                _("“%s” is larger than %d MiB, the most that a program may have"), path,
                most >> 20);
    return NULL;
  }
  if (!g_file_load_contents(file, NULL, &contents, &size, NULL, error))
    return NULL;
  return g_string_new_len(contents, (gssize)size);
}

/* Whether it has line ends, and all of them are CR LF. A mixture is kept in the buffer as it is. */
static gboolean
ends_lines_with_crlf(const char *text)
{
  const char *feed = strchr(text, '\n');
  for (const char *at = feed; at; at = strchr(at + 1, '\n'))
    if (at == text || at[-1] != '\r')
      return FALSE;
  return feed != NULL;
}

static char *
replace_line_ends(const char *text, const char *from, const char *to)
{
  g_auto(GStrv) lines = g_strsplit(text, from, 0);
  return g_strjoinv(to, lines);
}

static char *
decode_text(SheenDocument *self, const GString *contents, GError **error)
{
  if (!g_utf8_validate_len(contents->str, contents->len, NULL)) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” is not UTF-8 text. Save it as UTF-8 in the program that made it"),
                self->path);
    return NULL;
  }
  self->has_mark = g_str_has_prefix(contents->str, BYTE_ORDER_MARK);
  self->has_crlf = ends_lines_with_crlf(contents->str);
  const char *body = contents->str + (self->has_mark ? strlen(BYTE_ORDER_MARK) : 0);
  return self->has_crlf ? replace_line_ends(body, "\r\n", "\n") : g_strdup(body);
}

static char *
decode_pixels(SheenDocument *self, const GString *contents, GError **error)
{
  Problem problem;
  Picture *picture = decoder_exact_picture(contents->str, contents->len, self->path, &problem);
  g_auto(Grid) colors = picture ? colors_of_picture(picture) : (Grid){0};

  picture_unref(picture);
  if (MAX(colors.width, colors.height) > LIMIT_EDITED_SIDE)
    problem_set(&problem,
                _("“%s” is too large to edit here, where the limit is %d pixels on a side"),
                self->path, LIMIT_EDITED_SIDE);
  if (!colors.cells || MAX(colors.width, colors.height) > LIMIT_EDITED_SIDE) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, problem.message);
    return NULL;
  }
  g_bytes_unref(self->png_chunks);
  self->png_chunks = png_keep_chunks(contents->str, contents->len);
  self->loss = png_describe_loss(contents->str, contents->len);
  return pixel_text_write(&colors);
}

gboolean
sheen_document_load(SheenDocument *self, GError **error)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
  g_autoptr(GString) contents = read_file(self->file, self->path, error);
  gboolean is_pixels = sheen_document_get_kind(self) == SHEEN_DOCUMENT_PIXELS;
  g_autofree char *text =
      contents ? (is_pixels ? decode_pixels : decode_text)(self, contents, error) : NULL;

  if (!text)
    return FALSE;
  gboolean is_first = !self->base;
  if (is_first)
    gtk_text_buffer_begin_irreversible_action(buffer);
  sheen_document_replace_all(self, text);
  if (is_first)
    gtk_text_buffer_end_irreversible_action(buffer);
  set_base(self, contents);
  gtk_text_buffer_set_modified(buffer, FALSE);
  return TRUE;
}

/* The text as its file has it. */
static GString *
encode(SheenDocument *self)
{
  if (sheen_document_get_kind(self) == SHEEN_DOCUMENT_PIXELS) {
    g_auto(Grid) colors = pixel_text_read(sheen_document_get_text(self));
    return png_write(&colors, self->png_chunks);
  }
  GString *contents = g_string_new(self->has_mark ? BYTE_ORDER_MARK : "");
  g_autofree char *plain =
      self->has_crlf ? replace_line_ends(sheen_document_get_text(self), "\r\n", "\n") : NULL;
  g_autofree char *crlf = plain ? replace_line_ends(plain, "\n", "\r\n") : NULL;

  return g_string_append(contents, crlf ? crlf : sheen_document_get_text(self));
}

static gboolean
has_checksum(const GString *contents, const char *expected)
{
  g_autofree char *sum = checksum(contents);
  return g_strcmp0(sum, expected) == 0;
}

struct SheenSave {
  GFile *file;
  gboolean is_copy;
  char *base;
  GBytes *text;
  GString *contents;
  GError *error;
};

SheenSave *
sheen_document_begin_save(SheenDocument *self, GFile *copy)
{
  SheenSave *save = g_new0(SheenSave, 1);

  save->file = g_object_ref(copy ? copy : self->file);
  save->is_copy = !g_file_equal(save->file, self->file);
  save->base = copy ? NULL : g_strdup(sheen_document_get_base(self));
  save->text = g_bytes_ref(sheen_document_get_bytes(self));
  save->contents = encode(self);
  if (!save->is_copy) {
    g_autofree char *sum = checksum(save->contents);
    self->bases_of_save = g_strjoin(" ", sheen_document_get_base(self), sum, NULL);
  }
  return save;
}

gboolean
sheen_save_write(SheenSave *save, gboolean makes_folders)
{
  g_autoptr(GString) old = save->base ? read_file(save->file, "", NULL) : NULL;
  g_autoptr(GFile) folder = g_file_get_parent(save->file);

  if (old && !has_checksum(old, save->base) && !g_string_equal(old, save->contents)) {
    g_set_error_literal(&save->error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                        _("Another program has changed this file"));
    return FALSE;
  }
  if (makes_folders)
    g_file_make_directory_with_parents(folder, NULL, NULL);
  return file_replace(g_file_peek_path(save->file), save->contents->str, save->contents->len,
                      &save->error);
}

gboolean
sheen_document_finish_save(SheenDocument *self, SheenSave *save, GError **error)
{
  g_clear_pointer(&self->bases_of_save, g_free);
  if (save->error) {
    sheen_document_check_file(self);
    g_propagate_error(error, g_steal_pointer(&save->error));
    return FALSE;
  }
  if (!save->is_copy) {
    set_base(self, save->contents);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self), !sheen_save_is_current(save, self));
  }
  return TRUE;
}

GFile *
sheen_save_get_file(const SheenSave *save)
{
  return save->file;
}

gboolean
sheen_save_is_current(const SheenSave *save, SheenDocument *document)
{
  return g_bytes_equal(save->text, sheen_document_get_bytes(document));
}

void
sheen_save_free(SheenSave *save)
{
  g_object_unref(save->file);
  g_free(save->base);
  g_bytes_unref(save->text);
  g_string_free(save->contents, TRUE);
  g_clear_error(&save->error);
  g_free(save);
}

/* The modified flag cannot tell, since it is also set while the file is missing. */
static gboolean
has_edits_against(SheenDocument *self, const GString *file)
{
  if (!gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(self)))
    return FALSE;
  g_autoptr(GString) own = encode(self);
  return !has_checksum(own, self->base) && !g_string_equal(own, file);
}

void
sheen_document_check_file(SheenDocument *self)
{
  if (self->bases_of_save)
    return;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) contents = read_file(self->file, self->path, &error);

  set_missing(self, self->base && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND));
  if (!contents) { /* The text here is now the only copy. */
    set_changed_outside(self, FALSE);
    gtk_text_buffer_set_modified(buffer, *sheen_document_get_text(self) != '\0');
    return;
  }
  gboolean has_edits = has_edits_against(self, contents);
  if (has_checksum(contents, self->base)) {
    set_changed_outside(self, FALSE);
    if (!has_edits && gtk_text_buffer_get_modified(buffer))
      gtk_text_buffer_set_modified(buffer, FALSE);
  } else if (has_edits || !sheen_document_load(self, NULL)) {
    set_changed_outside(self, TRUE);
  }
}

gboolean
sheen_document_get_missing(SheenDocument *self)
{
  return self->is_missing;
}

gboolean
sheen_document_get_changed_outside(SheenDocument *self)
{
  return self->changed_outside;
}

void
sheen_document_keep_edits(SheenDocument *self)
{
  g_autoptr(GString) contents = read_file(self->file, self->path, NULL);
  if (contents)
    set_base(self, contents);
  set_changed_outside(self, FALSE);
  gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self), TRUE);
}

const char *
sheen_document_get_base(SheenDocument *self)
{
  return self->bases_of_save ? self->bases_of_save : self->base ? self->base : "";
}

void
sheen_document_restore(SheenDocument *self, const char *text, const char *base)
{
  if (self->base && strcmp(text, sheen_document_get_text(self)) == 0)
    return;
  if (sheen_document_get_kind(self) == SHEEN_DOCUMENT_PIXELS && !self->png_chunks)
    self->png_chunks = g_bytes_new(NULL, 0);
  sheen_document_replace_all(self, text);
  gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self), TRUE);
  if (self->base ? strstr(base, self->base) != NULL : !*base)
    return;
  g_free(self->base);
  self->base = g_strndup(base, strcspn(base, " "));
  sheen_document_check_file(self);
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
  g_bytes_unref(self->png_chunks);
  g_bytes_unref(self->stored_pixels);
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
  self->line_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  /* Connected first, so that every other handler sees the new text. */
  g_signal_connect(self, "changed", G_CALLBACK(forget_text), NULL);
}
