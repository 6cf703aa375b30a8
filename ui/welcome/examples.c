#include "ui/welcome/examples.h"

#include "engine/library.h"
#include "lang/assist/file-kinds.h"

#define EXAMPLES "/org/sheenbasic/Sheen/examples"

enum { PICTURE_FRAME = 70 }; /* by then a title has come in, and an effect is under way */

/* The list */

static void
example_free(gpointer data)
{
  Example *example = data;

  g_free(example->folder);
  g_free(example->main_path);
  g_free(example->uri);
  g_free(example->title);
  g_free(example->blurb);
  g_free(example->checksum);
  g_free(example);
}

static char *
uncomment(const char *line)
{
  return g_strdup(line && line[0] == '\''
                      ? g_dpgettext2(GETTEXT_PACKAGE, "example", line + strspn(line, "' "))
                      : "");
}

/* An example is a folder with a main.bas, or one file. It opens with two lines of comment. */
static Example *
example_new(const char *parent, const char *name)
{
  gboolean is_folder = g_str_has_suffix(name, "/");
  g_autofree char *folder = g_build_filename(parent, is_folder ? name : NULL, NULL);
  g_autofree char *path = g_build_filename(folder, is_folder ? MAIN_FILE : name, NULL);
  g_autoptr(GBytes) text =
      file_kind_of(path) == FILE_KIND_BASIC ? g_resources_lookup_data(path, 0, NULL) : NULL;

  if (!text)
    return NULL;
  g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(text, NULL), "\n", 3);
  Example *example = g_new0(Example, 1);
  example->uri = g_strconcat("resource://", is_folder ? folder : path, NULL);
  example->folder = g_steal_pointer(&folder);
  example->main_path = g_path_get_basename(path);
  example->title = uncomment(lines[0]);
  example->blurb = uncomment(lines[0] ? lines[1] : NULL);
  example->checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, text);
  return example;
}

static int
by_title(gconstpointer a, gconstpointer b)
{
  return g_utf8_collate((*(Example *const *)a)->title, (*(Example *const *)b)->title);
}

GPtrArray *
examples_list(const char *kind)
{
  g_autofree char *parent = g_build_filename(EXAMPLES, kind, NULL);
  g_auto(GStrv) names = g_resources_enumerate_children(parent, 0, NULL);
  GPtrArray *examples = g_ptr_array_new_with_free_func(example_free);

  for (char **name = names; *name; name++) {
    Example *example = example_new(parent, *name);
    if (example)
      g_ptr_array_add(examples, example);
  }
  g_ptr_array_sort(examples, by_title);
  return examples;
}

/* An example's folder, as Files */

typedef struct {
  Files files;
  const char *folder;
} ResourceFiles;

static char *
locate(Files *files, const char *path)
{
  return g_build_filename(((ResourceFiles *)files)->folder, path, NULL);
}

static bool
resource_exists(Files *files, const char *path)
{
  g_autofree char *resource = locate(files, path);
  g_auto(GStrv) names = g_resources_enumerate_children(resource, 0, NULL);
  return names || g_resources_get_info(resource, 0, NULL, NULL, NULL);
}

/* Only a name in the wrong letter case is looked for in a list, and the examples have none. */
static void
resource_list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
}

static bool
resource_read(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  g_autofree char *resource = locate(files, path);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, &error);

  if (!bytes)
    return problem_set(problem, "%s", error->message);
  buffer_add(contents, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return true;
}

static ResourceFiles
files_of(const Example *example)
{
  return (ResourceFiles){{resource_exists, resource_list, resource_read}, example->folder};
}

Program *
example_load(const Example *example)
{
  ResourceFiles files = files_of(example);
  return program_load(&files.files, example->main_path, &engine_library);
}

/* Pictures */

typedef struct {
  ResourceFiles files;
  char *folder, *cached;
  SheenRun *run;
  gpointer asker;
  ExamplePictureHandler *done;
} PictureJob;

static void
picture_job_free(gpointer data)
{
  PictureJob *job = data;

  g_signal_handlers_disconnect_by_data(job->run, job);
  sheen_run_stop(job->run);
  g_object_unref(job->run);
  g_free(job->folder);
  g_free(job->cached);
  g_free(job);
}

static void
finish_job(PictureJob *job)
{
  const RunPicture *picture = sheen_run_get_picture(job->run);
  g_autoptr(GdkTexture) texture = picture ? run_picture_make_texture(picture) : NULL;
  g_autofree char *cache = g_path_get_dirname(job->cached);
  ExamplePictureHandler *done = job->done;
  gpointer asker = job->asker;

  if (texture && g_mkdir_with_parents(cache, 0700) == 0)
    gdk_texture_save_to_png(texture, job->cached);
  g_object_set_data(asker, "sheen-picture-job", NULL);
  done(asker, texture);
}

static void
on_frame(PictureJob *job)
{
  if (sheen_run_is_settled(job->run))
    finish_job(job);
}

void
example_make_picture(const Example *example, gpointer asker, ExamplePictureHandler *done)
{
  g_autofree char *name = g_strconcat(example->checksum, ".png", NULL);
  g_autofree char *cached =
      g_build_filename(g_get_user_cache_dir(), "sheen", SHEEN_VERSION, "gallery", name, NULL);
  g_autoptr(GdkTexture) texture = gdk_texture_new_from_filename(cached, NULL);

  if (texture) {
    done(asker, texture);
    return;
  }
  PictureJob *job = g_new(PictureJob, 1);
  Program *program = example_load(example);
  *job = (PictureJob){files_of(example),
                      g_strdup(example->folder),
                      g_steal_pointer(&cached),
                      sheen_run_new(SHEEN_RUN_PREVIEW),
                      asker,
                      done};
  job->files.folder = job->folder;
  g_object_set_data_full(asker, "sheen-picture-job", job, picture_job_free);
  g_autoptr(SheenRun) run = g_object_ref(job->run);
  sheen_run_set_source(run, &job->files.files, NULL, NULL);
  g_signal_connect_swapped(run, "frame", G_CALLBACK(on_frame), job);
  g_signal_connect_swapped(run, "stopped", G_CALLBACK(finish_job), job);
  sheen_run_start(run, program, PICTURE_FRAME);
  program_unref(program);
}
