/* What the engine does for its parts. Nothing here calls one. */
#include "engine/core.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"

void
engine_print(void *host, const char *text, size_t size)
{
  const Engine *engine = host;
  if (engine->options.print && !engine->is_replaying)
    engine->options.print(engine->options.context, text, size);
}

Program *
engine_program(const Engine *engine)
{
  return engine->program;
}

Vm *
engine_vm(const Engine *engine)
{
  return engine->vm;
}

bool
engine_is_swamped(const Engine *engine)
{
  return scene_is_swamped(engine->scene);
}

void
engine_forget_error(Engine *engine)
{
  if (engine->error.program)
    program_unref(engine->error.program);
  free((char *)engine->error.message);
  free((char *)engine->error.report);
  engine->error = (EngineError){0};
}

void
engine_fail(Engine *engine, Program *program, Span span, const char *message, const char *report)
{
  engine_forget_error(engine);
  engine->error = (EngineError){program_ref(program), span, memory_copy_text(message),
                                memory_copy_text(report)};
}

void
engine_take_vm_error(Engine *engine)
{
  const Diagnostic *diagnostic = &vm_error(engine->vm)->diagnostic;
  Buffer report = {0};
  vm_print_error(engine->vm, engine->options.folder, &report);
  engine_fail(engine, vm_program(engine->vm), diagnostic->span, diagnostic->message,
              buffer_text(&report));
  buffer_free(&report);
}

EngineState
engine_state(const Engine *engine)
{
  if (engine->error.program)
    return ENGINE_FAILED;
  return engine->clock.is_over ? ENGINE_ENDED : engine->state;
}

uint64_t
engine_frames(const Engine *engine)
{
  return engine->clock.frames_ended;
}

const EngineError *
engine_error(const Engine *engine)
{
  return engine->error.program ? &engine->error : NULL;
}

const EngineOptions *
engine_options(const Engine *engine)
{
  return &engine->options;
}

uint64_t
engine_frame_number(const Engine *engine)
{
  return engine->clock.frame;
}

bool
engine_is_replaying(const Engine *engine)
{
  return engine->is_replaying;
}

void
engine_warn(Engine *engine, const char *format, ...)
{
  Buffer line = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&line, format, arguments);
  va_end(arguments);
  buffer_add_char(&line, '\n');
  engine_print(engine, line.data, line.size);
  buffer_free(&line);
}

Scene *
engine_scene(const Engine *engine)
{
  return engine->scene;
}

Color
color_of(Value value)
{
  return (Color){value.parts[0], value.parts[1], value.parts[2],
                 value.kind == KINDS_QUAD ? value.parts[3] : 1};
}

int
property_place(const NativeCall *call, int id)
{
  int place = (int)call->property_count - 1;
  while (place >= 0 && call->properties[place]->id != id)
    place--;
  return place;
}

double
property_number_or(const NativeCall *call, int id, double otherwise)
{
  int place = property_place(call, id);
  return place < 0 ? otherwise : call->property_values[place].number;
}

int
whole_within(double number, int least, int most)
{
  return number >= most ? most : number > least ? (int)floor(number) : least;
}

bool
refuse_name(const Suggestion *near, const char *plain, const char *suggesting, Problem *problem)
{
  if (near->best)
    return problem_set(problem, suggesting, near->written, near->best);
  return problem_set(problem, plain, near->written);
}

int
layer_named(const char *name)
{
  char wanted[] = "layer 0", *digit = &wanted[strlen(wanted) - 1];
  if (strlen(name) == strlen(wanted))
    for (; *digit < '0' + LAYER_COUNT; (*digit)++)
      if (ascii_equal_ignoring_case(name, wanted))
        return *digit - '0';
  return ascii_equal_ignoring_case(name, "screen") ? LAYER_COUNT : -1;
}

void
restore_bytes(void *to, size_t size, Reader *in)
{
  if (size)
    memcpy(to, reader_bytes(in, size), size);
}
