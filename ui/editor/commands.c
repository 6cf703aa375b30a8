/* The commands that go through the code or rewrite it. */
#include <glib/gi18n.h>

#include "lang/assist/comments.h"
#include "lang/assist/format.h"
#include "lang/assist/rename.h"
#include "ui/editor/editor-private.h"
#include "ui/editor/question.h"
#include "ui/progress-dialog.h"
#include "ui/rewrite.h"

static gboolean
find_mention(SheenEditor *self, const GtkTextIter *place, const Program **program, Mention *mention)
{
  const Source *source = editor_get_basic_source(self, program);
  return source && mention_at(*program, source->file,
                              sheen_document_get_offset(self->document, place), mention);
}

/* Where the window's cursor was before each jump to a definition, as "(^ayuu)", the latest last. */
static GPtrArray *
get_trail(SheenEditor *self)
{
  GObject *window = G_OBJECT(editor_get_window(self));
  if (!g_object_get_data(window, "trail"))
    g_object_set_data_full(window, "trail",
                           g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref),
                           (GDestroyNotify)g_ptr_array_unref);
  return g_object_get_data(window, "trail");
}

void
editor_go_back(SheenEditor *self)
{
  GPtrArray *trail = get_trail(self);
  g_autofree char *path = NULL;
  Position position;

  if (trail->len == 0)
    return;
  g_variant_get(trail->pdata[trail->len - 1], "(^ayuu)", &path, &position.line, &position.column);
  g_ptr_array_remove_index(trail, trail->len - 1);
  sheen_window_show_file(editor_get_window(self), path, position);
}

gboolean
editor_go_to_definition(SheenEditor *self, const GtkTextIter *place)
{
  Files *files = folder_files(sheen_session_get_folder(self->session));
  const Program *program;
  Mention mention;
  Span definition;
  Path path;

  if (!find_mention(self, place, &program, &mention))
    return FALSE;
  const Source *source = program_source(program, mention.span);
  Position from = source_position(source, sheen_document_get_offset(self->document, place));
  g_autoptr(GVariant) origin =
      g_variant_ref_sink(g_variant_new("(^ayuu)", source->path, from.line, from.column));
  if (mention_find_definition(program, &mention, &definition))
    sheen_window_show_span(editor_get_window(self), program, definition, SHEEN_SHOW_FOCUS);
  else if (mention.role == ROLE_FILE && files_find(files, mention.string->text, &path, NULL))
    sheen_window_show_file(editor_get_window(self), path.text, (Position){0});
  else
    return FALSE;
  g_ptr_array_add(get_trail(self), g_steal_pointer(&origin));
  return TRUE;
}

static void
ask(SheenEditor *self, const char *title, const char *suggestion, GCallback answer, Span place)
{
  GtkWidget *question = sheen_question_new(title, suggestion);
  GtkTextIter start = editor_iter_at(self, place.start), end = editor_iter_at(self, place.end);

  g_signal_connect_swapped(question, "answered", answer, self);
  editor_prompt(self, question, &start, &end);
}

static void
on_new_name(SheenEditor *self, const char *name, SheenQuestion *question)
{
  GtkTextIter cursor = editor_get_cursor(self);
  const Program *program;
  Mention mention;
  Edits edits = {0};
  Problem problem;

  if (!find_mention(self, &cursor, &program, &mention)) {
    editor_tip_hide(self->prompt);
  } else if (rename_mentions(program, &mention, name, &edits, &problem)) {
    SheenChange *change =
        sheen_change_new_from_edits(self->session, edits.list.items, edits.list.count);
    Rename rename = rename_describe(program, &mention, name);
    sheen_change_set_rename(change, &rename);
    editor_tip_hide(self->prompt);
    sheen_window_make_change(editor_get_window(self), change, _("Renaming…"), NULL);
  } else {
    sheen_question_show_error(question, problem.message);
  }
  edits_free(&edits);
}

void
editor_rename(SheenEditor *self)
{
  GtkTextIter cursor = editor_get_cursor(self);
  const Program *program;
  Mention mention;
  Problem problem;

  if (!find_mention(self, &cursor, &program, &mention)) {
    sheen_window_toast(editor_get_window(self), _("Put the cursor on a name first"));
  } else if (!rename_is_possible(program, &mention, &problem)) {
    sheen_window_toast(editor_get_window(self), "%s", problem.message);
  } else {
    Span span = mention.span;
    g_autofree char *name =
        g_strndup(program_source(program, span)->text + span.start, span.end - span.start);
    ask(self, _("New Name"), name, G_CALLBACK(on_new_name), span);
  }
}

