#include "player/run.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/i18n.h"
#include "host/headless.h"
#include "host/outputs.h"
#include "host/system.h"

enum { LIMIT_INPUT_FILE_BYTES = 256 << 20 };

/* Ctrl+C ends the run in good order, so that its recording and screenshot are written. */
static volatile sig_atomic_t interruption;

static void
interrupt(int signal_number)
{
  interruption = signal_number;
  signal(signal_number, SIG_DFL);
}

static int
fail(const Problem *problem, int status)
{
  fflush(stdout);
  fprintf(stderr, _("sheen: error: %s\n"), problem->message);
  return status;
}

static void
print(void *context, const char *text, size_t size)
{
  fwrite(text, 1, size, stdout);
}

static bool
read_file(const char *path, Buffer *contents, Problem *problem)
{
  FILE *file = system_open(path, "rb");
  char block[BUFSIZ];
  for (size_t size; file && contents->size <= LIMIT_INPUT_FILE_BYTES &&
                    (size = fread(block, 1, sizeof block, file));)
    buffer_add(contents, block, size);
  bool is_fine = (file && !ferror(file)) ||
                 problem_set(problem, _("“%s” cannot be read: %s"), path, strerror(errno));
  if (file)
    fclose(file);
  return is_fine && (contents->size <= LIMIT_INPUT_FILE_BYTES ||
                     files_refuse_size(path, LIMIT_INPUT_FILE_BYTES, problem));
}

static bool
write_file(const char *path, const Buffer *contents, Problem *problem)
{
  FILE *file = system_open(path, "wb");
  bool is_written =
      file && fwrite(buffer_text(contents), 1, contents->size, file) == contents->size;
  if (file && fclose(file) != 0)
    is_written = false;
  return is_written || problem_set(problem, _("“%s” cannot be written: %s"), path, strerror(errno));
}

static bool
load_replay(const char *path, Recording *replay)
{
  Buffer text = {0};
  Problem problem;
  unsigned line = 0;
  bool is_fine = read_file(path, &text, &problem) &&
                 recording_parse(replay, text.data, text.size, &line, &problem);
  if (!is_fine && line)
    fprintf(stderr, _("%s:%u:1: error: %s\n"), path, line, problem.message);
  else if (!is_fine)
    fail(&problem, STATUS_FAULT);
  buffer_free(&text);
  return is_fine;
}

static bool
save_recording(const char *path, const Recording *recording, Problem *problem)
{
  Buffer text = {0};
  recording_write(recording, &text);
  bool is_fine = write_file(path, &text, problem);
  buffer_free(&text);
  return is_fine;
}

bool
run_is_over(const Run *run)
{
  return interruption || frame_loop_is_over(&run->loop);
}

bool
run_take_screenshot(Run *run, int zoom, Problem *problem)
{
  if (!run->options->screenshot || engine_error(run->engine))
    return true;
  Picture *picture = engine_screenshot(run->engine, zoom, problem);
  if (!picture)
    return engine_error(run->engine);

  Buffer png = {0};
  picture_encode_png(picture, &png);
  bool is_fine = write_file(run->options->screenshot, &png, problem);
  buffer_free(&png);
  picture_unref(picture);
  return is_fine;
}

static void
sleep_until_a_frame_is_due(const FrameLoop *loop)
{
  fflush(stdout);
  system_sleep(frame_loop_time_left(loop, system_seconds()));
}

/* Makes a picture that only later pictures need. */
static bool
draw_unseen(Run *run, int zoom, Problem *problem)
{
  Picture *picture = engine_screenshot(run->engine, zoom, problem);
  if (picture)
    picture_unref(picture);
  return picture || engine_error(run->engine);
}

