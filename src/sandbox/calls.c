/* What is not listed fails as a call that the kernel lacks, which libraries know how to do without.
 * Calls go by name, since not every processor has them all. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/i18n.h"
#include "sandbox/sandbox.h"

static const char harmless_calls[] =
    /* Memory, which GPU drivers also share and place. */
    "brk mmap mmap2 munmap mremap mprotect madvise mincore msync mlock munlock membarrier "
    "memfd_create mbind get_mempolicy set_mempolicy cacheflush "
    /* Threads, signals and time. */
    "futex futex_time64 set_robust_list set_tid_address rseq exit exit_group restart_syscall prctl "
    "sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
    "sched_get_priority_max getcpu getpriority rt_sigaction rt_sigprocmask rt_sigreturn sigreturn "
    "sigaltstack nanosleep clock_nanosleep clock_nanosleep_time64 clock_gettime clock_gettime64 "
    "clock_getres gettimeofday time times "
    /* Facts about itself and the machine. */
    "getpid getppid gettid getuid geteuid getgid getegid getrusage getrlimit sysinfo uname "
    "getrandom getcwd "
    /* What is open already. */
    "read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 fstat fstat64 "
    "fstatfs getdents64 ftruncate fallocate fsync fdatasync flock poll ppoll select pselect6 "
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 pipe pipe2 recvfrom recvmsg";

/* Landlock decides which paths these reach. It has no say over modes, owners and times, so the
 * calls that set those are not here. */
static const char path_calls[] =
    "open openat stat lstat stat64 newfstatat fstatat64 statx statfs access faccessat faccessat2 "
    "readlink readlinkat mkdir mkdirat rename renameat renameat2 unlink unlinkat";

/* On sockets and children that it has already. */
static const char desktop_calls[] =
    "sendmsg getsockopt setsockopt getsockname getpeername shutdown shmget shmat shmdt shmctl "
    "timerfd_create timerfd_settime wait4 waitid";

static int
allow_all(scmp_filter_ctx filter, const char *names)
{
  char name[32];
  int status = 0;

  for (int length; status == 0 && sscanf(names, "%31s%n", name, &length) == 1; names += length) {
    int call = seccomp_syscall_resolve_name(name);
    status = call < 0 ? 0 : seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0);
  }
  return status;
}

#define ARGUMENT_IS(index, value) SCMP_CMP(index, SCMP_CMP_EQ, (scmp_datum_t)(value))
#define ARGUMENT_HAS(index, mask, value) SCMP_CMP(index, SCMP_CMP_MASKED_EQ, mask, value)

/* Calls that could reach another process, allowed where they do not. */
static int
allow_on_itself(scmp_filter_ctx filter)
{
  const struct {
    int call;
    struct scmp_arg_cmp test;
  } rules[] = {
      {SCMP_SYS(clone), ARGUMENT_HAS(0, CLONE_THREAD, CLONE_THREAD)},
      {SCMP_SYS(tgkill), ARGUMENT_IS(0, getpid())},
      {SCMP_SYS(prlimit64), ARGUMENT_IS(0, 0)},
      {SCMP_SYS(sched_setaffinity), ARGUMENT_IS(0, 0)},
      {SCMP_SYS(sendto), ARGUMENT_IS(4, 0)},
      /* Mesa asks whether two of its descriptors are one device. */
      {SCMP_SYS(kcmp), ARGUMENT_IS(1, getpid())},
      /* fstat(), as the C library makes it. */
      {SCMP_SYS(newfstatat), ARGUMENT_IS(3, AT_EMPTY_PATH)},
      {SCMP_SYS(ioctl), ARGUMENT_IS(1, FIONREAD)},
      /* Not F_SETOWN, which has signals sent. */
      {SCMP_SYS(fcntl), SCMP_CMP(1, SCMP_CMP_LE, F_SETLKW)},
      {SCMP_SYS(fcntl), SCMP_CMP(1, SCMP_CMP_GE, F_OFD_GETLK)},
  };
  int status = 0;

  for (size_t i = 0; status == 0 && i < COUNT_OF(rules); i++)
    status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, rules[i].call, 1, &rules[i].test);
  return status;
}

/* GPU drivers are all ioctls, of several families. A terminal's could type into the user's shell,
 * and a socket's could have signals sent. */
static int
allow_device_controls(scmp_filter_ctx filter)
{
  enum { FAMILY_MASK = 0xFF00, TERMINALS = TIOCSTI & FAMILY_MASK, SOCKETS = 0x8900 };
  int status = 0;

  for (unsigned family = 0; status == 0 && family <= FAMILY_MASK; family += 0x100)
    if (family != TERMINALS && family != SOCKETS)
      status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(ioctl), 1,
                                ARGUMENT_HAS(1, FAMILY_MASK, family));
  return status;
}

bool
sandbox_limit_calls(SandboxRights rights, Problem *problem)
{
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
  int status = filter ? seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) : -ENOMEM;

  status = status ? status : allow_all(filter, harmless_calls);
  status = status ? status : allow_all(filter, rights >= SANDBOX_OPENS_FILES ? path_calls : "");
  status =
      status ? status : allow_all(filter, rights >= SANDBOX_KEEPS_DESKTOP ? desktop_calls : "");
  status = status ? status : allow_on_itself(filter);
  status = status ? status : allow_device_controls(filter);
  status = status ? status : seccomp_load(filter);
  seccomp_release(filter);
  return status == 0 ||
         problem_set(problem, _("the system will not confine a process (seccomp): %s"),
                     strerror(-status));
}
