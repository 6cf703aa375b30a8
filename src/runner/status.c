/* Telling the window how the run stands. */
#include "lang/shader/shader.h"
#include "render/render.h"
#include "runner/runner.h"

enum { MICROSECONDS_A_PROFILE = 500000 };

/* Looking for a stopped loop draws the frame again, so it takes only this part of the time. */
enum { LOOP_SEARCH_PART = 100 };

static const double profile_fading = 0.7;

static const RunState states[] = {[ENGINE_BETWEEN_FRAMES] = RUN_BETWEEN_FRAMES,
                                  [ENGINE_BUSY] = RUN_IN_FRAME,
                                  [ENGINE_AT_BREAK] = RUN_AT_BREAK,
                                  [ENGINE_ENDED] = RUN_ENDED,
                                  [ENGINE_FAILED] = RUN_FAILED};

static void
describe_program(const Runner *runner, RunStatus *status)
{
  const Run *run = &runner->run;
  const Vm *vm = engine_vm(run->engine);
  const EngineError *error = engine_error(run->engine);
  EngineWindow window = engine_window(run->engine);

  status->state = states[engine_state(run->engine)];
  status->frames = engine_frames(run->engine);
  status->serial = run_serial_of(runner, engine_program(run->engine));
  status->error_serial = error ? run_serial_of(runner, error->program) : 0;
  status->error_span = error ? error->span : (Span){0};
  status->call_count = (uint32_t)vm_call_count(vm);
  status->innermost_span = vm_call(vm, vm_call_count(vm) - 1).span;
  status->breaks = run->breaks;
  status->is_paused = run->loop.is_paused;
  /* A game that is still may be waiting for a pad, which has to be polled. */
  status->wants_ticks = !run->loop.is_paused && !frame_loop_is_over(&run->loop) &&
                        (run->flags & START_GAME || !engine_is_still(run->engine));
  status->is_working = run->loop.frames_owed > 0 || run->loop.frames_due > 0;
  status->is_solo = run->solo != NULL;
  status->hides_pointer = window.hides_pointer;
  status->screen_width = window.width;
  status->screen_height = window.height;
}

static void
describe_past(const Run *run, RunStatus *status)
{
  Stretch reach = game_history_reach(run->history);
  const Stretch *loop = game_history_loop(run->history);

  status->first_moment = reach.first;
  status->last_moment = reach.last;
  status->loop_first = loop ? loop->first : 0;
  status->loop_last = loop ? loop->last : 0;
  status->ghosts = (uint32_t)run->ghost_count;
  status->is_catching_up =
      game_history_is_catching_up(run->history) || run->moment.first < run->moment.last;
}

static void
describe_costs(Runner *runner, RunStatus *status)
{
  Run *run = &runner->run;
  EngineCounts counts = engine_counts(run->engine);
  uint64_t frames =
      status->frames > run->reported_frames ? status->frames - run->reported_frames : 1;
  const Gpu *gpu = runner->has_gl ? graphics_gpu(runner->graphics, NULL) : NULL;

  gint64 shown_time = status->drawing_microseconds;
  status->script_microseconds = (uint32_t)MIN((uint64_t)run->script_time / frames, INT32_MAX);
  status->drawing_microseconds += (uint32_t)MIN((uint64_t)run->drawing_time / frames, INT32_MAX);
  run->drawing_time += shown_time;
  if (status->state != RUN_IN_FRAME)
    run->script_time = run->drawing_time = 0;
  run->reported_frames = status->frames;
  status->draw_calls = (uint32_t)counts.draw_calls;
  status->sprites = (uint32_t)counts.sprites;
  status->memory = counts.memory;
  if (!gpu)
    return;
  GpuCounts objects = gpu_counts(gpu);
  status->compilations = (uint32_t)objects.compilations;
  status->gl_programs = (uint32_t)objects.programs;
  status->gl_textures = (uint32_t)objects.textures;
  status->texture_bytes = objects.texture_bytes;
  status->is_es = gpu_is_es(gpu);
}

static void
add_if_driven(const Engine *engine, const char *shader, const Parameter *parameter,
              GVariantBuilder *driven)
{
  const char *name = parameter->name->text;
  ParameterState state = engine_parameter(engine, shader, name);

  if (!state.is_driven)
    return;
  Constant values[LIMIT_SHADER_VALUES] = {state.value};
  size_t count =
      parameter->use == USE_LIST ? engine_list_parameter(engine, shader, name, values) : 1;
  g_variant_builder_add(driven, "(ss@aad)", shader, name, variant_of_constants(values, count));
}

