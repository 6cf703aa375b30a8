/* Stepping the program, running lines in it, and finding its sprites. */
#include <math.h>

#include "runner/runner.h"

enum { ANSWER_BYTES = 1000 };

size_t
debugger_depth(const Vm *vm, size_t calls_up)
{
  size_t innermost = vm_call_count(vm) - 1;
  return innermost - MIN(calls_up, innermost);
}

/* A step over the end of a frame takes two. One that takes longer is played at normal speed. */
void
debugger_step(Runner *runner, GVariant *body)
{
  Run *run = &runner->run;
  bool is_stopped = engine_state(run->engine) == ENGINE_AT_BREAK;

  vm_set_step(engine_vm(run->engine), is_stopped ? g_variant_get_uint32(body) : STEP_INTO);
  run->loop.frames_owed = 2;
  run->resumes = true;
}

/* Sprites */

static GVariant *
describe_sprite(const Engine *engine, bool is_found, double number)
{
  Span span = {0};

  if (!is_found || !engine_sprite_set_at(engine, number, &span))
    span = (Span){0};
  return g_variant_new("m(d" TYPE_SPAN ")", is_found, number, span.file, span.start, span.end);
}

GVariant *
debugger_sprite_at(Runner *runner, GVariant *body)
{
  double x = 0, y = 0, number = 0;

  g_variant_get(body, "(dd)", &x, &y);
  bool is_found = engine_sprite_at(runner->run.engine, x, y, &number);
  return describe_sprite(runner->run.engine, is_found, number);
}

GVariant *
debugger_sprite_after(Runner *runner, GVariant *body)
{
  double number = 0;
  bool is_found = engine_next_sprite(runner->run.engine, g_variant_get_double(body), &number);
  return describe_sprite(runner->run.engine, is_found, number);
}

GVariant *
debugger_sprite(Runner *runner, GVariant *body)
{
  return describe_sprite(runner->run.engine, true, g_variant_get_double(body));
}

/* Values */

/* As it was most likely written. NULL unless that gives exactly this value. */
static char *
color_text(Value value)
{
  guint32 bytes = 0;

  for (size_t i = 0; i < 4; i++) {
    double byte = value.kind == KINDS_QUAD ? round(value.parts[i] * 255.0) : -1;
    if (!(byte >= 0 && byte <= 255) || (float)(byte / 255) != value.parts[i])
      return NULL;
    bytes = bytes << 8 | (guint32)byte;
  }
  return (bytes & 0xFF) == 0xFF ? g_strdup_printf("#%06X", bytes >> 8)
                                : g_strdup_printf("#%08X", bytes);
}

char *
debugger_value_text(Value value, size_t most)
{
  char *color = color_text(value);
  Buffer text = {0};

  if (color)
    return color;
  value_summarize(value, most, &text);
  char *valid = g_utf8_make_valid(buffer_text(&text), (gssize)text.size);
  buffer_free(&text);
  return valid;
}

GVariant *
debugger_value(Runner *runner, GVariant *body)
{
  Vm *vm = engine_vm(runner->run.engine);
  const char *routine = NULL, *line = NULL;
  guint32 calls_up = 0, most = 0;
  Evaluated result;

  g_variant_get(body, "(um&s&su)", &calls_up, &routine, &line, &most);
  size_t depth = debugger_depth(vm, calls_up);
  while (routine && depth > 0 &&
         !g_str_equal(vm_call(vm, depth).routine->node->name->text, routine))
    depth--;
  bool is_known = !(routine && *routine && depth == 0) &&
                  vm_evaluate(vm, depth, line, EVALUATE_LOOKING, &result, NULL);
  g_autofree char *text = is_known ? debugger_value_text(result.value, most) : NULL;
  return g_variant_new("ms", text);
}

GVariant *
debugger_run_line(Runner *runner, GVariant *body)
{
  Vm *vm = engine_vm(runner->run.engine);
  const char *line = NULL;
  guint32 calls_up = 0;
  Evaluated result = {0};
  Problem problem;

  g_variant_get(body, "(u&s)", &calls_up, &line);
  bool has_run =
      vm_evaluate(vm, debugger_depth(vm, calls_up), line, EVALUATE_DOING, &result, &problem);
  g_autofree char *text = !has_run ? g_utf8_make_valid(problem.message, -1)
                          : result.is_value && result.value.kind != KINDS_NOTHING
                              ? debugger_value_text(result.value, ANSWER_BYTES)
                              : NULL;
  if (result.may_have_changed) {
    engine_note_edit(runner->run.engine);
    run_changed(runner);
  }
  return g_variant_new("(bmsbb)", has_run, text, result.is_value, result.may_have_changed);
}
