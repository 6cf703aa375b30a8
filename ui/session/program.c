/* Keeps the session's Program in step with the text, and edits the text by that Program's spans. */
#include "lang/shader/shader.h"
#include "ui/session/private.h"

#define MAIN_FILE "main.bas"

/* The program that stands in when there is none: it shows a lone GLSL file, or nothing. */
#define STAND_IN ".preview.bas"

static Program *
load(SheenSession *self, const char *path)
{
  g_free(self->main_path);
  self->main_path = g_strdup(path);
  return program_load(folder_files(self->folder), path, &engine_library);
}

static Program *
load_stand_in(SheenSession *self, const char *glsl_path)
{
  g_autoptr(GString) text = g_string_new(NULL);

  if (glsl_path) {
    g_autofree char *quoted = sheen_quote(glsl_path);
    g_string_printf(text, "LOADSHADER %s, %s\nPAUSE\n", quoted, quoted);
  }
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  folder_overlay(self->folder, STAND_IN, bytes);
  return load(self, STAND_IN);
}

/* Whether it is more than declarations, which are of use only to a file that includes them. */
static gboolean
does_something(const Program *program)
{
  EACH_NODE (statement, program->statements)
    if (statement->kind == NODE_CALL || statement->kind == NODE_DO || statement->kind == NODE_FOR ||
        statement->kind == NODE_WHILE)
      return TRUE;
  return FALSE;
}

/* The project's main.bas, unless the document being edited is a program of its own. */
static Program *
choose_main(SheenSession *self)
{
  Files *files = folder_files(self->folder);
  gboolean has_main = files->exists(files, MAIN_FILE);
  const char *path = self->document ? sheen_document_get_path(self->document) : NULL;
  SheenDocumentKind kind = path ? sheen_document_get_kind(self->document) : SHEEN_DOCUMENT_TEXT;
  g_autofree char *previous = g_strdup(self->main_path);

  if (kind == SHEEN_DOCUMENT_TEXT && has_main)
    return load(self, MAIN_FILE);
  if (kind == SHEEN_DOCUMENT_TEXT)
    return files->exists(files, previous) ? load(self, previous) : load_stand_in(self, NULL);

  Program *project = has_main ? load(self, MAIN_FILE) : NULL;
  if (project && program_find_source(project, path))
    return project;
  Program *own = kind == SHEEN_DOCUMENT_GLSL ? load_stand_in(self, path) : load(self, path);
  if (project && kind == SHEEN_DOCUMENT_BASIC && !does_something(own) && own->shaders.count == 0) {
    program_unref(own);
    own = load(self, MAIN_FILE);
  }
  g_clear_pointer(&project, program_unref);
  return own;
}

static void
retire(SheenSession *self, Program **program)
{
  if (*program)
    g_ptr_array_add(self->retired, g_steal_pointer(program));
}

void
sheen_session_forget_programs(SheenSession *self)
{
  retire(self, &self->program);
  retire(self, &self->good_program);
}

static void
reload(SheenSession *self)
{
  g_autofree char *main_path = g_strdup(self->main_path);
  SheenDocument *document = NULL;

  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++)
    folder_overlay(self->folder, sheen_document_get_path(document),
                   sheen_document_get_bytes(document));
  retire(self, &self->program);
  if ((self->must_choose_main && !self->is_playing) || !self->watcher) {
    self->program = choose_main(self);
    self->must_choose_main = FALSE;
  } else {
    self->program = load(self, main_path);
  }
  self->is_stale = FALSE;
  g_signal_emit_by_name(self, "checking", self->program);

  if (strcmp(main_path, self->main_path) != 0 || !program_has_errors(self->program))
    retire(self, &self->good_program);
  if (!program_has_errors(self->program))
    self->good_program = program_ref(self->program);
}

Program *
sheen_session_get_program(SheenSession *self)
{
  if (self->is_stale || !self->program)
    reload(self);
  return self->program;
}

Program *
sheen_session_get_good_program(SheenSession *self)
{
  sheen_session_get_program(self);
  return self->good_program;
}

const char *
sheen_session_get_main_path(SheenSession *self)
{
  sheen_session_get_program(self);
  return self->main_path;
}

