#define _GNU_SOURCE
#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/sandbox.h"

/* Debian 12's headers end at the second version of Landlock. */
enum {
  ACCESS_OF_VERSION_1 = (1 << 13) - 1,
  ACCESS_REFER = 1 << 13,    /* version 2 */
  ACCESS_TRUNCATE = 1 << 14, /* version 3 */
  ON_ALL_THREADS = 1 << 3,   /* version 8 */

  FILE_ACCESS = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE,
  READING = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
  WRITING = READING | FILE_ACCESS | ACCESS_REFER | LANDLOCK_ACCESS_FS_MAKE_REG |
            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE,
};

/* Libraries, drivers and their settings, as distributions and Flatpak lay them out. */
static const char system_patterns[] =
    "{/usr,/lib,/lib64,/etc,/sys,/app,/opt,/nix/store,/gnu/store,/run/opengl-driver,"
    "/proc/self,/proc/cpuinfo,/proc/meminfo,/proc/modules,/proc/devices,/proc/driver,"
    "/proc/sys/vm,/proc/sys/dev,/dev/urandom}";

static const char device_patterns[] = "/dev/{null,dri,nvidia*,kfd,dxg,mali*,udmabuf}";

typedef struct {
  int fd;
  uint64_t handled;
} Ruleset;

static void
allow(Ruleset rules, const char *path, uint64_t access)
{
  struct landlock_path_beneath_attr rule = {access & rules.handled, open(path, O_PATH | O_CLOEXEC)};
  struct stat status;

  if (rule.parent_fd < 0)
    return;
  if (fstat(rule.parent_fd, &status) != 0 || !S_ISDIR(status.st_mode))
    rule.allowed_access &= FILE_ACCESS;
  syscall(SYS_landlock_add_rule, rules.fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

static void
allow_matches(Ruleset rules, const char *pattern, uint64_t access)
{
  glob_t found = {0};

  glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++)
    allow(rules, found.gl_pathv[i], access);
  globfree(&found);
}

bool
sandbox_limit_files(const SandboxPath *paths, size_t count)
{
  long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  struct landlock_ruleset_attr handled = {ACCESS_OF_VERSION_1 | (version >= 2 ? ACCESS_REFER : 0) |
                                          (version >= 3 ? ACCESS_TRUNCATE : 0)};
  Ruleset rules = {(int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0),
                   handled.handled_access_fs};
  if (rules.fd < 0)
    return false;

  allow_matches(rules, system_patterns, READING);
  allow_matches(rules, device_patterns, READING | FILE_ACCESS);
  for (size_t i = 0; i < count; i++)
    if (paths[i].path)
      allow(rules, paths[i].path, paths[i].access == SANDBOX_WRITE ? WRITING : READING);
  bool is_bound =
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
      syscall(SYS_landlock_restrict_self, rules.fd, version >= 8 ? ON_ALL_THREADS : 0) == 0;
  close(rules.fd);
  return is_bound;
}
