/* sheen fmt: lays out the text of programs, in place. */
#include <stdio.h>

#include "base/i18n.h"
#include "cli/cli.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/format.h"
#include "project/replace.h"

/* The project's main.bas tells best what the names in an included file mean. */
static Program *
load_around(Files *files, const char *name)
{
  Program *program = program_load(files, MAIN_FILE, &engine_library);
  if (files->exists(files, MAIN_FILE) && program_find_source(program, name))
    return program;
  program_unref(program);
  return program_load(files, name, &engine_library);
}

static void
report_faults(const Program *program, const char *folder)
{
  Buffer report = {0};
  program_print_diagnostics(program, folder, false, &report);
  fputs(buffer_text(&report), stderr);
  buffer_free(&report);
}

static bool
rewrite(const Source *source, const Edits *edits, const char *path)
{
  g_autoptr(GError) error = NULL;
  Buffer text = {0};

  edits_apply(edits, source, &text);
  if (!file_replace(path, buffer_text(&text), text.size, &error))
    cli_fail("%s", error->message);
  buffer_free(&text);
  return !error;
}

static bool
format_file(const Program *program, const Source *source, const char *folder, bool only_checks)
{
  g_autofree char *path = g_strconcat(folder, source->path, NULL);
  Edits edits = {0};
  Span fault;
  bool is_fine = true;

  if (!format_source(program, source, &edits, &fault)) {
    is_fine = false;
    report_faults(program, folder);
    cli_fail(_("%s was left as it is: mend line %u first"), path,
             source_position(source, fault.start).line);
  } else if (edits.list.count > 0 && only_checks) {
    is_fine = false;
    puts(path);
  } else if (edits.list.count > 0) {
    is_fine = rewrite(source, &edits, path);
  }
  edits_free(&edits);
  return is_fine;
}

static bool
is_basic(const char *path)
{
  const char *extension = strrchr(path, '.');
  return extension && g_ascii_strcasecmp(extension, ".bas") == 0;
}

/* A folder stands for its main.bas and all that that includes. */
static bool
format_argument(const char *argument, bool only_checks)
{
  bool is_folder = g_file_test(argument, G_FILE_TEST_IS_DIR);
  g_autofree char *path = g_build_filename(argument, is_folder ? MAIN_FILE : NULL, NULL);
  g_autofree char *directory = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *prefix = g_strndup(path, strlen(path) - strlen(name));
  g_autoptr(Folder) folder = folder_new(directory);
  Buffer contents = {0};
  Problem problem;

  bool is_fine = is_basic(name) ? files_read(folder_files(folder), name, LIMIT_SOURCE_BYTES,
                                             &contents, &problem)
                                : problem_set(&problem, _("“%s” is not a .bas file"), path);
  buffer_free(&contents);
  if (!is_fine) {
    cli_fail("%s", problem.message);
    return false;
  }

  Program *program = load_around(folder_files(folder), name);
  EACH_ITEM (Source *, source, &program->sources)
    if (is_folder ? is_basic((*source)->path) : g_ascii_strcasecmp((*source)->path, name) == 0)
      is_fine &= format_file(program, *source, prefix, only_checks);
  program_unref(program);
  return is_fine;
}

int
command_fmt(int argc, char **argv)
{
  gboolean only_checks = FALSE;
  const GOptionEntry options[] = {
      {"check", 0, 0, G_OPTION_ARG_NONE, &only_checks,
       N_("Change nothing, but list the files that are not formatted")},
      {NULL},
  };
  if (!cli_parse(&argc, &argv, "FILE…", options))
    return STATUS_USAGE;

  bool is_fine = true;
  for (int i = 1; i < argc; i++)
    is_fine &= format_argument(argv[i], only_checks);
  return is_fine ? STATUS_FINE : STATUS_FAULT;
}
