#include "project/imports.h"

#include "base/hash.h"
#include "base/i18n.h"
#include "project/runner/decoder.h"

enum { LIMIT_IMPORTED_FILE_BYTES = 256 << 20 };

typedef struct {
  ImportKind kind;
  char *path;
  bool is_fine;
  Imported imported;
  Problem problem;
  uint64_t sources_hash;
} Import;

struct Imports {
  Folder *folder;
  GHashTable *finished; /* path → Import */
  FolderImported *done; /* NULL unless they are made in the background */
  gpointer data;
  GCancellable *running; /* NULL unless one is */
};

static void
import_free(gpointer data)
{
  Import *import = data;

  g_free(import->path);
  imported_free(&import->imported);
  g_free(import);
}

static uint64_t
hash_file(Files *files, const char *path, uint64_t hash)
{
  Buffer contents = {0};

  hash = hash_byte(hash, files_read(files, path, LIMIT_IMPORTED_FILE_BYTES, &contents, NULL));
  hash = hash_bytes(hash, contents.data, contents.size);
  buffer_free(&contents);
  return hash;
}

/* The file itself counts even if it is not listed, as after a crash. */
static uint64_t
hash_sources(Files *files, const Import *import)
{
  uint64_t hash = hash_file(files, import->path, HASH_START);

  EACH_SOURCE (source, &import->imported)
    if (!g_str_equal(source, import->path))
      hash = hash_file(files, source, hash);
  return hash;
}

static void
carry_out(Import *import, Folder *snapshot)
{
  Files *files = folder_files(snapshot);

  import->is_fine =
      decoder_import(files, import->kind, import->path, &import->imported, &import->problem);
  import->sources_hash = hash_sources(files, import);
}

typedef struct {
  Import *import;
  Folder *snapshot;
} Job;

static void
job_free(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->import, import_free);
  folder_free(job->snapshot);
  g_free(job);
}

static void
work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  carry_out(job->import, job->snapshot);
  g_task_return_boolean(task, TRUE);
}

static void
on_done(GObject *source, GAsyncResult *result, gpointer data)
{
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  Imports *imports = data;
  Job *job = g_task_get_task_data(G_TASK(result));
  g_clear_object(&imports->running);
  g_hash_table_replace(imports->finished, job->import->path, job->import);
  job->import = NULL;
  imports->done(imports->data);
}

/* One runs at a time. Whoever hears that it is done asks again for all that they need. */
static void
start(Imports *imports, ImportKind kind, const char *path)
{
  if (imports->running)
    return;
  Job *job = g_new(Job, 1);
  *job = (Job){g_new(Import, 1), folder_snapshot(imports->folder)};
  *job->import = (Import){kind, g_strdup(path)};

  if (!imports->done) {
    carry_out(job->import, job->snapshot);
    g_hash_table_replace(imports->finished, job->import->path, job->import);
    job->import = NULL;
    job_free(job);
    return;
  }
  imports->running = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, imports->running, on_done, imports);
  g_task_set_task_data(task, job, job_free);
  g_task_run_in_thread(task, work);
}

bool
imports_get(Imports *imports, ImportKind kind, const char *path, Imported *imported,
            Problem *problem)
{
  const Import *known = g_hash_table_lookup(imports->finished, path);

  if (!known || known->kind != kind ||
      known->sources_hash != hash_sources(folder_files(imports->folder), known))
    start(imports, kind, path);
  known = g_hash_table_lookup(imports->finished, path);
  if (!known || known->kind != kind)
    return problem_set(problem, _("“%s” is being read"), path);
  buffer_add(&imported->stored, buffer_text(&known->imported.stored), known->imported.stored.size);
  buffer_add(&imported->sources, buffer_text(&known->imported.sources),
             known->imported.sources.size);
  return known->is_fine || problem_set(problem, "%s", known->problem.message);
}

void
imports_use_background(Imports *imports, FolderImported *done, gpointer data)
{
  imports->done = done;
  imports->data = data;
}

bool
imports_are_under_way(const Imports *imports)
{
  return imports->running != NULL;
}

Imports *
imports_new(Folder *folder)
{
  Imports *imports = g_new(Imports, 1);

  *imports = (Imports){folder, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, import_free)};
  return imports;
}

void
imports_free(Imports *imports)
{
  g_cancellable_cancel(imports->running);
  g_clear_object(&imports->running);
  g_hash_table_unref(imports->finished);
  g_free(imports);
}
