/* Checks the programs in cases/. Each starts with "=== name", and states all that is to be said of
 * it in lines that are no part of it, under the place meant:
 *
 *     PRINT scroe
 *           ^ error: a part of the message
 *           ^ fixed: the line after the first fix
 *     DO
 *     ^ frame loop
 */
#include "engine/engine.h"
#include "tests/support/memory-files.h"

typedef struct {
  GString *text;
  GPtrArray *marks; /* "line:column: kind: words" */
} Case;

static void
case_free(void *data)
{
  Case *self = data;
  g_string_free(self->text, TRUE);
  g_ptr_array_unref(self->marks);
  g_free(self);
}

static Program *
load(const char *text)
{
  g_autoptr(MemoryFiles) memory = memory_files_new(text);
  memory_files_put(memory, "hero.png", "", 0);
  memory_files_put(memory, "lib/helpers.bas", "INCLUDE \"main.bas\"\nSUB helper()\nEND SUB\n", -1);
  return program_load(&memory->files, "main.bas", &engine_library);
}

static void
add_finding(GPtrArray *findings, const Program *program, Span span, const char *kind,
            const char *words)
{
  Position at = source_position(program_source(program, span), span.start);
  g_ptr_array_add(findings, g_strdup_printf("%u:%u: %s%s", at.line, at.column, kind, words));
}

static char *
fixed_line(const Program *program, TextEdit edit)
{
  const Source *source = program_source(program, edit.span);
  Span line = source_line(source, source_position(source, edit.span.start).line);
  return g_strdup_printf("%.*s%s%.*s", (int)(edit.span.start - line.start),
                         source->text + line.start, edit.text, (int)(line.end - edit.span.end),
                         source->text + edit.span.end);
}

static GPtrArray *
findings_of(const Program *program)
{
  GPtrArray *findings = g_ptr_array_new_with_free_func(g_free);
  EACH_ITEM (Diagnostic, diagnostic, &program->diagnostics.list) {
    add_finding(
        findings, program, diagnostic->span,
        diagnostic->severity == SEVERITY_ERROR ? "error: " : "warning: ", diagnostic->message);
    if (diagnostic->fix_count > 0) {
      g_autofree char *line = fixed_line(program, diagnostic->fixes[0].edit);
      add_finding(findings, program, diagnostic->span, "fixed: ", line);
    }
  }
  EACH_ITEM (const Node *, loop, &program->frame_loops)
    add_finding(findings, program, (*loop)->span, "frame loop", "");
  return findings;
}

/* The place and the kind must be the same, and the mark's words a part of the finding's. */
static gboolean
matches(const void *finding, const void *mark)
{
  const char *words = strstr(strchr(mark, ' '), ": ");
  if (!words)
    return g_str_equal(finding, mark);
  return strncmp(finding, mark, (size_t)(words - (const char *)mark)) == 0 &&
         strstr(finding, words + 2);
}

static void
check(const Case *self, const char *text)
{
  Program *program = load(text);
  g_autoptr(GPtrArray) findings = findings_of(program);
  for (guint i = 0, found; i < self->marks->len; i++) {
    if (g_ptr_array_find_with_equal_func(findings, self->marks->pdata[i], matches, &found)) {
      g_ptr_array_remove_index(findings, found);
    } else {
      g_test_message("missing     %s", (char *)self->marks->pdata[i]);
      g_test_fail();
    }
  }
  for (guint i = 0; i < findings->len; i++) {
    if (!strstr(findings->pdata[i], ": fixed: ")) {
      g_test_message("unexpected  %s", (char *)findings->pdata[i]);
      g_test_fail();
    }
  }
  program_unref(program);
}

static void
test_case(const void *data)
{
  const Case *self = data;
  check(self, self->text->str);

  /* As Notepad saves it. */
  g_autoptr(GString) windows = g_string_new("\xEF\xBB\xBF");
  g_string_append(windows, self->text->str);
  g_strchomp(windows->str);
  g_string_truncate(windows, strlen(windows->str));
  g_string_replace(windows, "\n", "\r\n", 0);
  if (!g_test_failed())
    check(self, windows->str);
}

static void
add_cases(const char *subject)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "syntax", "cases", subject, NULL);
  g_autofree char *contents = NULL;
  g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  g_auto(GStrv) sections = g_regex_split_simple("^=== ", contents, G_REGEX_MULTILINE, 0);

  for (char **section = sections + 1; *section; section++) {
    g_auto(GStrv) lines = g_strsplit(*section, "\n", -1);
    Case *self = g_new(Case, 1);
    *self = (Case){g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    unsigned line_number = 0;
    for (char **line = lines + 1; *line; line++) {
      size_t indent = strspn(*line, " ");
      if ((*line)[indent] == '^') {
        g_ptr_array_add(self->marks,
                        g_strdup_printf("%u:%zu:%s", line_number, indent + 1, *line + indent + 1));
      } else {
        g_string_append_printf(self->text, "%s\n", *line);
        line_number++;
      }
    }
    g_autofree char *name = g_strdup_printf("/%s/%s", subject, g_strdelimit(lines[0], " ", '-'));
    g_test_add_data_func_full(name, self, test_case, case_free);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "syntax", "cases", NULL);
  g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(directory));)
    add_cases(name);
  return g_test_run();
}