static void
on_line_number(SheenEditor *self, const char *text, SheenQuestion *question)
{
  guint64 line;

  if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &line, NULL)) {
    sheen_question_show_error(question, _("Lines are numbered from 1."));
    return;
  }
  editor_tip_hide(self->prompt);
  sheen_window_show_file(editor_get_window(self), sheen_document_get_path(self->document),
                         (Position){(uint32_t)line, 1});
}

void
editor_go_to_line(SheenEditor *self)
{
  uint32_t cursor = sheen_document_get_cursor(self->document);
  ask(self, _("Go to Line"), "", G_CALLBACK(on_line_number), (Span){0, cursor, cursor});
}

/* A selection that stops at the start of a line leaves that line out. */
static char *
get_selected_lines(SheenEditor *self, GtkTextIter *start)
{
  GtkTextIter end;

  if (gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(self->document), start, &end) &&
      gtk_text_iter_starts_line(&end))
    gtk_text_iter_backward_cursor_position(&end);
  gtk_text_iter_set_line_offset(start, 0);
  if (!gtk_text_iter_ends_line(&end))
    gtk_text_iter_forward_to_line_end(&end);
  return gtk_text_iter_get_slice(start, &end);
}

/* The copy goes above, which leaves the cursor in the lower of the two. */
void
editor_duplicate_lines(SheenEditor *self)
{
  GtkTextIter start;
  g_autofree char *lines = get_selected_lines(self, &start);
  g_autofree char *copy = g_strconcat(lines, "\n", NULL);

  sheen_document_replace(self->document, &start, &start, copy);
  gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(self),
                                     gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(self->document)));
}

void
editor_toggle_comment(SheenEditor *self)
{
  gboolean is_glsl = sheen_document_get_kind(self->document) == SHEEN_DOCUMENT_GLSL;
  GtkTextIter start;
  g_autofree char *lines = get_selected_lines(self, &start);
  Edits edits = {0};

  comments_toggle(lines, is_glsl ? "//" : "'", &edits);
  g_autoptr(GBytes) old = g_bytes_new(lines, strlen(lines) + 1);
  g_autoptr(Rewrite) rewrite = rewrite_new(&start, old, edits.list.items, edits.list.count);
  rewrite_advance(rewrite, G_MAXINT64);
  self->typed = 0;
  edits_free(&edits);
}

static gboolean
plan_format(gpointer data, const char *path, const char *text, Edits *edits, GError **error)
{
  Edits *ready = data;

  *edits = *ready;
  *ready = (Edits){0};
  return TRUE;
}

static void
free_edits(gpointer edits)
{
  edits_free(edits);
  g_free(edits);
}

/* Takes over the edits. The file may be no part of the session's program. */
static void
make_format(SheenEditor *self, Edits *edits)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

  g_ptr_array_add(paths, g_strdup(sheen_document_get_path(self->document)));
  SheenChange *change = sheen_change_new(self->session, paths, plan_format,
                                         g_memdup2(edits, sizeof *edits), free_edits);
  *edits = (Edits){0};
  sheen_window_make_change(editor_get_window(self), change, _("Formatting…"), NULL);
  self->typed = 0;
}

void
editor_format(SheenEditor *self)
{
  const Program *program;
  const Source *source = editor_get_basic_source(self, &program);
  const char *path = sheen_document_get_path(self->document);
  Program *own = NULL;
  Edits edits = {0};
  Span fault;

  if (!source && sheen_document_get_kind(self->document) == SHEEN_DOCUMENT_BASIC) {
    program = own =
        program_load(folder_files(sheen_session_get_folder(self->session)), path, program->library);
    source = program_find_source(own, path);
  }
  if (!source)
    sheen_window_toast(editor_get_window(self), _("Only BASIC can be formatted"));
  else if (format_source(program, source, &edits, &fault))
    make_format(self, &edits);
  else
    sheen_window_toast(editor_get_window(self), _("Mend line %u first, and format again"),
                       source_position(source, fault.start).line);
  edits_free(&edits);
  g_clear_pointer(&own, program_unref);
}
