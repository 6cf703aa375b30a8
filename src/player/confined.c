#include "player/confined.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/runner/decoder.h"
#include "sandbox/sandbox.h"

/* Waits until its parent is done or gone, and then removes the files that are still empty. */
static G_NORETURN void
sweep(int socket, const char *const paths[CONFINED_OUTPUTS])
{
  char byte = 0;
  struct stat status;

  signal(SIGINT, SIG_IGN);
  while (read(socket, &byte, 1) > 0)
    continue;
  for (size_t i = 0; i < CONFINED_OUTPUTS; i++)
    if (paths[i] && stat(paths[i], &status) == 0 && status.st_size == 0)
      unlink(paths[i]);
  _exit(0);
}

/* Landlock can grant a file only if it is there, and its removal only with all its neighbours'. */
static void
make_outputs(ConfinedFiles *self)
{
  const char *made[CONFINED_OUTPUTS] = {0};
  bool has_made_any = false;
  int sockets[2];

  for (size_t i = 0; i < CONFINED_OUTPUTS; i++) {
    int file = self->outputs[i] ? open(self->outputs[i], O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
    if (file >= 0) {
      close(file);
      made[i] = self->outputs[i];
      has_made_any = true;
    }
  }
  if (!has_made_any || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    return;
  if (fork() == 0) {
    close(sockets[0]);
    sweep(sockets[1], made);
  }
  close(sockets[1]);
  self->sweeper = sockets[0];
}

/* NULL if it cannot be confined. */
static Files *
confine(Files *files, Problem *problem)
{
  ConfinedFiles *self = (ConfinedFiles *)files;
  if (self->is_confined)
    return self->inner;

  g_autofree char *saves = self->saves ? g_path_get_dirname(self->saves) : NULL;
  g_autofree char *shaders = g_build_filename(g_get_user_cache_dir(), "mesa_shader_cache", NULL);
  const SandboxPath paths[] = {
      {self->directory, SANDBOX_READ},
      {saves, SANDBOX_WRITE},
      {self->outputs[0], SANDBOX_WRITE},
      {self->outputs[1], SANDBOX_WRITE},
      /* Without it, each start would compile every shader again. */
      {shaders, SANDBOX_READ},
      /* Pads that are plugged in later. */
      {"/dev/input", SANDBOX_WRITE},
      {"/run/udev", SANDBOX_READ},
  };
  if (saves)
    g_mkdir_with_parents(saves, 0700);
  make_outputs(self);
  decoder_start();
  sandbox_limit_files(paths, G_N_ELEMENTS(paths));
  self->is_confined = sandbox_limit_calls(SANDBOX_KEEPS_DESKTOP, problem);
  return self->is_confined ? self->inner : NULL;
}

static bool
exists(Files *files, const char *path)
{
  Files *inner = ((ConfinedFiles *)files)->inner;
  return inner->exists(inner, path);
}

static void
list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  Files *inner = ((ConfinedFiles *)files)->inner;
  inner->list(inner, folder, visit, context);
}

static bool
read_file(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  Files *inner = confine(files, problem);
  return inner && inner->read(inner, path, most, contents, problem);
}

static bool
import(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  Files *inner = confine(files, problem);
  return inner && inner->import(inner, kind, path, imported, problem);
}

Files *
confined_files_start(ConfinedFiles *self)
{
  self->files = (Files){exists, list, read_file, import};
  return &self->files;
}

void
confined_files_finish(ConfinedFiles *self)
{
  char byte = 0;

  if (!self->sweeper)
    return;
  shutdown(self->sweeper, SHUT_WR);
  while (read(self->sweeper, &byte, 1) > 0)
    continue;
  close(self->sweeper);
}
