/* One window's model: the project, its open documents, the Program that they make, and its runs. */
#pragma once

#include "lang/program.h"
#include "project/folder.h"
#include "ui/document.h"
#include "ui/run.h"

G_BEGIN_DECLS

/* Properties: "document", the one being edited; "playing", whether the game runs.
 *
 * Signals:
 *   "document-added", "document-removed"  (SheenDocument *)
 *   "program-changed"  there is a new Program, good or broken. Emitted between a keystroke and the
 *                      frame that shows it, so a handler must be quick, and idle while it is hidden
 *   "cursor-moved"     after "program-changed" when both are due; also when "document" changes
 *   "files-changed"    something in the project's folder changed on disk, or it is another folder
 */
#define SHEEN_TYPE_SESSION (sheen_session_get_type())
G_DECLARE_FINAL_TYPE(SheenSession, sheen_session, SHEEN, SESSION, GObject)

/* The project's files, with unsaved text laid over them. An untitled program has an empty folder.
 * Do not keep it: saving under another name changes it. */
Folder *sheen_session_get_folder(SheenSession *self);

/* The file that the program starts from, usually "main.bas". */
const char *sheen_session_get_main_path(SheenSession *self);

/* What to call the project, such as "starfall". */
const char *sheen_session_get_title(SheenSession *self);

/* Of SheenDocument, in the order of opening. */
GListModel *sheen_session_get_documents(SheenSession *self);

/* The one being edited, or NULL. */
SheenDocument *sheen_session_get_document(SheenSession *self);
void sheen_session_set_document(SheenSession *self, SheenDocument *document);

/* By its path in the project. NULL if it is not open. */
SheenDocument *sheen_session_find_document(SheenSession *self, const char *path);

/* Finds it, or opens it in a tab behind the present one. The session owns it. */
SheenDocument *sheen_session_open_document(SheenSession *self, const char *path, GError **error);

/* The Program of the text as it is at this moment, errors and all; never NULL. Take a reference to
 * keep it past the next edit. */
Program *sheen_session_get_program(SheenSession *self);

/* The last one without errors, or NULL. Its spans fit the text only while it is also the newest. */
Program *sheen_session_get_good_program(SheenSession *self);

/* Where the cursor is in the newest Program, as an empty span. FALSE in a file that is no part of
 * it. */
gboolean sheen_session_get_cursor(SheenSession *self, Span *cursor);

/* The shader under the cursor in the newest Program, or NULL. */
const Shader *sheen_session_get_shader(SheenSession *self);

/* Finds a span of `program` by line and column, opening its file if need be. NULL if that fails. */
SheenDocument *sheen_session_locate(SheenSession *self, const Program *program, Span span,
                                    GtkTextIter *start, GtkTextIter *end);

/* Applies edits, in any order, as one undo step in each file. Their spans are the newest Program's,
 * and do not overlap. That Program may be freed once you return to the main loop. */
void sheen_session_edit(SheenSession *self, const TextEdit *edits, size_t count);

/* All edits between these two, such as those of one drag, are one undo step. They may be nested. */
void sheen_session_begin_edits(SheenSession *self);
void sheen_session_end_edits(SheenSession *self);

SheenRun *sheen_session_get_preview(SheenSession *self);
SheenRun *sheen_session_get_game(SheenSession *self);

/* The game while it is playing, and otherwise the preview. */
SheenRun *sheen_session_get_shown_run(SheenSession *self);
gboolean sheen_session_get_playing(SheenSession *self);

/* Starts the game afresh. FALSE if the program has errors. */
gboolean sheen_session_play(SheenSession *self);
void sheen_session_stop(SheenSession *self);

G_END_DECLS
