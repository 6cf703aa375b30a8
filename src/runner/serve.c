/* Takes the window's commands, and runs the program in between. */
#include "runner/runner.h"

/* In microseconds. A program that is busy says so, and what it has printed, this often. */
enum { LONGEST_SILENCE = 100000 };

static void
acknowledge(Runner *runner, GVariant *body)
{
  runner->awaits_acknowledgement = false;
}

static void
note_saves_changed(Runner *runner, GVariant *body)
{
  runner->saves.has_changed = true;
}

static const struct {
  CommandHandler *command;
  QuestionHandler *question;
  bool needs_engine; /* without one, a command does nothing and an answer is its type's default */
} handlers[FIRST_EVENT] = {
    [COMMAND_START] = {run_start},
    [COMMAND_SWAP] = {run_swap},
    [COMMAND_STOP] = {run_stop},
    [COMMAND_TICK] = {run_tick, .needs_engine = true},
    [COMMAND_ACKNOWLEDGE] = {acknowledge},
    [COMMAND_PAUSE] = {run_pause, .needs_engine = true},
    [COMMAND_INPUT] = {run_input, .needs_engine = true},
    [COMMAND_FINGER] = {phone_finger, .needs_engine = true},
    [COMMAND_FORGET] = {run_forget},
    [COMMAND_RELOAD] = {run_reload, .needs_engine = true},
    [COMMAND_SAVES_CHANGED] = {note_saves_changed},
    [COMMAND_STEP_FRAME] = {run_step_frame, .needs_engine = true},
    [COMMAND_STEP_STATEMENT] = {debugger_step, .needs_engine = true},
    [COMMAND_SEEK] = {timeline_seek, .needs_engine = true},
    [COMMAND_SEEK_BY_ONE] = {timeline_seek_by_one, .needs_engine = true},
    [COMMAND_LOOP] = {timeline_loop, .needs_engine = true},
    [COMMAND_GHOST] = {timeline_ghost, .needs_engine = true},
    [COMMAND_REPLAY] = {timeline_replay, .needs_engine = true},
    [COMMAND_LISTEN] = {listening_play},
    [QUESTION_CAPTURE] = {NULL, picture_capture, true},
    [QUESTION_SPRITE_AT] = {NULL, debugger_sprite_at, true},
    [QUESTION_SPRITE_AFTER] = {NULL, debugger_sprite_after, true},
    [QUESTION_SPRITE] = {NULL, debugger_sprite, true},
    [QUESTION_VARIABLES] = {NULL, debugger_variables, true},
    [QUESTION_VALUE] = {NULL, debugger_value, true},
    [QUESTION_RUN_LINE] = {NULL, debugger_run_line, true},
    [QUESTION_MOMENT] = {NULL, timeline_moment, true},
    [QUESTION_TOUCH_INPUTS] = {NULL, phone_touch_inputs, true},
    [QUESTION_DECODE_PICTURE] = {NULL, decoders_picture},
    [QUESTION_MEASURE_SOUND] = {NULL, decoders_measure_sound},
    [QUESTION_UNPACK_CELLS] = {NULL, decoders_unpack_cells},
    [QUESTION_IMPORT] = {NULL, decoders_import},
};

static void
take(Runner *runner, const Message *message)
{
  MessageKind kind = message->kind;

  if ((int)kind < SETTING_COUNT) {
    settings_take(runner, kind, message->body);
    return;
  }
  bool is_possible = runner->run.engine || !handlers[kind].needs_engine;
  if (handlers[kind].question) {
    GVariant *answer = is_possible ? handlers[kind].question(runner, message->body)
                                   : g_variant_new_from_data(message_answer_type(kind), NULL, 0,
                                                             FALSE, NULL, NULL);
    link_send(&runner->link, EVENT_ANSWER, g_variant_new_variant(answer));
  } else if (is_possible) {
    handlers[kind].command(runner, message->body);
  }
}

static bool
can_report(const Runner *runner)
{
  return runner->run.engine && !runner->awaits_acknowledgement &&
         (runner->must_report ||
          (run_has_work(runner) && g_get_monotonic_time() - runner->reported_at > LONGEST_SILENCE));
}

/* A frame's picture is drawn before the next frame is made. */
static bool
can_advance(const Runner *runner)
{
  return run_has_work(runner) && !runner->must_report;
}

void
runner_serve(int socket, Shared *shared, Sound *sound, const char *gl_failure)
{
  Runner runner = {.link = {channel_new(socket)},
                   .shared = shared,
                   .sound = sound,
                   .graphics = graphics_new(),
                   .has_gl = !gl_failure,
                   .printed = g_string_new(NULL)};

  runner.files = remote_files_new(&runner.link);
  link_send(&runner.link, EVENT_READY, g_variant_new("ms", gl_failure));
  while (!channel_is_broken(runner.link.channel)) {
    g_auto(Message) command = {0};
    if (link_next_command(&runner.link, !can_report(&runner) && !can_advance(&runner), &command))
      take(&runner, &command);
    else if (can_report(&runner))
      status_report(&runner);
    else if (can_advance(&runner))
      run_advance(&runner);
  }

  run_stop(&runner, NULL);
  picture_release(&runner);
  graphics_free(runner.graphics);
  remote_files_free(runner.files);
  g_string_free(runner.printed, TRUE);
  link_clear(&runner.link);
}