static GVariant *
list_driven_parameters(const Engine *engine)
{
  GVariantBuilder driven;

  g_variant_builder_init(&driven, G_VARIANT_TYPE(TYPE_PARAMETERS));
  EACH_ITEM (Shader *, item, &engine_program(engine)->shaders) {
    const Shader *shader = *item;
    size_t count = engine_shows_shader(engine, shader->name->text) ? shader->parameter_count : 0;
    for (size_t i = 0; i < count; i++)
      add_if_driven(engine, shader->name->text, shader->parameters[i].parameter, &driven);
  }
  return g_variant_builder_end(&driven);
}

/* A picture that stays must be told of now, and so must the first of a program that is edited while
 * a loop is known to stop. */
static void
describe_stopped_loop(Runner *runner, RunStatus *status)
{
  Run *run = &runner->run;
  gint64 start = g_get_monotonic_time();
  bool is_outdated = run->stopped_loop.end > 0 && run->loops_serial != status->serial;

  if (status->picture_width > 0 &&
      (!status->wants_ticks || is_outdated || start >= run->loops_due_at)) {
    const Node *loop = engine_find_stopped_loop(run->engine);
    run->stopped_loop = loop ? loop->span : (Span){0};
    run->loops_serial = status->serial;
    run->loops_due_at = start + (g_get_monotonic_time() - start) * LOOP_SEARCH_PART;
  }
  status->stopped_loop = run->loops_serial == status->serial ? run->stopped_loop : (Span){0};
}

static void
add_share(void *shares, Span statement, double share)
{
  g_variant_builder_add(shares, "(@" TYPE_SPAN "d)", variant_of_span(statement), share);
}

static void
report_profile(Runner *runner, const RunStatus *status)
{
  GVariant *wanted = runner->settings[SETTING_PROFILE];
  gint64 now = g_get_monotonic_time();
  GVariantBuilder shares;

  if (!wanted || !g_variant_get_boolean(wanted) ||
      (status->wants_ticks && now - runner->run.profiled_at < MICROSECONDS_A_PROFILE))
    return;
  runner->run.profiled_at = now;
  g_variant_builder_init(&shares, G_VARIANT_TYPE("a(" TYPE_SPAN "d)"));
  vm_take_time_shares(engine_vm(runner->run.engine), profile_fading, add_share, &shares);
  link_send(&runner->link, EVENT_PROFILE,
            g_variant_new("(ua(" TYPE_SPAN "d))", status->serial, &shares));
}

static void
report_printed(Runner *runner)
{
  GString *printed = runner->printed;

  if (printed->len > 0)
    link_send(&runner->link, EVENT_PRINTED,
              g_variant_new_take_string(g_utf8_make_valid(printed->str, (gssize)printed->len)));
  g_string_truncate(printed, 0);
}

void
status_report(Runner *runner)
{
  Run *run = &runner->run;
  RunStatus status = {.commands_taken = runner->link.commands_taken};

  /* Before the picture, which may take long. */
  report_printed(runner);
  if (run->has_picture && run->history)
    timeline_update(runner);
  if (run->has_picture && run->is_picture_stale) {
    settings_update_solo(runner);
    picture_present(runner, &status);
    run->is_picture_stale = false;
  }
  const EngineError *error = engine_error(run->engine);
  if (error && run->flags & START_GAME)
    run_set_paused(runner, true);

  describe_program(runner, &status);
  describe_costs(runner, &status);
  describe_stopped_loop(runner, &status);
  if (run->history)
    describe_past(run, &status);
  report_printed(runner);
  report_profile(runner, &status);
  link_send(&runner->link, EVENT_STATUS,
            g_variant_new("(@ay@s@s@s@" TYPE_PARAMETERS ")",
                          variant_of_bytes(&status, sizeof status),
                          variant_of_text(error ? error->message : NULL),
                          variant_of_text(error ? error->report : NULL),
                          variant_of_text(vm_stop_problem(engine_vm(run->engine))),
                          list_driven_parameters(run->engine)));
  runner->must_report = false;
  runner->awaits_acknowledgement = true;
  runner->reported_at = g_get_monotonic_time();
}
