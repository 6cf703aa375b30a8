#include "project/drafts/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/i18n.h"

static gboolean
write_all(int descriptor, const char *contents, gsize size)
{
  while (size > 0) {
    ssize_t written = write(descriptor, contents, size);
    if (written < 0 && errno != EINTR)
      return FALSE;
    contents += MAX(written, 0);
    size -= (gsize)MAX(written, 0);
  }
  return fsync(descriptor) == 0;
}

/* g_file_replace() truncates a file in place when it has hard links or another owner, and
 * g_file_set_contents() leaves a visible file in the project when it is killed. */
gboolean
file_replace(const char *path, const char *contents, gsize size, GError **error)
{
  g_autofree char *real = realpath(path, NULL);
  const char *target = real ? real : path;
  g_autofree char *folder = g_path_get_dirname(target), *name = g_path_get_basename(target);
  g_autofree char *temporary = g_build_filename(folder, ".sheen-XXXXXX", NULL);
  GStatBuf old;
  gboolean exists = g_stat(target, &old) == 0;
  int descriptor = -1;

  if (!exists || g_access(target, W_OK) == 0)
    descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  gboolean done = descriptor >= 0 && (!exists || fchmod(descriptor, old.st_mode & 07777) == 0) &&
                  write_all(descriptor, contents, size) && g_rename(temporary, target) == 0;
  int reason = errno;

  if (descriptor >= 0)
    close(descriptor);
  if (descriptor >= 0 && !done)
    g_unlink(temporary);
  if (!done)
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(reason), _("“%s” cannot be written: %s"),
                name, g_strerror(reason));
  return done;
}
