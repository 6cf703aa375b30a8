#include "player/standalone/exported.h"

#include <stdio.h>
#include <string.h>

#include "host/disk-saves.h"
#include "player/run.h"

/* Among the code, since the name of the section for constants differs between systems. */
__asm__(".text\n"
        "notices: .incbin \"" SHEEN_NOTICES "\"\n"
        ".byte 0\n"
        ".balign 16");
extern const char notices[];

static int
fail(const char *command, const char *message, int status)
{
  fprintf(stderr, "%s: error: %s\n", command, message);
  exported_tell(command, message);
  return status;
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
    exported_tell(bundle->title, buffer_text(&report));
    buffer_free(&report);
  } else {
    Picture *icon = picture_decode(bundle->icon.data, bundle->icon.size, "", NULL);
    EngineOptions host = {.files = &bundle->files,
                          .folder = "",
                          .saves =
                              save_store_for_export(bundle->id, bundle->main_path, bundle->title)};
    bool has_window = program->needs_window && !options->headless;
    options->icon = icon;
    if (!options->headless)
      exported_prepare(options, has_window, bundle->title);
    status = run_program(program, bundle->title, &host, options,
                         has_window ? run_in_window : run_without_window);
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
  if (!exported_map_own_file(&own_file, &problem) || !bundle_read(&bundle, own_file, &problem))
    status = fail(command, problem.message, STATUS_FAULT);
  else if (options->wants_help)
    printf("%s, a game made with Sheen " SHEEN_VERSION "\n\nUsage: %s [OPTION…]\n\n%s\n"
           "%s --licenses shows the licences of the player.\n",
           bundle.title, command, run_options_help(), command);
  else
    status = play(&bundle, options);
  bundle_free(&bundle);
  return status;
}

int
exported_main(int argc, char **argv)
{
  if (argc == 2 && strcmp(argv[1], "--licenses") == 0)
    return fputs(notices, stdout) < 0 ? STATUS_FAULT : STATUS_FINE;

  RunOptions options = {0};
  Problem problem;
  bool is_fine =
      run_options_parse(&options, argc, argv, &problem) &&
      (!options.file || problem_set(&problem, "“%s” is not an option. Try --help", options.file));
  int status = is_fine ? start(&options, argv[0]) : fail(argv[0], problem.message, STATUS_USAGE);
  run_options_free(&options);
  return status;
}
