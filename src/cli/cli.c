#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/i18n.h"

PRINTF_LIKE(1, 0)
static void
report(const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  fprintf(stderr, _("sheen: error: %s\n"), message);
}

int
cli_fail(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  return STATUS_FAULT;
}

int
cli_misuse(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  fputs(_("“sheen --help” lists the commands and their options.\n"), stderr);
  return STATUS_USAGE;
}

void
cli_print_diagnostic(const OpenedGame *game, const Diagnostic *diagnostic)
{
  Buffer text = {0};

  diagnostic_print(diagnostic, program_source(game->program, diagnostic->span), game->prefix,
                   &text);
  fflush(stdout);
  fputs(buffer_text(&text), stderr);
  buffer_free(&text);
}

bool
cli_parse(int *argc, char ***argv, const char *operands, const GOptionEntry *entries)
{
  g_autofree char *command = g_strconcat("sheen ", (*argv)[0], NULL);
  g_autoptr(GOptionContext) context = g_option_context_new(operands);
  g_autoptr(GError) error = NULL;
  g_set_prgname(command);
  if (entries)
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse(context, argc, argv, &error)) {
    cli_misuse("%s", error->message);
    return false;
  }

  /* GLib leaves "--" in place when an operand after it starts with a dash. */
  for (int i = 1; i < *argc; i++)
    if (g_str_equal((*argv)[i], "--")) {
      memmove(*argv + i, *argv + i + 1, (size_t)(*argc - i) * sizeof **argv);
      (*argc)--;
      break;
    }

  g_auto(GStrv) words = g_strsplit(operands, " ", 0);
  int wanted = (int)g_strv_length(words), given = *argc - 1;
  if (given == wanted || (given > wanted && g_str_has_suffix(operands, "…")))
    return true;
  cli_misuse(_("write it as: %s %s"), command, operands);
  return false;
}

static char *
find_helper(const char *name, const char *build_folder)
{
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *here = g_path_get_dirname(self ? self : SHEEN_BINDIR "/sheen");
  g_autofree char *built = g_build_filename(here, "..", "..", build_folder, name, NULL);
  if (g_str_has_suffix(here, "/src/cli"))
    return g_canonicalize_filename(built, NULL);

  /* Found from here, so that an installation can be moved. */
  g_autofree char *installed = g_build_filename(here, SHEEN_HELPERS_FROM_BINDIR, name, NULL);
  return g_canonicalize_filename(installed, NULL);
}

int
cli_exec_helper(const char *name, const char *build_folder, char **argv)
{
  g_autofree char *path = find_helper(name, build_folder);
  argv[0] = path;
  execv(path, argv);
  return cli_fail(_("“%s” cannot be started: %s"), path, g_strerror(errno));
}
