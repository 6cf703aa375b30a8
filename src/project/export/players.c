#include "project/export/players.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "base/i18n.h"
#include "project/export/places.h"

static const struct {
  const char *name, *player, *ending, *packed_ending;
} targets[EXPORT_TARGET_COUNT] = {
    [EXPORT_WEB] = {"web", "web.html", ".html", "-web.zip"},
    [EXPORT_WINDOWS] = {"windows", "windows.exe", ".exe", "-windows.zip"},
    [EXPORT_LINUX] = {"linux", "linux", "-linux", "-linux.tar.gz"},
};

const char *
export_target_name(ExportTarget target)
{
  return targets[target].name;
}

gboolean
export_target_named(const char *name, ExportTarget *target)
{
  for (*target = 0; *target < EXPORT_TARGET_COUNT; (*target)++)
    if (g_ascii_strcasecmp(name, targets[*target].name) == 0)
      return TRUE;
  return FALSE;
}

const char *
export_target_ending(ExportTarget target, gboolean is_packed)
{
  return is_packed ? targets[target].packed_ending : targets[target].ending;
}

static gboolean
runs_from_sources(void)
{
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  return !self || g_str_has_prefix(self, SHEEN_BUILD_ROOT "/src/") ||
         g_str_has_prefix(self, SHEEN_BUILD_ROOT "/ui/") ||
         g_str_has_prefix(self, SHEEN_BUILD_ROOT "/tests/");
}

/* Found from the running program, so that an installation can be moved. */
static char *
players_folder(void)
{
  if (g_getenv("SHEEN_PLAYERS"))
    return g_strdup(g_getenv("SHEEN_PLAYERS"));
  if (runs_from_sources())
    return g_strdup(SHEEN_BUILT_PLAYERS);
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *here = g_path_get_dirname(self);
  gboolean is_helper = g_str_has_suffix(here, "/" SHEEN_HELPERS_DIR);
  return g_canonicalize_filename(is_helper ? "players" : "../" SHEEN_HELPERS_DIR "/players", here);
}

static char *
find_player(ExportTarget target, gboolean has_vector_font, GError **error)
{
  g_autofree char *folder = players_folder();
  g_autofree char *path =
      g_strconcat(folder, has_vector_font ? "/fonts-" : "/", targets[target].player, NULL);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer(&path);
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
              _("the player for the target “%s” is missing from “%s”. In Sheen’s source folder, "
                "“./dev players” builds it, and “./dev install” installs it"),
              targets[target].name, folder);
  return NULL;
}

char *
export_find_player(ExportTarget target, GError **error)
{
  return find_player(target, FALSE, error);
}

/* A player that is older than Sheen may not know the language that Sheen does. A build that has the
 * tests leaves all this to `./dev players`, so that no test starts a compiler. */
gboolean
export_will_build_player(ExportTarget target)
{
  if (!SHEEN_BUILDS_PLAYERS || g_getenv("SHEEN_PLAYERS") || !runs_from_sources())
    return FALSE;
  g_autofree char *path = export_find_player(target, NULL);
  GStatBuf player, self;
  return !path || (g_stat(path, &player) == 0 && g_stat("/proc/self/exe", &self) == 0 &&
                   player.st_mtime < self.st_mtime);
}

/* So that cancelling ends the compilers too. */
static void
lead_own_group(void *unused)
{
  setsid();
}

/* Ninja's lines start with how far it is. The others tell what is being fetched. */
static void
report_line(const char *line, const ExportProgress *progress)
{
  char *end = NULL;
  double done = *line == '[' ? g_ascii_strtod(line + 1, &end) : 0;
  double total = end && *end == '/' ? g_ascii_strtod(end + 1, NULL) : 0;
  const char *step = total <= 0              ? _("Fetching the tools for its player")
                     : strstr(line, "/SDL_") ? _("Building SDL for its player")
                                             : _("Building its player");
  if (!g_str_has_prefix(line, "ninja: "))
    export_progress_report(progress, step, total > 0 ? done / total : -1, NULL);
}

static gboolean
build_player(ExportTarget target, const ExportProgress *progress, GError **error)
{
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_unsetenv(launcher, "NINJA_STATUS");
  if (progress->cancellable)
    g_subprocess_launcher_set_child_setup(launcher, lead_own_group, NULL, NULL);
  g_autoptr(GSubprocess) build = g_subprocess_launcher_spawn(
      launcher, error, SHEEN_BUILD_PLAYERS_SCRIPT, targets[target].name, NULL);
  if (!build)
    return FALSE;

  const char *identifier = g_subprocess_get_identifier(build);
  pid_t group = identifier ? (pid_t)g_ascii_strtoll(identifier, NULL, 10) : 0;
  g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(build));
  g_autofree char *last = g_strdup("");
  char *line;
  while ((line = g_data_input_stream_read_line(lines, NULL, progress->cancellable, NULL))) {
    g_free(last);
    last = line;
    report_line(line, progress);
  }
  if (g_cancellable_set_error_if_cancelled(progress->cancellable, error)) {
    if (group > 0)
      kill(-group, SIGTERM);
    return FALSE;
  }
  if (g_subprocess_wait_check(build, NULL, NULL))
    return TRUE;
  g_autofree char *cause = g_utf8_make_valid(last, -1);
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
              _("the player for the target “%s” could not be built: %s. “./dev players” in Sheen’s "
                "source folder tells more"),
              targets[target].name, cause);
  return FALSE;
}

GBytes *
export_load_player(ExportTarget target, gboolean has_vector_font, const ExportProgress *progress,
                   GError **error)
{
  if (export_will_build_player(target) && !build_player(target, progress, error))
    return NULL;
  g_autofree char *path = find_player(target, has_vector_font, error);
  g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
  return file ? g_file_load_bytes(file, NULL, NULL, error) : NULL;
}
