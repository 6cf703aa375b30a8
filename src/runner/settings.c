/* What the window has asked to hold through starts and edits, and giving that to the engine. */
#include <time.h>

#include "lang/assist/shader-variables.h"
#include "runner/runner.h"

/* A shader that only flashes up now and then still counts as on screen in between. */
enum { FRAMES_REMEMBERED = 3 * FRAMES_PER_SECOND };

GVariant *
settings_get_maybe(const Runner *runner, MessageKind kind)
{
  return runner->settings[kind] ? g_variant_get_maybe(runner->settings[kind]) : NULL;
}

static void
give_overrides(Engine *engine, GVariant *overrides, bool hands_back)
{
  for (gsize i = 0; overrides && i < g_variant_n_children(overrides); i++) {
    g_autoptr(GVariant) given = NULL;
    const char *shader = NULL, *name = NULL;
    g_variant_get_child(overrides, i, "(&s&s@aad)", &shader, &name, &given);
    g_autoptr(GArray) values = variant_to_constants(given);
    engine_override(engine, *shader ? shader : NULL, name, (const Constant *)values->data,
                    hands_back ? 0 : values->len);
  }
}

static void
apply_overrides(Runner *runner)
{
  Run *run = &runner->run;

  give_overrides(run->engine, run->overrides, true);
  g_clear_pointer(&run->overrides, g_variant_unref);
  run->overrides = g_variant_ref(runner->settings[SETTING_OVERRIDES]);
  give_overrides(run->engine, run->overrides, false);
}

static void
apply_inside(Runner *runner)
{
  g_autoptr(GVariant) inside = settings_get_maybe(runner, SETTING_INSIDE);
  Engine *engine = runner->run.engine;
  const char *name = NULL, *variable_name = NULL;
  Span span = {0};

  if (inside)
    g_variant_get(inside, "(&sm&s" TYPE_SPAN ")", &name, &variable_name, &span.file, &span.start,
                  &span.end);
  const Shader *shader = name ? program_find_shader(engine_program(engine), name) : NULL;
  ShaderOptions shown = {
      .shown_variable = variable_name ? shader_find_variable(shader, variable_name) : NULL,
      .shown_node = span.end > span.start ? shader_find_node(shader, span) : NULL,
      .shown_pass = variable_name ? shader_find_pass(shader, variable_name) : NULL};
  bool shows_any = shown.shown_variable || shown.shown_node || shown.shown_pass;
  engine_show_inside(engine, shows_any ? name : NULL, shown);
}

static void
apply_breakpoints(Runner *runner)
{
  GVariant *list = runner->settings[SETTING_BREAKPOINTS];
  gsize count = g_variant_n_children(list);
  g_autofree Breakpoint *points = g_new(Breakpoint, count);

  for (gsize i = 0; i < count; i++)
    g_variant_get_child(list, i, "(^&ayum&s)", &points[i].path, &points[i].line,
                        &points[i].condition);
  vm_set_breakpoints(engine_vm(runner->run.engine), points, count);
}

static uint64_t
nanoseconds(void)
{
  struct timespec now;

  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void
apply_profile(Runner *runner)
{
  vm_set_clock(engine_vm(runner->run.engine),
               g_variant_get_boolean(runner->settings[SETTING_PROFILE]) ? nanoseconds : NULL);
}

static void
show_alone(Runner *runner, const char *shader)
{
  Run *run = &runner->run;
  GVariant *sample = shader ? runner->settings[SETTING_SAMPLE] : NULL;
  Picture *picture = sample ? variant_to_picture(sample) : NULL;

  g_free(run->solo);
  run->solo = picture ? g_strdup(shader) : NULL;
  engine_show_alone(run->engine, shader, picture);
  picture_unref(picture);
}

static void
apply_sample(Runner *runner)
{
  show_alone(runner, NULL);
}

void
settings_update_solo(Runner *runner)
{
  g_autoptr(GVariant) solo = settings_get_maybe(runner, SETTING_SOLO);
  Run *run = &runner->run;
  const Program *program = engine_program(run->engine);
  uint64_t frames = engine_frames(run->engine);
  const char *wanted = NULL;
  gboolean is_forced = FALSE;

  if (run->flags & START_GAME)
    return;
  EACH_ITEM (Shader *, shader, &program->shaders)
    if (engine_shows_shader(run->engine, (*shader)->name->text))
      g_hash_table_insert(run->last_seen, g_strdup((*shader)->name->text),
                          GSIZE_TO_POINTER(frames + 1));
  if (solo)
    g_variant_get(solo, "(&sb)", &wanted, &is_forced);
  gsize seen = wanted ? GPOINTER_TO_SIZE(g_hash_table_lookup(run->last_seen, wanted)) : 0;
  if (wanted && (!program_find_shader(program, wanted) ||
                 (!is_forced && seen > 0 && frames < seen + FRAMES_REMEMBERED)))
    wanted = NULL;
  if (g_strcmp0(wanted, run->solo) != 0)
    show_alone(runner, wanted);
}

/* The other settings are read when a picture is drawn, or at a start. */
static void (*const appliers[SETTING_COUNT])(Runner *runner) = {
    [SETTING_OVERRIDES] = apply_overrides,
    [SETTING_INSIDE] = apply_inside,
    [SETTING_SAMPLE] = apply_sample,
    [SETTING_PROFILE] = apply_profile,
    [SETTING_BREAKPOINTS] = apply_breakpoints,
    [SETTING_ROOM] = phone_apply,
    [SETTING_PHONE] = phone_apply,
};

void
settings_apply(Runner *runner, bool is_new)
{
  for (int kind = 0; kind < SETTING_COUNT; kind++)
    if (runner->settings[kind] && appliers[kind] && (is_new || kind == SETTING_INSIDE))
      appliers[kind](runner);
}

static void
load_compared(Runner *runner)
{
  g_autoptr(GVariant) compared = settings_get_maybe(runner, SETTING_COMPARED);
  g_autoptr(GVariant) text = compared ? g_variant_get_child_value(compared, 0) : NULL;

  program_unref(runner->compared);
  runner->compared = text ? remote_files_load_program(runner->files, text) : NULL;
}

void
settings_take(Runner *runner, MessageKind kind, GVariant *body)
{
  g_clear_pointer(&runner->settings[kind], g_variant_unref);
  runner->settings[kind] = g_variant_ref(body);
  if (kind == SETTING_COMPARED)
    load_compared(runner);
  if (!runner->run.engine)
    return;
  if (appliers[kind])
    appliers[kind](runner);

  /* The cursor moves from shader to shader far more often than that changes the picture. */
  if (kind == SETTING_SOLO && runner->run.has_picture) {
    g_autofree char *before = g_strdup(runner->run.solo);
    settings_update_solo(runner);
    if (g_strcmp0(before, runner->run.solo) == 0)
      return;
  }
  if (kind != SETTING_BREAKPOINTS)
    run_changed(runner);
}

void
settings_clear(Runner *runner)
{
  for (int kind = 0; kind < SETTING_COUNT; kind++)
    g_clear_pointer(&runner->settings[kind], g_variant_unref);
  g_clear_pointer(&runner->compared, program_unref);
}
