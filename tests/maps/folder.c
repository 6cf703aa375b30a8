#include "folder.h"

void
put_map_files(MemoryFiles *files)
{
  static const char *const paths[] = {"everything.tmx",  "everything.tmj", "everything.png",
                                      "level.tmx",       "tiles.png",      "sets/spaced.tsx",
                                      "sets/spaced.png", "sets/large.png", "sets/log.png",
                                      "sets/coin.tx",    "shapes.tmx",     "version-1.map"};
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "maps", "files", paths[i], NULL), &bytes, &size, NULL));
    memory_files_put(files, paths[i], bytes, (gssize)size);
  }
}

Rig *
rig_with_maps(const char *text)
{
  Rig *rig = rig_new_with(text, NULL, (EngineOptions){.live = true});
  put_map_files(rig->files);
  return rig;
}

void
edit_file(MemoryFiles *files, const char *path, const char *old, const char *new_text)
{
  size_t size;
  const char *bytes = g_bytes_get_data(g_hash_table_lookup(files->contents, path), &size);
  g_autoptr(GString) text = g_string_new_len(bytes, (gssize)size);
  g_assert_cmpuint(g_string_replace(text, old, new_text, 1), ==, 1);
  memory_files_put(files, path, text->str, -1);
}

static void
run_case(const void *data)
{
  const Case *given = data;
  g_autoptr(Rig) rig = rig_with_maps(given->text);
  engine_run_frame(rig->engine);
  const EngineError *error = engine_error(rig->engine);
  g_test_message("%s", error ? error->report : "");
  if (g_str_has_prefix(given->wanted, "error: ")) {
    g_assert_true(error && strstr(error->message, given->wanted + strlen("error: ")));
  } else {
    g_assert_null(error);
    assert_printed(rig, given->wanted);
  }
}

void
add_map_cases(const char *folder, const Case *cases, size_t count)
{
  for (size_t i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat(folder, "/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], run_case);
  }
}
