/* Keeps the session's Program in step with the text, and finds that Program's places in it. */
#include "engine/library.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/outline.h"
#include "ui/session/private.h"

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

/* The project's main.bas, unless the document being edited is a program of its own. */
static Program *
choose_main(SheenSession *self)
{
  Files *files = folder_files(self->folder);
  gboolean has_main = files->exists(files, MAIN_FILE);
  const char *path = self->document ? sheen_document_get_path(self->document) : NULL;
  SheenDocumentKind kind = path ? sheen_document_get_kind(self->document) : SHEEN_DOCUMENT_TEXT;
  g_autofree char *previous = g_strdup(self->main_path);

  if (kind >= SHEEN_DOCUMENT_TEXT && has_main)
    return load(self, MAIN_FILE);
  if (kind >= SHEEN_DOCUMENT_TEXT)
    return files->exists(files, previous) ? load(self, previous) : load_stand_in(self, NULL);

  Program *program = outline_load_program_of(files, path, &engine_library);
  if (!program)
    return load_stand_in(self, path);
  g_free(self->main_path);
  self->main_path = g_strdup(program->sources.items[0]->path);
  return program;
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

/* An untouched PNG is read from its file, which spares making its pixels from the text. */
static void
lay_over_file(SheenSession *self, SheenDocument *document)
{
  gboolean is_as_saved = sheen_document_get_kind(document) == SHEEN_DOCUMENT_PIXELS &&
                         !gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document));
  folder_overlay(self->folder, sheen_document_get_path(document),
                 is_as_saved ? NULL : sheen_document_get_contents(document));
}

static void
reload(SheenSession *self)
{
  g_autofree char *main_path = g_strdup(self->main_path);
  SheenDocument *document = NULL;

  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++)
    if (document != self->sketched)
      lay_over_file(self, document);
  retire(self, &self->program);
  if ((self->must_choose_main && !self->is_playing) || !self->monitor) {
    self->program = choose_main(self);
    self->must_choose_main = FALSE;
  } else {
    self->program = load(self, main_path);
  }
  self->is_stale = FALSE;

  if (strcmp(main_path, self->main_path) != 0 || !program_has_errors(self->program))
    retire(self, &self->good_program);
  if (!program_has_errors(self->program))
    self->good_program = program_ref(self->program);
}

Program *
sheen_session_get_program(SheenSession *self)
{
  if ((self->is_stale && !self->is_changing) || !self->program)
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

/* After the folder has their new contents. */
static void
reload_edited_assets(SheenSession *self)
{
  GHashTableIter each;

  g_hash_table_iter_init(&each, self->edited_assets);
  for (gpointer path; g_hash_table_iter_next(&each, &path, NULL); g_hash_table_iter_remove(&each)) {
    sheen_session_forget_file(self, path);
    sheen_session_reload_asset(self, path);
    g_signal_emit_by_name(self, "asset-edited", path);
  }
}

void
sheen_session_sketch(SheenSession *self, SheenDocument *document, GBytes *contents)
{
  const char *path = sheen_document_get_path(document);

  self->sketched = contents ? document : NULL;
  if (!contents) {
    g_hash_table_add(self->edited_assets, g_strdup(path));
    sheen_session_invalidate(self);
    return;
  }
  folder_overlay(self->folder, path, contents);
  sheen_session_forget_file(self, path);
  sheen_session_reload_asset(self, path);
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
    reload_edited_assets(self);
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
  if (!self->announcer && self->monitor && !self->is_changing)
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
