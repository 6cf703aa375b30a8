/* One window's model: the project, its open documents, the Program that they make, and its runs. */
#pragma once

#include "engine/library.h"
#include "lang/assist/values.h"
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
 *   "opened"           it is another project, or the project has moved
 *   "renamed"          (const Rename *): before any Program is made of the text with the new name;
 *                      also on Undo, with the names the other way round
 *   "undo-refused"     (const char *reason): a step across files was not undone
 *   "redo-refused"     likewise
 *   "save-wanted"      (GPtrArray *documents): they name a file that has been renamed on the disk
 *   "file-changed"     (const char *path): on disk; it has not been loaded again yet
 *   "asset-edited"     (const char *path): the document of an image, a map or a data file
 *   "files-changed"    something in the project's folder changed on disk, or it is another folder
 */
#define SHEEN_TYPE_SESSION (sheen_session_get_type())
G_DECLARE_FINAL_TYPE(SheenSession, sheen_session, SHEEN, SESSION, GObject)

/* The project's files, with unsaved text laid over them. An untitled project has a folder
 * of Sheen's own. Do not keep it: saving the project, or opening another, changes it. */
Folder *sheen_session_get_folder(SheenSession *self);

/* That folder's absolute path, which lasts as long. */
const char *sheen_session_get_directory(SheenSession *self);

/* The file that the program starts from, usually "main.bas". */
const char *sheen_session_get_main_path(SheenSession *self);

/* What to call the project, such as "starfall". */
const char *sheen_session_get_title(SheenSession *self);

/* Of SheenDocument, in the order of opening. */
GListModel *sheen_session_get_documents(SheenSession *self);

/* One of those, or NULL past the last. */
SheenDocument *sheen_session_document_at(SheenSession *self, guint index);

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

/* Applies edits, in any order, as one step to undo and to save. Their spans are the newest
 * Program's, and do not overlap. That Program may be freed once you return to the main loop.
 * Show no file in between: that makes a newer one, whose spans differ if the file has CR LF.
 * For what may take long, see session/change.h. */
void sheen_session_edit(SheenSession *self, const TextEdit *edits, size_t count);

/* Shows the run `contents` in the place of the document's own, until it is called with NULL: for a
 * stroke that is quicker to show than to write as text. */
void sheen_session_sketch(SheenSession *self, SheenDocument *document, GBytes *contents);

/* All edits between these two, such as those of one drag, are one undo step. They may be nested. */
void sheen_session_begin_edits(SheenSession *self);
void sheen_session_end_edits(SheenSession *self);

/* The range of every slider for a parameter. A slider that writes a value keeps its range first.
 * `shader` is NULL at top level. */
SliderRange sheen_session_get_slider_range(SheenSession *self, const Shader *shader,
                                           const Parameter *parameter);
void sheen_session_keep_slider_range(SheenSession *self, const Shader *shader,
                                     const Parameter *parameter, SliderRange range,
                                     const Constant *value);

SheenRun *sheen_session_get_preview(SheenSession *self);
SheenRun *sheen_session_get_game(SheenSession *self);

/* The game while it is playing, and otherwise the preview. */
SheenRun *sheen_session_get_shown_run(SheenSession *self);
gboolean sheen_session_get_playing(SheenSession *self);

/* Of the shown run; may be NULL. */
const RunReport *sheen_session_get_report(SheenSession *self);

/* Why the last run's runner ended by itself, until another starts. Otherwise NULL. */
const char *sheen_session_get_crash(SheenSession *self);

/* Gives both runs a setting. A floating `body` is used up. */
void sheen_session_set_for_runs(SheenSession *self, MessageKind setting, GVariant *body);

/* Makes a parameter have a value, or a list those items, whatever the program sets. With none it is
 * handed back. */
void sheen_session_override(SheenSession *self, const char *shader, const char *name,
                            const Constant *values, size_t count);

/* Stops the game, and has the preview loop a TYPE_MOMENT of it. NULL goes back to the start. */
void sheen_session_pin_moment(SheenSession *self, GVariant *moment);

/* NULL unless one is pinned, and is of the present program. */
GVariant *sheen_session_get_moment(SheenSession *self);

/* Connects a signal of both runs to `void handler(GObject *object, …)`, while that object lives. */
void sheen_follow_runs(SheenSession *self, GCallback handler, gpointer object, const char *signal);

/* Starts the game afresh. FALSE if the program has errors. */
gboolean sheen_session_play(SheenSession *self);
void sheen_session_stop(SheenSession *self);

/* Undo and Redo from outside the editor. They go through the edits of any document since the
 * present one was shown, and past those only through its own. */
void sheen_session_undo(SheenSession *self);
void sheen_session_redo(SheenSession *self);

/* The rest is for the window. */

SheenSession *sheen_session_new(void);

/* Closes every document, and takes up the project in `directory`. `untitled_name` is NULL unless
 * that is a folder of Sheen's own. */
void sheen_session_open(SheenSession *self, const char *directory, const char *untitled_name);

/* The project's files have been copied to `directory`, which is its home from now on. */
void sheen_session_move(SheenSession *self, const char *directory);

/* Stops the runs, and the signals that would follow from any change. */
void sheen_session_close(SheenSession *self);

gboolean sheen_session_is_untitled(SheenSession *self);

/* Whether the text is halfway through a SheenChange. */
gboolean sheen_session_is_changing(SheenSession *self);

/* For whoever makes, renames or deletes a file. In an untitled project that is unsaved work. */
void sheen_session_note_files_changed(SheenSession *self);
gboolean sheen_session_has_added_files(SheenSession *self);
gboolean sheen_session_has_unsaved_work(SheenSession *self);

/* `document`, and the others that have unsaved parts of a change that it shares with them. */
GPtrArray *sheen_session_list_saved_with(SheenSession *self, SheenDocument *document);

/* For drafts: a number that those documents share, or 0. */
guint sheen_session_get_save_group(SheenSession *self, SheenDocument *document);
void sheen_session_restore_save_group(SheenSession *self, SheenDocument *document, guint group);

/* Lets each file of the step that was last refused be undone by itself. */
void sheen_session_split_refused_step(SheenSession *self);

GFile *sheen_session_get_file(SheenSession *self, const char *path);

/* Opens a document with unsaved text, whether or not its file is still there. */
SheenDocument *sheen_session_restore_document(SheenSession *self, const char *path,
                                              const char *text, const char *base);
void sheen_session_close_document(SheenSession *self, SheenDocument *document);

/* Renames a file or a folder, and the open documents with it. */
gboolean sheen_session_rename(SheenSession *self, const char *from, const char *to, GError **error);

/* What `path` is called once `from` has become `to`. NULL if that does not concern it. */
char *sheen_path_after_rename(const char *path, const char *from, const char *to);

/* Looks for changes to the open documents' files. */
void sheen_session_check_files(SheenSession *self);

void sheen_session_restart_preview(SheenSession *self);

G_END_DECLS
