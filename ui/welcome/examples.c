#include "ui/welcome/examples.h"
#include "project/runner/decoder.h"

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
  g_autofree char *path = g_build_filename(folder, is_folder ? "main.bas" : name, NULL);
  g_autoptr(GBytes) text =
      g_str_has_suffix(path, ".bas") ? g_resources_lookup_data(path, 0, NULL) : NULL;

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
  return (ResourceFiles){{resource_exists, resource_list, resource_read, decoder_import},
                         example->folder};
}

Program *
example_load(const Example *example)
{
  ResourceFiles files = files_of(example);
  return program_load(&files.files, example->main_path, &engine_library);
}

/* Pictures */

static Picture *
play(const Example *example, Graphics *graphics)
{
  ResourceFiles files = files_of(example);
  EngineOptions options = {.files = &files.files, .graphics = graphics};
  Program *program = example_load(example);
  Engine *engine = program_has_errors(program) ? NULL : engine_new(program, &options);
  Picture *picture = NULL;
  Problem problem;

  while (engine && engine_frames(engine) < PICTURE_FRAME &&
         engine_run_frame(engine) == ENGINE_BETWEEN_FRAMES)
    continue;
  if (engine)
    picture = engine_screenshot(engine, 1, &problem);
  g_clear_pointer(&engine, engine_free);
  program_unref(program);
  return picture;
}

GdkTexture *
example_make_picture(const Example *example, SheenWindow *window)
{
  g_autofree char *cache =
      g_build_filename(g_get_user_cache_dir(), "sheen", SHEEN_VERSION, "gallery", NULL);
  g_autofree char *path = g_strconcat(cache, "/", example->checksum, ".png", NULL);
  GdkTexture *texture = gdk_texture_new_from_filename(path, NULL);

  if (texture || !sheen_picture_make_current(sheen_window_get_picture(window)))
    return texture;
  Picture *picture = play(example, sheen_session_get_graphics(sheen_window_get_session(window)));
  if (!picture)
    return NULL;
  texture = sheen_texture_of(picture);
  picture_unref(picture);
  g_mkdir_with_parents(cache, 0700);
  gdk_texture_save_to_png(texture, path);
  return texture;
}
