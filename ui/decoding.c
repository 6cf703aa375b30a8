#include "ui/decoding.h"

#include "engine/sound/clip.h"

typedef struct {
  Folder *snapshot;
  char *path;
  gboolean is_sound;
  GWeakRef asker;
  DecodedHandler *handler;
  Decoded decoded;
  Problem problem;
} Job;

static void
work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  Decoded *decoded = &job->decoded;
  Buffer file = {0};
  bool is_fine = files_read(folder_files(job->snapshot), job->path,
                            job->is_sound ? LIMIT_SOUND_FILE_BYTES : LIMIT_PICTURE_FILE_BYTES,
                            &file, &job->problem);

  if (is_fine && job->is_sound)
    is_fine = decoder_measure_sound(&file, job->path, &decoded->sound, decoded->peaks,
                                    SOUND_COLUMNS, &job->problem);
  else if (is_fine)
    is_fine = (decoded->picture = decoder_picture(file.data, file.size, job->path, &job->problem));
  buffer_free(&file);
  g_task_return_boolean(task, is_fine);
}

static void
on_done(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Job *job = data;
  g_autoptr(GObject) asker = g_weak_ref_get(&job->asker);
  g_autofree char *problem = g_utf8_make_valid(job->problem.message, -1);

  job->decoded.path = job->path;
  job->decoded.problem = g_task_propagate_boolean(G_TASK(result), NULL) ? NULL : problem;
  if (asker)
    job->handler(asker, &job->decoded);
  g_weak_ref_clear(&job->asker);
  picture_unref(job->decoded.picture);
  folder_free(job->snapshot);
  g_free(job->path);
}

static void
decode(Job described, gpointer asker)
{
  Job *job = g_memdup2(&described, sizeof described);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, job);

  g_weak_ref_init(&job->asker, asker);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, work);
}

void
sheen_decode_picture(Folder *folder, const char *path, gpointer asker, DecodedHandler *handler)
{
  decode((Job){folder_snapshot(folder), g_strdup(path), FALSE, .handler = handler}, asker);
}

void
sheen_decode_sound(Folder *folder, const char *path, gpointer asker, DecodedHandler *handler)
{
  decode((Job){folder_snapshot(folder), g_strdup(path), TRUE, .handler = handler}, asker);
}
