#define _GNU_SOURCE
#include "protocol/shared.h"

#include <fcntl.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

int
shared_create(void)
{
  int fd = memfd_create("sheen-runner", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd < 0 || (ftruncate(fd, sizeof(Shared)) == 0 &&
                 fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0))
    return fd;
  close(fd);
  return -1;
}

Shared *
shared_map(int fd)
{
  void *memory = mmap(NULL, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void
shared_unmap(Shared *shared)
{
  munmap(shared, sizeof *shared);
}

static float
within_full_scale(float value)
{
  return isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
}

size_t
shared_read_sound(Shared *shared, Sample *out, size_t count)
{
  unsigned first = shared->samples_read, waiting = shared->samples_written - first;
  unsigned taken = waiting < count ? waiting : (unsigned)count;

  for (unsigned i = 0; i < taken; i++) {
    Sample sample = shared->ring[(first + i) % RING_SAMPLES];
    out[i] = (Sample){within_full_scale(sample.left), within_full_scale(sample.right)};
  }
  shared->samples_read = first + taken;
  return taken;
}
