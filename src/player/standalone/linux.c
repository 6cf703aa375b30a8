/* An exported game on Linux: the player of `sheen run`, with a bundle at the end of its own file.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/disk-saves.h"
#include "player/run.h"
#include "project/export/bundle.h"

__asm__(".section .rodata\n"
        "notices: .incbin \"" SHEEN_NOTICES "\"\n"
        ".byte 0\n"
        ".previous");
extern const char notices[] __attribute__((visibility("hidden")));

/* It stays mapped until the process ends. */
static bool
map_own_file(Bytes *bytes, Problem *problem)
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

static int
play(Bundle *bundle, RunOptions *options)
{
  Program *program = program_load(&bundle->files, bundle->main_path, &engine_library);
  int status = STATUS_FAULT;
  if (program_has_errors(program)) {
    Buffer report = {0};
    program_print_diagnostics(program, "", false, &report);
    fputs(buffer_text(&report), stderr);
    buffer_free(&report);
  } else {
    Picture *icon = picture_decode(bundle->icon.data, bundle->icon.size, "", NULL);
    EngineOptions host = {.files = &bundle->files,
                          .folder = "",
                          .saves =
                              save_store_for_export(bundle->id, bundle->main_path, bundle->title)};
    options->icon = icon;
    status = run_program(program, bundle->title, &host, options,
                         program->needs_window && !options->headless ? run_in_window
                                                                     : run_without_window);
    free(host.saves);
    picture_unref(icon);
  }
  program_unref(program);
  return status;
}

static int
start(RunOptions *options, const char *command)
{
  Bytes own_file = {0};
  Bundle bundle = {0};
  Problem problem;
  int status = STATUS_FINE;
  if (!map_own_file(&own_file, &problem) || !bundle_read(&bundle, own_file, &problem)) {
    fprintf(stderr, "%s: error: %s\n", command, problem.message);
    status = STATUS_FAULT;
  } else if (options->wants_help) {
    printf("%s, a game made with Sheen " SHEEN_VERSION "\n\nUsage: %s [OPTION…]\n\n%s\n"
           "%s --licenses shows the licences of the player.\n",
           bundle.title, command, run_options_help(), command);
  } else {
    status = play(&bundle, options);
  }
  bundle_free(&bundle);
  return status;
}

int
main(int argc, char **argv)
{
  if (argc == 2 && strcmp(argv[1], "--licenses") == 0)
    return fputs(notices, stdout) < 0 ? STATUS_FAULT : STATUS_FINE;

  RunOptions options = {0};
  Problem problem;
  int status = STATUS_USAGE;
  if (!run_options_parse(&options, argc, argv, &problem))
    fprintf(stderr, "%s: error: %s\n", argv[0], problem.message);
  else if (options.file)
    fprintf(stderr, "%s: error: “%s” is not an option. Try --help\n", argv[0], options.file);
  else
    status = start(&options, argv[0]);
  run_options_free(&options);
  return status;
}
