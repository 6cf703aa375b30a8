#include "player/opened.h"

#include <stdio.h>
#include <unistd.h>

#include "base/i18n.h"
#include "lang/assist/file-kinds.h"
#include "player/confined.h"
#include "project/export/own-files.h"
#include "project/identity.h"
#include "project/manifest.h"
#include "project/places.h"

static char *
name_of(const OpenedGame *game)
{
  if (g_ascii_strcasecmp(game->main_path, MAIN_FILE) == 0)
    return place_title(folder_directory(game->folder));
  char *name = g_filename_display_name(game->main_path);
  char *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = 0;
  return name;
}

OpenedGame *
opened_game_new(const char *argument, bool with_warnings)
{
  if (!g_file_test(argument, G_FILE_TEST_EXISTS)) {
    fprintf(stderr,
            place_lasts(argument, NULL)
                ? _("sheen: error: there is no file or folder “%s”\n")
                : _("sheen: error: the sandbox cannot see “%s”. Pass its folder to “flatpak run” "
                    "with --filesystem\n"),
            argument);
    return NULL;
  }

  g_autofree char *path = g_file_test(argument, G_FILE_TEST_IS_DIR)
                              ? g_build_filename(argument, MAIN_FILE, NULL)
                              : g_strdup(argument);
  g_autofree char *directory = g_path_get_dirname(path);
  OpenedGame *game = g_new0(OpenedGame, 1);
  game->folder = folder_new(directory);
  game->main_path = g_path_get_basename(path);
  game->prefix = g_strndup(path, strlen(path) - strlen(game->main_path));
  game->name = name_of(game);
  game->program = program_load(folder_files(game->folder), game->main_path, &engine_library);

  Buffer report = {0};
  program_print_diagnostics(game->program, game->prefix, with_warnings, &report);
  fputs(buffer_text(&report), stderr);
  buffer_free(&report);
  if (program_has_errors(game->program))
    g_clear_pointer(&game, opened_game_free);
  return game;
}

void
opened_game_free(OpenedGame *game)
{
  program_unref(game->program);
  folder_free(game->folder);
  g_free(game->prefix);
  g_free(game->main_path);
  g_free(game->name);
  g_free(game);
}

static bool
check_output(const OpenedGame *game, const char *path, Problem *problem)
{
  g_autoptr(GError) error = NULL;

  if (path && !place_lasts(path, &error))
    return problem_set(problem, "%s", error->message);
  return own_files_check(game->folder, game->program, path, problem);
}

int
opened_game_run(OpenedGame *game, const RunOptions *options, RunLoop *loop)
{
  const char *directory = folder_directory(game->folder);
  Problem problem;
  if (!check_output(game, options->screenshot, &problem) ||
      !check_output(game, options->record, &problem)) {
    fprintf(stderr, _("sheen: error: %s\n"), problem.message);
    return STATUS_FAULT;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(GKeyFile) manifest = manifest_read(directory, &error);
  if (!manifest)
    fprintf(stderr, _("sheen: warning: the game’s saves cannot be found. %s\n"), error->message);

  SaveStore *saves = identity_open_saves(directory, game->main_path, SAVES_WRITABLE);
  ConfinedFiles files = {.inner = folder_files(game->folder),
                         .directory = directory,
                         .saves = saves ? saves->place : NULL,
                         .outputs = {options->screenshot, options->record}};
  EngineOptions host = {
      .files = confined_files_start(&files), .folder = game->prefix, .saves = saves};
  int status = run_program(game->program, game->name, &host, options, loop);
  confined_files_finish(&files);
  free(saves);
  /* The libraries' exit handlers may need what has been given up. */
  if (files.is_confined)
    _exit(status);
  return status;
}
