/* The `sheen` command. It links neither GTK nor SDL, so that a console program starts at once. */
#include <stdio.h>

#include "base/i18n.h"
#include "base/suggest.h"
#include "cli/cli.h"
#include "project/translations.h"

static const struct {
  const char *name;
  Command *run;
  const char *operands;
  const char *help;
} commands[] = {
    {"run", command_run, "FILE", N_("Play a game")},
    {"check", command_check, "FILE…", N_("List errors and warnings, without running")},
    {"fmt", command_fmt, "FILE…", N_("Lay out the text of programs")},
    {"shade", command_shade, "FILE SHADER IN.png OUT.png", N_("Put an image through a shader")},
    {"probe", command_probe, "FILE SHADER IN.png X Y", N_("List a shader’s values at one pixel")},
    {"glsl", command_glsl, "FILE SHADER", N_("Write the GLSL that a shader becomes")},
    {"export", command_export, "FILE --target T -o OUT", N_("Make one file that plays the game")},
};

static int
print_help(void)
{
  printf("%s\n  sheen %-35s%s\n", _("Usage:"), "[FILE[:LINE[:COLUMN]] | FOLDER]",
         _("Open the IDE"));
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    g_autofree char *usage = g_strjoin(" ", commands[i].name, commands[i].operands, NULL);
    printf("  sheen %s%*s%s\n", usage, 35 - (int)g_utf8_strlen(usage, -1), "", _(commands[i].help));
  }
  printf("\n%s\n", _("FILE may be a folder that holds main.bas. “sheen COMMAND --help” lists that "
                     "command’s options."));
  return STATUS_FINE;
}

/* A bare word that names no file is more likely a mistyped command than a new program. */
static bool
looks_like_command(const char *word)
{
  return !strpbrk(word, "./:") && !g_file_test(word, G_FILE_TEST_EXISTS);
}

int
main(int argc, char **argv)
{
  translations_start();

  const char *first = argc > 1 ? argv[1] : "";
  Suggestion near = suggestion_for(first);
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (g_str_equal(first, commands[i].name))
      return commands[i].run(argc - 1, argv + 1);
    suggestion_consider(&near, commands[i].name);
  }

  if (g_str_equal(first, "--help") || g_str_equal(first, "-h") || g_str_equal(first, "help"))
    return print_help();
  if (g_str_equal(first, "--version")) {
    puts("Sheen " SHEEN_VERSION);
    return STATUS_FINE;
  }
  if (first[0] == '-' && !g_str_has_prefix(first, "--gapplication-"))
    return cli_misuse(_("there is no option “%s” before a command"), first);
  if (argc > 1 && first[0] != '-' && looks_like_command(first))
    return near.best
               ? cli_misuse(_("there is no command “%s”. Did you mean “%s”?"), first, near.best)
               : cli_misuse(_("there is no command, file or folder “%s”"), first);
  return cli_exec_helper("sheen-ide", "ui", argv);
}