bool
run_without_window(Run *run, Problem *problem)
{
  const RunOptions *options = run->options;
  int zoom = options->scale ? options->scale : 1;
  Headless *context = options->screenshot ? headless_new(problem) : NULL;
  bool is_fine = context || !options->screenshot;

  run->loop.is_unseen = true;
  while (is_fine && !run_is_over(run)) {
    LoopAction action = frame_loop_advance(&run->loop, system_seconds());
    if (!options->frames && engine_state(run->engine) == ENGINE_BETWEEN_FRAMES &&
        engine_waits_for_input(run->engine))
      break;
    if (action == LOOP_SLEEP)
      sleep_until_a_frame_is_due(&run->loop);
    else if (action == LOOP_DRAW && context)
      is_fine = draw_unseen(run, zoom, problem);
  }

  is_fine = is_fine && run_take_screenshot(run, zoom, problem);
  if (context) {
    graphics_release_gl(run->graphics);
    headless_free(context);
  }
  return is_fine;
}

static double
choose_seed(const RunOptions *options, const Recording *replay)
{
  if (options->has_seed)
    return options->seed;
  if (replay->has_seed)
    return replay->seed;
  if (options->headless || options->input)
    return 0;
  return (double)(((uint64_t)time(NULL) + (uint64_t)(system_seconds() * 1e6)) % 1000000000);
}

static int
play(Run *run, const Recording *recording, RunLoop *loop)
{
  Problem problem;
  EACH_ITEM (const char *, assignment, &run->options->assignments)
    if (!engine_set_default(run->engine, *assignment, &problem))
      return fail(&problem, STATUS_USAGE);

  signal(SIGINT, interrupt);
  signal(SIGTERM, interrupt);
  int status = loop(run, &problem) ? STATUS_FINE : fail(&problem, STATUS_FAULT);
  if (run->options->alert && (status != STATUS_FINE || engine_error(run->engine)))
    run->options->alert(run->name, status != STATUS_FINE ? problem.message
                                                         : engine_error(run->engine)->report);
  if (fflush(stdout) != 0) {
    problem_set(&problem, _("“%s” cannot be written: %s"), _("standard output"), strerror(errno));
    status = fail(&problem, STATUS_FAULT);
  }
  if (engine_error(run->engine)) {
    fputs(engine_error(run->engine)->report, stderr);
    status = STATUS_FAULT;
  }
  if (run->options->record && !save_recording(run->options->record, recording, &problem))
    status = fail(&problem, STATUS_FAULT);
  return status;
}

static bool
check_outputs(const RunOptions *options, Problem *problem)
{
  return output_check_apart(options->record, options->input, problem) &&
         output_check_apart(options->record, options->screenshot, problem) &&
         (!options->record || output_check_kind(options->record, OUTPUT_RECORDING, problem)) &&
         (!options->screenshot || output_check_kind(options->screenshot, OUTPUT_PNG, problem));
}

int
run_program(Program *program, const char *name, const EngineOptions *host,
            const RunOptions *options, RunLoop *loop)
{
  Problem problem;
  if (!check_outputs(options, &problem))
    return fail(&problem, STATUS_FAULT);

  Recording replay = {0}, recording = {0};
  if (options->input && !load_replay(options->input, &replay)) {
    recording_free(&replay);
    return STATUS_FAULT;
  }

  Run run = {.options = options, .name = name, .graphics = graphics_new()};
  EngineOptions settings = *host;
  settings.graphics = run.graphics;
  settings.seed = choose_seed(options, &replay);
  settings.blind = loop == run_without_window && !options->screenshot;
  settings.replay = &replay;
  settings.recording = options->record ? &recording : NULL;
  settings.print = print;
  run.engine = engine_new(program, &settings);
  run.loop = (FrameLoop){.engine = run.engine,
                         .is_uncapped = options->headless || options->uncapped,
                         .frame_limit = options->frames};

  int status = play(&run, &recording, loop);
  engine_free(run.engine);
  graphics_free(run.graphics);
  if (run.finish)
    run.finish(&run);
  recording_free(&replay);
  recording_free(&recording);
  if (interruption)
    raise(interruption);
  return status;
}
