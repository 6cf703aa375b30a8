#include "tests/vm/trial.h"

#include "lang/vm/native.h"

enum { THING_X, THING_AT, THING_MOOD };

typedef struct {
  Trial trial;
  Value things[2][2];
  char *taken;
} Host;

static void
print(void *host, const char *text, size_t size)
{
  g_string_append_len(((Trial *)host)->printed, text, (gssize)size);
}

static void
enter_frame_loop(void *host)
{
  ((Trial *)host)->frame_loops_entered++;
}

static bool
call_hold(NativeCall *call)
{
  return (double)vm_frame(call->vm) >= call->arguments[0].number || native_retry(call);
}

static Value *
thing_of(NativeCall *call)
{
  return ((Host *)call->host)->things[call->arguments[0].number != 0];
}

static bool
call_thing(NativeCall *call)
{
  return native_give(call, thing_of(call)[call->asked->id]);
}

static bool
call_set_thing(NativeCall *call)
{
  for (size_t i = 0, mood; i < call->property_count; i++) {
    const Property *property = call->properties[i];
    Value value = call->property_values[i];
    if (property->id == THING_X && value.number < -99)
      return native_fail_property(call, i, "that is too far left");
    if (property->id != THING_MOOD)
      thing_of(call)[property->id] = value;
    else if (!native_choice(call, &property->value, value, &mood))
      return false;
  }
  return true;
}

static bool
call_start(NativeCall *call)
{
  return vm_run_behavior(call->vm,
                         program_find_behavior(vm_program(call->vm), native_text(call, 0)));
}

static bool
call_note(NativeCall *call)
{
  Buffer text = {0};
  value_print(call->arguments[0], SIZE_MAX, &text);
  print(call->host, text.data, text.size);
  buffer_free(&text);
  return true;
}

static const Property *const thing_properties[] = {
    &(const Property){{"x", KINDS_NUMBER}, THING_X},
    &(const Property){{"at", KINDS_PAIR}, THING_AT},
    &(const Property){
        {"mood", KINDS_STRING, .choices = (const char *const[]){"happy", "cross", NULL}},
        THING_MOOD},
    NULL};

static const Builtin builtins[] = {
    {"SET THING", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"n", KINDS_NUMBER}}, .properties = thing_properties, .call = call_set_thing},
    {"THING", .form = BUILTIN_OBJECT, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"n", KINDS_NUMBER}}, .properties = thing_properties, .setter = &builtins[0],
     .call = call_thing},
    {"HOLD", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM | BUILTIN_WAITS,
     .arguments = {{"frame", KINDS_NUMBER}}, .call = call_hold},
    {"START", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"name", KINDS_STRING}}, .call = call_start},
    {"USE NOTE", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_BEHAVIOR,
     .arguments = {{"value", KINDS_ANY}}, .call = call_note},
};

const Library trial_library = {
    &core_library,
    (const Topic *const[]){&(const Topic){"Trial", builtins, G_N_ELEMENTS(builtins)}, NULL}};

static Program *
load(const char *text)
{
  g_autoptr(MemoryFiles) files = memory_files_new(text);
  memory_files_put(files, "extra.bas", "extras += 1\nFUNCTION extra()\n  RETURN 7\nEND FUNCTION\n",
                   -1);
  return program_load(&files->files, "main.bas", &trial_library);
}

Program *
try_program(const char *text)
{
  g_autoptr(Program) program = load(text);
  return program_has_errors(program) ? NULL : g_steal_pointer(&program);
}

Program *
load_program(const char *text)
{
  Program *program = load(text);
  Buffer errors = {0};
  program_print_diagnostics(program, "", false, &errors);
  g_assert_cmpstr(buffer_text(&errors), ==, "");
  return program;
}

Trial *
trial_new(const char *text, bool collect_always)
{
  g_autoptr(Program) program = load_program(text);
  Host *host = g_new0(Host, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(host->things); i++) {
    host->things[i][THING_X] = value_number(0);
    host->things[i][THING_AT] = value_pair(0, 0);
  }
  host->trial.printed = g_string_new("");
  host->trial.vm =
      vm_new(program, &(VmOptions){host, .print = print, .change_frame_loop = enter_frame_loop,
                                   .collect_always = collect_always});
  return &host->trial;
}

void
trial_free(Trial *trial)
{
  vm_free(trial->vm);
  g_string_free(trial->printed, TRUE);
  g_free(((Host *)trial)->taken);
  g_free(trial);
}

VmStatus
trial_run(Trial *trial, unsigned frames, uint32_t budget)
{
  VmStatus status;
  do
    status = vm_run(trial->vm, budget);
  while (status == VM_PAUSED || (status == VM_FRAME_ENDED && --frames > 0));
  return status;
}

VmSwap
trial_swap(Trial *trial, const char *text, Problem *notice)
{
  g_autoptr(Program) program = load_program(text);
  return vm_swap(trial->vm, program, notice);
}

GBytes *
trial_save(Trial *trial)
{
  Buffer saved = {0};
  g_assert_true(vm_save(trial->vm, &saved));
  return g_bytes_new_with_free_func(saved.data, saved.size, free, saved.data);
}

bool
trial_restore(Trial *trial, GBytes *saved)
{
  Reader reader = reader_of(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
  return vm_restore(trial->vm, &reader, NULL);
}

const char *
trial_take(Trial *trial)
{
  Host *host = (Host *)trial;
  g_free(host->taken);
  host->taken = g_strdup(trial->printed->str);
  g_string_truncate(trial->printed, 0);
  return host->taken;
}

char *
outcome_of(const char *text)
{
  g_autoptr(Trial) trial = trial_new(text, false);
  if (trial_run(trial, G_MAXUINT, 0) == VM_FAILED) {
    const Diagnostic *error = &vm_error(trial->vm)->diagnostic;
    Position at =
        source_position(program_source(vm_program(trial->vm), error->span), error->span.start);
    g_string_append_printf(trial->printed, "%u:%u: %s", at.line, at.column, error->message);
  }
  return g_strdup(trial->printed->str);
}
