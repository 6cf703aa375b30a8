/* The manual is true: the reference is current, and every example runs and prints what it says. */
#include "engine/engine.h"
#include "lang/assist/reference.h"
#include "project/folder.h"
#include "tests/assist/sample.h"
#include "tests/render/easel.h"

enum { FRAMES_TO_RUN = 200 };

static char *
read_page(const char *name)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "docs", name, NULL);
  g_autoptr(GError) error = NULL;
  char *text = NULL;

  g_file_get_contents(path, &text, NULL, &error);
  g_assert_no_error(error);
  return text;
}

static void
test_reference_is_current(void)
{
  g_autofree char *stored = read_page("reference.md");
  Buffer page = {0};

  reference_write(&engine_library, &page);
  if (g_strcmp0(stored, buffer_text(&page)) != 0)
    g_test_fail_printf("run: meson compile -C build reference");
  buffer_free(&page);
}

/* What its `' expect:` comments say. */
static char *
expected_output(const char *text)
{
  static const char mark[] = "' expect:";
  GString *output = g_string_new(NULL);

  for (const char *at = text; (at = strstr(at, mark));) {
    at += strlen(mark);
    at += *at == ' ';
    g_string_append_printf(output, "%.*s\n", (int)strcspn(at, "\n"), at);
  }
  return g_string_free(output, FALSE);
}

static void
keep_output(void *context, const char *text, size_t size)
{
  g_string_append_len(context, text, (gssize)size);
}

static void
run_checked(Program *program, Files *files, const char *text)
{
  g_autoptr(GString) output = g_string_new(NULL);
  g_autofree char *expected = expected_output(text);
  Graphics *graphics = graphics_new();
  Engine *engine = engine_new(program, &(EngineOptions){files, graphics, "", .blind = true,
                                                        .print = keep_output, .context = output});

  for (int i = 0; i < FRAMES_TO_RUN && engine_run_frame(engine) == ENGINE_BETWEEN_FRAMES; i++)
    continue;
  if (engine_error(engine))
    sample_fail(text, engine_error(engine)->report);
  else if (*expected && strcmp(output->str, expected) != 0)
    sample_fail(text, output->str);
  engine_free(engine);
  graphics_free(graphics);
}

static void
run_example(const char *text)
{
  g_autofree char *directory = g_test_build_filename(G_TEST_DIST, "..", "docs", "assets", NULL);
  g_autoptr(Folder) folder = folder_new(directory);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(GFile) font_file = g_file_new_for_path(TRUETYPE_FONT);
  g_autoptr(GBytes) font =
      strstr(text, "font.ttf") ? g_file_load_bytes(font_file, NULL, NULL, NULL) : NULL;
  Buffer report = {0};

  folder_overlay(folder, "font.ttf", font);
  folder_overlay(folder, "main.bas", bytes);
  Program *program = program_load(folder_files(folder), "main.bas", &engine_library);
  program_print_diagnostics(program, "", true, &report);
  if (report.size > 0)
    sample_fail(text, buffer_text(&report));
  else
    run_checked(program, folder_files(folder), text);
  buffer_free(&report);
  program_unref(program);
}

static void
test_builtins(void)
{
  const Topic *topic;

  for (size_t t = 0; (topic = library_topic(&engine_library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++) {
      g_assert_nonnull(row->help);
      g_autofree char *upper = g_ascii_strup(row->example, -1);
      if (!strstr(upper, row->name))
        sample_fail(row->example, "no use of the built-in that it is an example of");
      run_example(row->example);
    }
}

static void
test_page(gconstpointer name)
{
  g_autofree char *text = read_page(name);
  g_autoptr(GRegex) fence =
      g_regex_new("^ *```basic\\n(.*?)^ *```", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  g_assert_true(g_str_has_prefix(text, "# "));
  for (g_regex_match(fence, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *example = g_match_info_fetch(match, 1);
    run_example(example);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/documents/reference-is-current", test_reference_is_current);
  g_test_add_func("/documents/builtins", test_builtins);

  g_autofree char *docs = g_test_build_filename(G_TEST_DIST, "..", "docs", NULL);
  g_autoptr(GDir) pages = g_dir_open(docs, 0, NULL);
  g_assert_nonnull(pages);
  for (const char *name; (name = g_dir_read_name(pages));)
    if (g_str_has_suffix(name, ".md") && !g_str_equal(name, "reference.md")) {
      g_autofree char *path = g_strconcat("/documents/", name, NULL);
      g_test_add_data_func_full(path, g_strdup(name), test_page, g_free);
    }
  return g_test_run();
}