static gboolean
announce(gpointer data)
{
  g_autoptr(SheenSession) self = g_object_ref(data);
  GPtrArray *retired = NULL;

  self->announcer = 0;
  if (self->must_announce_program) {
    self->must_announce_program = FALSE;
    sheen_session_update_runs(self);
    /* Handlers may still compare with the programs that they knew. */
    retired = self->retired;
    self->retired = g_ptr_array_new_with_free_func((GDestroyNotify)program_unref);
    g_signal_emit_by_name(self, "program-changed");
  }
  if (self->must_announce_cursor) {
    self->must_announce_cursor = FALSE;
    g_signal_emit_by_name(self, "cursor-moved");
  }
  g_clear_pointer(&retired, g_ptr_array_unref);
  return G_SOURCE_REMOVE;
}

/* One key may make several changes, so they are gathered; but this must come before the next frame,
 * which GTK starts at a priority only just below that of events. */
void
sheen_session_queue_cursor(SheenSession *self)
{
  self->must_announce_cursor = TRUE;
  if (!self->announcer && self->watcher)
    self->announcer = g_idle_add_full(G_PRIORITY_DEFAULT, announce, self, NULL);
}

void
sheen_session_invalidate(SheenSession *self)
{
  self->is_stale = self->must_announce_program = TRUE;
  sheen_session_queue_cursor(self);
}

/* Places */

gboolean
sheen_session_get_cursor(SheenSession *self, Span *cursor)
{
  const Program *program = sheen_session_get_program(self);
  const Source *source =
      self->document ? program_find_source(program, sheen_document_get_path(self->document)) : NULL;

  if (!source)
    return FALSE;
  uint32_t offset = sheen_document_get_cursor(self->document);
  *cursor = (Span){source->file, offset, offset};
  return TRUE;
}

const Shader *
sheen_session_get_shader(SheenSession *self)
{
  Span cursor;
  if (!sheen_session_get_cursor(self, &cursor))
    return NULL;
  return program_shader_at(self->program, cursor.file, cursor.start);
}

SheenDocument *
sheen_session_locate(SheenSession *self, const Program *program, Span span, GtkTextIter *start,
                     GtkTextIter *end)
{
  const Source *source = span.file < program->sources.count ? program_source(program, span) : NULL;
  SheenDocument *document = source ? sheen_session_open_document(self, source->path, NULL) : NULL;

  /* Offsets would not do: the program may have read the file with its CR LF. */
  if (document && start)
    sheen_document_get_iter_at_position(document, start, source_position(source, span.start));
  if (document && end)
    sheen_document_get_iter_at_position(document, end, source_position(source, span.end));
  return document;
}

/* Edits */

void
sheen_session_begin_edits(SheenSession *self)
{
  self->edit_depth++;
}

void
sheen_session_end_edits(SheenSession *self)
{
  g_return_if_fail(self->edit_depth > 0);
  if (--self->edit_depth > 0)
    return;
  for (guint i = 0; i < self->edited->len; i++)
    gtk_text_buffer_end_user_action(self->edited->pdata[i]);
  g_ptr_array_set_size(self->edited, 0);
  if (self->must_restart)
    sheen_session_invalidate(self);
}

/* Of two insertions at one place, the one that was given first ends up first. */
static int
last_first(gconstpointer a, gconstpointer b)
{
  const TextEdit *first = *(const TextEdit *const *)a, *second = *(const TextEdit *const *)b;
  if (first->span.start != second->span.start)
    return first->span.start < second->span.start ? 1 : -1;
  if (first->span.end != second->span.end)
    return first->span.end < second->span.end ? 1 : -1;
  return first < second ? 1 : -1;
}

void
sheen_session_edit(SheenSession *self, const TextEdit *edits, size_t count)
{
  /* Not sheen_session_get_program(): opening a file since the caller asked has made it stale. */
  const Program *program = self->program;
  g_autoptr(GPtrArray) ordered = g_ptr_array_new();

  for (size_t i = 0; i < count; i++)
    g_ptr_array_add(ordered, (gpointer)&edits[i]);
  g_ptr_array_sort(ordered, last_first);

  sheen_session_begin_edits(self);
  for (guint i = 0; i < ordered->len; i++) {
    const TextEdit *edit = ordered->pdata[i];
    GtkTextIter start, end;
    SheenDocument *document = sheen_session_locate(self, program, edit->span, &start, &end);
    if (!document)
      continue;
    if (!g_ptr_array_find(self->edited, document, NULL)) {
      g_ptr_array_add(self->edited, g_object_ref(document));
      gtk_text_buffer_begin_user_action(GTK_TEXT_BUFFER(document));
    }
    sheen_document_replace(document, &start, &end, edit->text);
  }
  sheen_session_end_edits(self);
}
