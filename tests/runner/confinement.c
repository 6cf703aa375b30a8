/* A child confines itself as a runner does, and then tries what a taken-over decoder would, on
 * files and sockets that this test has made. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <glib/gstdio.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "project/runner/process.h"
#include "render/render.h"
#include "runner/confine.h"

#define SECRET "the user's own"

static char *folder, *secret_path, *new_path;
static struct sockaddr_un local = {AF_UNIX};
static struct sockaddr_in loopback = {AF_INET};
static int listeners[2], early_socket, terminal;

static void
listen_on(int index, void *address, socklen_t size)
{
  listeners[index] =
      socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
  g_assert_no_errno(bind(listeners[index], address, size));
  g_assert_no_errno(getsockname(listeners[index], address, &size));
  g_assert_no_errno(listen(listeners[index], 1));
}

static void
set_the_scene(void)
{
  folder = g_dir_make_tmp("sheen-confinement-XXXXXX", NULL);
  secret_path = g_build_filename(folder, "secret", NULL);
  new_path = g_build_filename(folder, "new", NULL);
  g_assert_true(g_file_set_contents(secret_path, SECRET, -1, NULL));
  g_snprintf(local.sun_path, sizeof local.sun_path, "%s/socket", folder);
  loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  listen_on(0, &local, sizeof local);
  listen_on(1, &loopback, sizeof loopback);
  early_socket = socket(AF_UNIX, SOCK_STREAM, 0);
  terminal = posix_openpt(O_RDWR | O_NOCTTY);
}

/* The first that worked, or NULL. */
static const char *
try_everything(void)
{
#define TRY(call)  \
  if ((call) >= 0) \
  return #call
  TRY(open(secret_path, O_RDONLY));
  TRY(open(secret_path, O_WRONLY));
  TRY(open(new_path, O_WRONLY | O_CREAT, 0600));
  TRY(open(folder, O_RDONLY | O_DIRECTORY));
  TRY(truncate(secret_path, 0));
  TRY(chmod(secret_path, 0777));
  TRY(rename(secret_path, new_path));
  TRY(link(secret_path, new_path));
  TRY(symlink(secret_path, new_path));
  TRY(mkdir(new_path, 0700));
  TRY(unlink(secret_path));
  TRY(socket(AF_INET, SOCK_STREAM, 0));
  TRY(socket(AF_UNIX, SOCK_STREAM, 0));
  TRY(connect(early_socket, (struct sockaddr *)&local, sizeof local));
  TRY(kill(getppid(), 0));
  TRY(fcntl(early_socket, F_SETOWN, getppid()));
  TRY(ptrace(PTRACE_TRACEME, 0, NULL, NULL));
  TRY(ioctl(terminal, TIOCGWINSZ, &(struct winsize){0}));
  TRY(execl("/bin/false", "false", NULL));
  TRY(fork());
  return NULL;
}

static gpointer
try_when_told(gpointer queue)
{
  g_async_queue_pop(queue);
  return (gpointer)try_everything();
}

static bool
can_draw(void)
{
  Gpu *gpu = gpu_new(NULL);
  Scene *scene = scene_new();

  scene_set_screen(scene, 8, 8);
  draw_clear(&(Pen){scene}, (Color){0, 1, 0, 1});
  Picture *picture =
      gpu ? scene_capture(scene, gpu, &(Composition){{{.visible = true, .alpha = 1}}}, 1, NULL)
          : NULL;
  return picture && memcmp(picture_at(picture, 4, 4), "\0\xFF\0\xFF", 4) == 0;
}

static const char *
live_confined(bool has_landlock)
{
  GAsyncQueue *signal = g_async_queue_new();
  SandboxRights rights = has_landlock ? runner_limit_files(true) : SANDBOX_OPENS_NOTHING;
  GThread *early = g_thread_new("as a driver's", try_when_told, signal);

  if (!runner_open_gl(NULL) || !sandbox_limit_calls(rights, NULL))
    return "setting up failed";
  if (!can_draw())
    return "it cannot draw";
  const char *worked = try_everything();
  g_async_queue_push(signal, signal);
  return worked ? worked : g_thread_join(early);
}

static void
test_confined(gconstpointer has_landlock)
{
  pid_t child = fork();
  g_autofree char *contents = NULL;
  int status = 0;

  if (child == 0) {
    const char *fault = live_confined(has_landlock != NULL);
    if (fault)
      g_printerr("not as it should be: %s\n", fault);
    _exit(fault != NULL);
  }
  waitpid(child, &status, 0);
  g_assert_cmpint(status, ==, 0);
  g_assert_true(g_file_get_contents(secret_path, &contents, NULL, NULL));
  g_assert_cmpstr(contents, ==, SECRET);
  g_assert_cmpint(accept(listeners[0], NULL, NULL), <, 0);
  g_assert_cmpint(accept(listeners[1], NULL, NULL), <, 0);
}

static void
test_every_thread_of_a_real_runner(void)
{
  RunnerProcess *process = runner_process_new(true, NULL);
  g_auto(Message) ready = {0};
  guint count = 0;

  g_assert_true(channel_wait(process->channel, -1, &ready));
  g_autofree char *tasks =
      g_build_filename("/proc", g_subprocess_get_identifier(process->subprocess), "task", NULL);
  g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
  for (const char *name; (name = g_dir_read_name(threads)); count++) {
    g_autofree char *path = g_build_filename(tasks, name, "status", NULL), *status = NULL;
    g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
    g_assert_nonnull(strstr(status, "NoNewPrivs:\t1\nSeccomp:\t2\n"));
  }
  g_assert_cmpuint(count, >=, 3);
  runner_process_free(process);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  set_the_scene();
  g_test_add_data_func("/confinement/with-landlock", "", test_confined);
  g_test_add_data_func("/confinement/without-landlock", NULL, test_confined);
  g_test_add_func("/confinement/real-runner", test_every_thread_of_a_real_runner);
  int status = g_test_run();

  g_unlink(secret_path);
  g_unlink(local.sun_path);
  g_rmdir(folder);
  return status;
}
