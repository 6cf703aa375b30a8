#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "host/system.h"

enum { NANOSECONDS = 1000000000 };

static bool
refuse(Problem *problem)
{
  return problem_set(problem, "%s", strerror(errno));
}

FILE *
system_open(const char *path, const char *mode)
{
  return fopen(path, mode);
}

bool
system_look_at(const char *path, FileFacts *facts)
{
  struct stat status;
  if (stat(path, &status) != 0)
    return false;
  *facts = (FileFacts){S_ISREG(status.st_mode), status.st_size, status.st_dev, status.st_ino,
                       (uint64_t)status.st_mtim.tv_sec * NANOSECONDS + status.st_mtim.tv_nsec};
  return true;
}

/* A failure here shows when the file is made. */
static void
make_parents(char *path)
{
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
}

static bool
write_durably(int descriptor, const Buffer *contents)
{
  for (size_t done = 0; done < contents->size;) {
    ssize_t count = write(descriptor, contents->data + done, contents->size - done);
    if (count < 0)
      return false;
    done += count;
  }
  return fsync(descriptor) == 0;
}

bool
system_replace_file(const char *path, const Buffer *contents, Problem *problem)
{
  Buffer temporary = {0};
  buffer_format(&temporary, "%s.XXXXXX", path);
  make_parents(temporary.data);
  int descriptor = mkstemp(temporary.data);
  bool ok = ((descriptor >= 0 && write_durably(descriptor, contents)) || refuse(problem)) &&
            system_rename(temporary.data, path, problem);
  if (descriptor >= 0) {
    close(descriptor);
    if (!ok)
      unlink(temporary.data);
  }
  buffer_free(&temporary);
  return ok;
}

bool
system_rename(const char *from, const char *to, Problem *problem)
{
  return rename(from, to) == 0 || refuse(problem);
}

char *
system_real_path(const char *path)
{
  return realpath(path, NULL);
}

void
system_add_data_folder(Buffer *path)
{
  const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
  if (data && data[0] == '/')
    buffer_add_text(path, data);
  else
    buffer_format(path, "%s/.local/share", home ? home : "");
}

double
system_seconds(void)
{
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

void
system_sleep(double seconds)
{
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * NANOSECONDS)}, NULL);
}
