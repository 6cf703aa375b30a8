#include "project/replace.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/i18n.h"
#include "project/places.h"

/* Gives FALSE. GLib's messages end in the cause, after the names of its temporary files. */
static gboolean
refuse(const char *path, const GError *failure, GError **error)
{
  g_autofree char *name = g_filename_display_basename(path);
  const char *cause = g_strrstr(failure->message, ": ");

  g_set_error(error, failure->domain, failure->code, _("“%s” cannot be written: %s"), name,
              cause ? cause + strlen(": ") : failure->message);
  return FALSE;
}

/* GIO waits for the disk only when it replaces a file. */
static void
sync_new_file(const char *path)
{
  int descriptor = g_open(path, O_RDONLY | O_CLOEXEC, 0);

  if (descriptor < 0)
    return;
  g_fsync(descriptor);
  close(descriptor);
}

gboolean
file_replace(const char *path, const char *contents, gsize size, GError **error)
{
  if (!place_lasts(path, error))
    return FALSE;
  g_autofree char *real = realpath(path, NULL);
  g_autoptr(GFile) file = g_file_new_for_path(real ? real : path);
  g_autoptr(GCancellable) abandon = g_cancellable_new();
  g_autoptr(GError) failure = NULL;
  g_autoptr(GOutputStream) out =
      G_OUTPUT_STREAM(g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, &failure));

  if (!out)
    return refuse(path, failure, error);
  /* On a full disk, g_file_replace_contents() would put the half that it wrote in place. */
  if (!g_output_stream_write_all(out, size ? contents : "", size, NULL, NULL, &failure))
    g_cancellable_cancel(abandon);
  g_output_stream_close(out, abandon, failure ? NULL : &failure);
  if (!real && failure)
    g_file_delete(file, NULL, NULL);
  else if (!real)
    sync_new_file(path);
  return !failure || refuse(path, failure, error);
}

gboolean
file_recreate(const char *path, const char *contents, gsize size, GError **error)
{
  g_autofree char *real = realpath(path, NULL);
  g_autoptr(GError) failure = NULL;

  if (!place_lasts(path, error))
    return FALSE;
  return g_file_set_contents_full(real ? real : path, contents, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0666, &failure) ||
         refuse(path, failure, error);
}
