/* One text file being edited. The buffer holds it without its byte-order mark and with plain line
 * feeds; saving puts both back as they were. A PNG is held as text too: see studio/pixel-text.h. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "lang/source.h"

G_BEGIN_DECLS

/* Code comes first; from SHEEN_DOCUMENT_TEXT on, it is what a game loads. */
typedef enum {
  SHEEN_DOCUMENT_BASIC,
  SHEEN_DOCUMENT_GLSL,
  SHEEN_DOCUMENT_TEXT,
  SHEEN_DOCUMENT_PIXELS
} SheenDocumentKind;

/* Properties: "path"; "changed-outside": the file changed while there were edits here;
 * "missing": it was there once, and is not now. */
#define SHEEN_TYPE_DOCUMENT (sheen_document_get_type())
G_DECLARE_FINAL_TYPE(SheenDocument, sheen_document, SHEEN, DOCUMENT, GtkSourceBuffer)

/* Empty until it is loaded. */
SheenDocument *sheen_document_new(GFile *file, const char *path);

/* From the project's folder, as Source.path is. */
const char *sheen_document_get_path(SheenDocument *self);

GFile *sheen_document_get_file(SheenDocument *self);
void sheen_document_set_file(SheenDocument *self, GFile *file, const char *path);

SheenDocumentKind sheen_document_get_kind(SheenDocument *self);

/* The text as programs see it, with a zero byte after it. Valid until the next change. */
GBytes *sheen_document_get_bytes(SheenDocument *self);
const char *sheen_document_get_text(SheenDocument *self);

/* GTK lays out a line as a whole, and takes seconds for that of a minified file. */
enum { LIMIT_SHOWN_LINE_BYTES = 32 << 10 };
gboolean sheen_document_has_overlong_line(SheenDocument *self);

/* What a program that loads its file should read: the text, or an image. Valid as long. */
GBytes *sheen_document_get_contents(SheenDocument *self);

/* Of pixels: a sentence on what saving would lose of the file, or NULL. */
const char *sheen_document_get_loss(SheenDocument *self);

/* Between iters and byte offsets into that text, which is what the spans of the session's newest
 * Program hold. An offset past the end gives the end. */
void sheen_document_get_iter(SheenDocument *self, GtkTextIter *iter, uint32_t offset);
uint32_t sheen_document_get_offset(SheenDocument *self, const GtkTextIter *iter);
uint32_t sheen_document_get_cursor(SheenDocument *self);

/* A place past the end of its line gives that end. */
void sheen_document_get_iter_at_position(SheenDocument *self, GtkTextIter *iter, Position position);

/* Makes the text between two iters read `text`, touching only the parts of lines that differ. */
void sheen_document_replace(SheenDocument *self, const GtkTextIter *start, const GtkTextIter *end,
                            const char *text);

/* Likewise for the whole text, as one undo step. */
void sheen_document_replace_all(SheenDocument *self, const char *text);

/* The most bytes that a document's file may have: as many as a game can load of its kind. */
int sheen_document_limit_for(const char *path);

/* Reads the file. The first load cannot be undone; later ones can. */
gboolean sheen_document_load(SheenDocument *self, GError **error);

/* The text of one moment, on its way to a file. */
typedef struct SheenSave SheenSave;

/* With a NULL `copy` it goes to the document's own file, unless that has changed outside. A copy
 * stays no concern of the document's. One save at a time. */
SheenSave *sheen_document_begin_save(SheenDocument *self, GFile *copy);

/* Waits for the disk, and may be called from any thread. */
gboolean sheen_save_write(SheenSave *save, gboolean makes_folders);
gboolean sheen_document_finish_save(SheenDocument *self, SheenSave *save, GError **error);

GFile *sheen_save_get_file(const SheenSave *save);

/* Whether the document still has the text that it had then. */
gboolean sheen_save_is_current(const SheenSave *save, SheenDocument *document);
void sheen_save_free(SheenSave *save);

/* Whether its text is as it was last read or written. The file may have changed or gone since. */
gboolean sheen_document_has_saved_text(SheenDocument *self);

/* Reloads the file if it has changed, or sets "changed-outside" if there are edits. */
void sheen_document_check_file(SheenDocument *self);
gboolean sheen_document_get_changed_outside(SheenDocument *self);
gboolean sheen_document_get_missing(SheenDocument *self);

/* Takes the file as it now is for the one that these edits are meant to replace. */
void sheen_document_keep_edits(SheenDocument *self);

/* A checksum of the file as it was last read or written, or ""; during a save, those of before and
 * after. Drafts carry it, so that a change made while Sheen was closed is noticed too. */
const char *sheen_document_get_base(SheenDocument *self);
void sheen_document_restore(SheenDocument *self, const char *text, const char *base);

/* A file's text as a document holds it. */
char *sheen_text_as_edited(const char *contents);

/* `text` as a string in BASIC, with its quotes. */
char *sheen_quote(const char *text);

G_END_DECLS
