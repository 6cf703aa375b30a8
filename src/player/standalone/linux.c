#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "player/standalone/exported.h"

bool
exported_map_own_file(Bytes *bytes, Problem *problem)
{
  int descriptor = open((const char *)getauxval(AT_EXECFN), O_RDONLY | O_CLOEXEC);
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0)
    return problem_set(problem, "the game cannot read its own file: %s", strerror(errno));
  *bytes =
      (Bytes){mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0), status.st_size};
  close(descriptor);
  return bytes->data != MAP_FAILED ||
         problem_set(problem, "the game cannot read its own file: %s", strerror(errno));
}

/* Standard output and standard error always lead somewhere. */
void
exported_prepare(RunOptions *options, bool has_window, const char *title)
{
}

void
exported_tell(const char *title, const char *message)
{
}

int
main(int argc, char **argv)
{
  return exported_main(argc, argv);
}
