#include "project/export/export.h"

#include <stdio.h>
#include <unistd.h>

#include "base/i18n.h"
#include "cli/cli.h"
#include "project/export/choices.h"

static gboolean
print_file(void *path, void *bytes, void *unused)
{
  printf("%10zu  %s\n", g_bytes_get_size(bytes), (const char *)path);
  return FALSE;
}

/* Only building a player takes long enough to be worth telling of. */
static void
show_progress(void *context, const char *step, double fraction)
{
  const char **last_step = context;
  if (isatty(STDERR_FILENO) && fraction >= 0)
    fprintf(stderr, "\r\033[K%s: %d%%\r", step, (int)(fraction * 100));
  else if (step != *last_step)
    fprintf(stderr, "%s…\n", step);
  *last_step = step;
}

/* What the command line has not given is as the IDE's dialog last had it, or else as usual. */
static void
recall(const OpenedGame *game, char **title, char **version, char **icon_path)
{
  g_auto(ExportChoices) kept = export_choices_read(folder_directory(game->folder), game->main_path);
  if (!*title)
    *title = kept.title ? g_strdup(kept.title) : export_usual_title(game->program, game->name);
  if (!*version)
    *version = g_strdup(kept.version);
  if (!*icon_path)
    *icon_path = export_icon_find(game->folder, kept.icon);
}

int
command_export(int argc, char **argv)
{
  g_autofree char *target = NULL, *out = NULL, *title = NULL, *version = NULL, *icon_path = NULL;
  gboolean lists = FALSE;
  /* The title is taken as a file name is, so that UTF-8 gets through in the C locale too. */
  const GOptionEntry entries[] = {
      {"target", 0, 0, G_OPTION_ARG_STRING, &target, N_("What to make: web, windows or linux"),
       "T"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &out,
       N_("The file to write; a .zip or .tar.gz is packed"), "OUT"},
      {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_("The game’s title, if not its window’s"),
       "TEXT"},
      {"game-version", 0, 0, G_OPTION_ARG_FILENAME, &version,
       N_("The game’s version, which Windows shows"), "TEXT"},
      {"icon", 0, 0, G_OPTION_ARG_FILENAME, &icon_path, N_("The game’s icon, if not its icon.png"),
       "IMAGE"},
      {"list", 0, 0, G_OPTION_ARG_NONE, &lists, N_("List the files that go in, and write nothing")},
      {0},
  };
  ExportOptions options = {0};
  if (!cli_parse(&argc, &argv, "FILE", entries))
    return STATUS_USAGE;
  if (!lists && (!target || !out))
    return cli_misuse(_("write it as: %s %s"), "sheen export",
                      "FILE --target web|windows|linux -o OUT");
  if (target && !export_target_named(target, &options.target))
    return cli_misuse(_("there is no target “%s”. Write web, windows or linux"), target);

  g_autoptr(OpenedGame) game = opened_game_new(argv[1], false);
  g_autoptr(ExportContents) contents =
      game ? export_contents_new(game->folder, game->program) : NULL;
  if (!contents)
    return STATUS_FAULT;
  EACH_ITEM (Diagnostic, diagnostic, &contents->diagnostics.list)
    cli_print_diagnostic(game, diagnostic);
  if (contents->diagnostics.error_count > 0)
    return STATUS_FAULT;
  if (lists) {
    g_tree_foreach(contents->files, print_file, NULL);
    return STATUS_FINE;
  }

  recall(game, &title, &version, &icon_path);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) icon = icon_path ? export_icon_load(icon_path, &error) : NULL;
  const char *last_step = NULL;
  if (export_will_build_player(options.target))
    options.progress = (ExportProgress){show_progress, &last_step};
  options.version = version;
  options.title = title;
  options.icon = icon;
  g_autofree char *note = NULL;
  if (!error)
    export_write(contents, game->folder, &options, out, &note, &error);
  if (last_step && isatty(STDERR_FILENO))
    fputs("\033[K", stderr);
  if (note)
    fprintf(stderr, _("sheen: note: %s\n"), note);
  return error ? cli_fail("%s", error->message) : STATUS_FINE;
}
