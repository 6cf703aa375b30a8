#include "tests/fuzz/targets.h"

const FuzzTarget *const fuzz_targets[] = {
    &fuzz_source, &fuzz_tools,      &fuzz_glsl,    &fuzz_maps,     &fuzz_saves,
    &fuzz_drafts, &fuzz_recordings, &fuzz_bundles, &fuzz_messages, &fuzz_images,
    &fuzz_fonts,  &fuzz_sounds,     &fuzz_data,    &fuzz_editors,  NULL};

GPtrArray *
fuzz_seeds(const FuzzTarget *target, const char *root)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  target->seed(seeds, root);
  return seeds;
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void
fuzz_seed_files(GPtrArray *seeds, const char *root, const char *folder, const char *ending)
{
  g_autofree char *path = g_build_filename(root, folder, NULL);
  g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; directory && (name = g_dir_read_name(directory));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_names);
  for (guint i = 0; i < names->len; i++)
    fuzz_seed_files(seeds, path, names->pdata[i], ending);

  char *bytes;
  gsize size;
  if (!directory && g_str_has_suffix(path, ending) &&
      g_file_get_contents(path, &bytes, &size, NULL))
    g_ptr_array_add(seeds, g_bytes_new_take(bytes, size));
}

void
fuzz_seed_text(GPtrArray *seeds, const char *text)
{
  g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

void
fuzz_seed_buffer(GPtrArray *seeds, Buffer *bytes)
{
  g_ptr_array_add(seeds, g_bytes_new(bytes->data, bytes->size));
  buffer_free(bytes);
}

MemoryFiles *
fuzz_folder(const char *main_text)
{
  static Buffer png;
  if (png.size == 0) {
    Picture *picture = picture_new(32, 32);
    memset(picture->pixels, 0xFF, picture_bytes(picture));
    picture_encode_png(picture, &png);
    picture_unref(picture);
  }
  MemoryFiles *folder = memory_files_new(main_text);
  memory_files_put(folder, "hero.png", png.data, (gssize)png.size);
  memory_files_put(folder, "sheet.png", png.data, (gssize)png.size);
  return folder;
}

static void
drop_text(void *context, const char *text, size_t size)
{
}

void
fuzz_play(MemoryFiles *folder, EngineOptions options, int steps)
{
  Program *program = program_load(&folder->files, "main.bas", &engine_library);
  Buffer report = {0};
  program_print_diagnostics(program, "", true, &report);
  buffer_free(&report);
  if (!program_has_errors(program)) {
    options.files = &folder->files;
    options.graphics = graphics_new();
    options.folder = "";
    options.print = drop_text;
    Engine *engine = engine_new(program, &options);
    while (steps-- > 0 && engine_step(engine) < ENGINE_ENDED)
      continue;
    engine_free(engine);
    graphics_free(options.graphics);
  }
  program_unref(program);
}
