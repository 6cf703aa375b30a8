/* Each limit on a program's text, from both sides. */
#include "lang/program.h"
#include "tests/support/memory-files.h"

/* The text is `before`, n times `open`, `middle`, n times `close`, and `after`. */
typedef struct {
  const char *name;
  unsigned most;
  const char *before, *open, *middle, *close, *after;
} Shape;

static const Shape shapes[] = {
    {"round-brackets", LIMIT_NESTING, "x = ", "(", "1", ")", ""},
    {"lists", LIMIT_NESTING, "x = ", "[", "1", "]", ""},
    {"maps", LIMIT_NESTING, "x = ", "{a: ", "1", "}", ""},
    {"calls", LIMIT_NESTING, "x = ", "ABS(", "1", ")", ""},
    {"blocks", LIMIT_NESTING, "", "IF 1 THEN\n", "PRINT 1\n", "END IF\n", ""},
    {"one-line-ifs", LIMIT_NESTING, "", "IF 1 THEN ", "PRINT 1", "", ""},
    {"sums", LIMIT_EXPRESSION_DEPTH, "x = ", "1 + ", "1", "", ""},
    {"minus-signs", LIMIT_EXPRESSION_DEPTH, "x = ", "- ", "1", "", ""},
    {"fields", LIMIT_EXPRESSION_DEPTH, "x = 1 : y = x", ".a", "", "", ""},
    {"arguments", LIMIT_ARGUMENTS, "PRINT ", "1; ", "", "", ""},
    {"source", LIMIT_SOURCE_BYTES, "", " ", "", "", ""},
};

static Program *
load_shape(const Shape *shape, unsigned count)
{
  g_autoptr(GString) text = g_string_new(shape->before);
  for (unsigned i = 0; i < count; i++)
    g_string_append(text, shape->open);
  g_string_append(text, shape->middle);
  for (unsigned i = 0; *shape->close && i < count; i++)
    g_string_append(text, shape->close);
  g_string_append(text, shape->after);
  g_autoptr(MemoryFiles) memory = memory_files_new(text->str);
  return program_load(&memory->files, "main.bas", &core_library);
}

/* Frees the program. With no `words` it must have no error. */
static void
assert_one_error(Program *program, const char *words)
{
  Buffer report = {0};
  program_print_diagnostics(program, "", false, &report);
  if (program->diagnostics.error_count != (words ? 1 : 0) || (words && !strstr(report.data, words)))
    g_test_fail_printf("wanted \"%s\", got \"%.300s\"", words ? words : "", buffer_text(&report));
  buffer_free(&report);
  program_unref(program);
}

static void
test_shape(const void *data)
{
  const Shape *shape = data;
  bool is_size = shape->most == LIMIT_SOURCE_BYTES;
  g_autofree char *limit = g_strdup_printf(" %u ", is_size ? shape->most >> 20 : shape->most);
  assert_one_error(load_shape(shape, shape->most), NULL);
  assert_one_error(load_shape(shape, shape->most + 1), limit);
  if (!is_size)
    assert_one_error(load_shape(shape, 100000), limit);
}

static Program *
load_chain(unsigned depth)
{
  g_autoptr(MemoryFiles) memory = memory_files_new("INCLUDE \"1.bas\"");
  for (unsigned i = 1; i <= depth; i++) {
    g_autofree char *path = g_strdup_printf("%u.bas", i);
    g_autofree char *text = i < depth ? g_strdup_printf("INCLUDE \"%u.bas\"", i + 1) : g_strdup("");
    memory_files_put(memory, path, text, -1);
  }
  return program_load(&memory->files, "main.bas", &core_library);
}

static void
test_includes(void)
{
  assert_one_error(load_chain(LIMIT_INCLUDE_DEPTH), NULL);
  assert_one_error(load_chain(LIMIT_INCLUDE_DEPTH + 1), "deep, which is the limit");
}

static void
test_errors_are_capped(void)
{
  Program *program = load_shape(&(Shape){"", 0, "", "PRINT )\n", "", "", ""}, 50000);
  g_assert_cmpuint(program->diagnostics.error_count, ==, LIMIT_DIAGNOSTICS);
  program_unref(program);
}

static void
test_other_encodings(void)
{
  static const char latin1[] = "x = 1\nPRINT \"caf\xE9\"", utf16[] = "\xFF\xFEx\0=\0001\0";
  g_autoptr(MemoryFiles) memory = memory_files_new(latin1);
  assert_one_error(program_load(&memory->files, "main.bas", &core_library),
                   "main.bas:2:11: error: this file is not UTF-8");
  memory_files_put(memory, "main.bas", utf16, sizeof utf16 - 1);
  assert_one_error(program_load(&memory->files, "main.bas", &core_library), "not UTF-8");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree char *name = g_strconcat("/limits/", shapes[i].name, NULL);
    g_test_add_data_func(name, &shapes[i], test_shape);
  }
  g_test_add_func("/limits/includes", test_includes);
  g_test_add_func("/limits/errors", test_errors_are_capped);
  g_test_add_func("/limits/other-encodings", test_other_encodings);
  return g_test_run();
}
