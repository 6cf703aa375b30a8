/* A document's file: loading, saving, and noticing that another program has changed it. */
#include <glib/gi18n.h>

#include "engine/data/stored.h"
#include "engine/map/model.h"
#include "lang/assist/file-kinds.h"
#include "lang/program.h"
#include "project/replace.h"
#include "project/runner/decoder.h"
#include "ui/document-private.h"
#include "ui/studio/png-file.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void
set_changed_outside(SheenDocument *self, gboolean changed)
{
  if (self->changed_outside == changed)
    return;
  self->changed_outside = changed;
  g_object_notify(G_OBJECT(self), "changed-outside");
}

static void
set_missing(SheenDocument *self, gboolean missing)
{
  if (self->is_missing == missing)
    return;
  self->is_missing = missing;
  g_object_notify(G_OBJECT(self), "missing");
}

static char *
checksum(const GString *contents)
{
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, contents->str, (gssize)contents->len);
}

static void
set_base(SheenDocument *self, const GString *contents, GBytes *text)
{
  g_bytes_unref(self->saved_text);
  self->saved_text = text ? g_bytes_ref(text) : NULL;
  g_free(self->base);
  self->base = checksum(contents);
  set_missing(self, FALSE);
  set_changed_outside(self, FALSE);
}

gboolean
sheen_document_has_saved_text(SheenDocument *self)
{
  return self->saved_text && g_bytes_equal(self->saved_text, sheen_document_get_bytes(self));
}

int
sheen_document_limit_for(const char *path)
{
  switch (file_kind_of(path)) {
  case FILE_KIND_IMAGE: return LIMIT_PICTURE_FILE_BYTES;
  case FILE_KIND_MAP:
  case FILE_KIND_TILESET: return LIMIT_MAP_FILE_BYTES;
  case FILE_KIND_DATA: return LIMIT_DATA_FILE_BYTES;
  default: return LIMIT_SOURCE_BYTES;
  }
}

static GString *
read_file(GFile *file, const char *path, int most, GError **error)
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
  if (g_file_info_get_size(info) > most) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                _("“%s” is larger than %d MiB, too large to open here"), path, most >> 20);
    return NULL;
  }
  if (!g_file_load_contents(file, NULL, &contents, &size, NULL, error))
    return NULL;
  return g_string_new_len(contents, (gssize)size);
}

/* A file that has grown too large to open is still somebody's work, and must not pass for absent.
 * Past every limit, the message stands in for its contents. */
static GString *
read_to_compare(GFile *file, GError **error)
{
  g_autoptr(GError) failure = NULL;
  GString *contents = read_file(file, "", LIMIT_PICTURE_FILE_BYTES, &failure);

  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    return g_string_new(failure->message);
  if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  return contents;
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

char *
sheen_text_as_edited(const char *contents)
{
  if (g_str_has_prefix(contents, BYTE_ORDER_MARK))
    contents += strlen(BYTE_ORDER_MARK);
  return ends_lines_with_crlf(contents) ? replace_line_ends(contents, "\r\n", "\n")
                                        : g_strdup(contents);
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
  return sheen_text_as_edited(contents->str);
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

/* The first text cannot be undone: nothing came before it, which is no image either. */
static void
take_text(SheenDocument *self, const char *text)
{
  gboolean is_first = !self->base;

  if (is_first)
    gtk_text_buffer_begin_irreversible_action(GTK_TEXT_BUFFER(self));
  sheen_document_replace_all(self, text);
  if (is_first)
    gtk_text_buffer_end_irreversible_action(GTK_TEXT_BUFFER(self));
}

gboolean
sheen_document_load(SheenDocument *self, GError **error)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
  g_autoptr(GString) contents =
      read_file(self->file, self->path, sheen_document_limit_for(self->path), error);
  gboolean is_pixels = sheen_document_get_kind(self) == SHEEN_DOCUMENT_PIXELS;
  g_autofree char *text =
      contents ? (is_pixels ? decode_pixels : decode_text)(self, contents, error) : NULL;

  if (!text)
    return FALSE;
  take_text(self, text);
  set_base(self, contents, sheen_document_get_bytes(self));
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
  g_autoptr(GString) old = save->base ? read_to_compare(save->file, NULL) : NULL;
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
  if (save->is_copy)
    return TRUE;
  if (!g_file_equal(save->file, self->file)) { /* renamed, perhaps before it was written */
    sheen_document_check_file(self);
    return TRUE;
  }
  set_base(self, save->contents, save->text);
  gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self), !sheen_save_is_current(save, self));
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
  if (!gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(self)) || sheen_document_has_saved_text(self))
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
  g_autoptr(GString) contents = read_to_compare(self->file, &error);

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
  g_autoptr(GString) contents = read_to_compare(self->file, NULL);
  if (contents)
    set_base(self, contents, NULL);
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
  take_text(self, text);
  gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self), TRUE);
  if (self->base ? strstr(base, self->base) != NULL : !*base)
    return;
  g_free(self->base);
  self->base = g_strndup(base, strcspn(base, " "));
  sheen_document_check_file(self);
}
