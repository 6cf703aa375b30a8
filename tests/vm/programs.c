/* Runs each program in programs/, and each example of the core library. One states what it prints
 * in `' expect:` comments, and has to print that however it is run. */
#include <string.h>

#include "tests/vm/trial.h"

static char *
expected_of(const char *text)
{
  static const char mark[] = "' expect: ";
  GString *expected = g_string_new("");
  for (const char *at = text; (at = strstr(at, mark));) {
    at += strlen(mark);
    g_string_append_printf(expected, "%.*s\n", (int)strcspn(at, "\n"), at);
  }
  g_assert_cmpuint(expected->len, >, 0);
  return g_string_free(expected, FALSE);
}

static void
check_ending(Trial *trial, VmStatus status, const char *printed, const char *text)
{
  g_autofree char *expected = expected_of(text);
  Buffer error = {0};
  if (status == VM_FAILED)
    vm_print_error(trial->vm, "", &error);
  g_assert_cmpstr(buffer_text(&error), ==, "");
  g_assert_cmpstr(printed, ==, expected);
}

static void
check_run(const char *text, bool is_stressed)
{
  g_autoptr(Trial) trial = trial_new(text, is_stressed);
  VmStatus status = trial_run(trial, G_MAXUINT, is_stressed);
  check_ending(trial, status, trial->printed->str, text);
}

/* Stops at every statement and every safe point, and saves and restores the state at each. It has
 * to stay equal to that of a twin that is never paused or restored. */
static void
check_with_snapshots(const char *text)
{
  g_autoptr(Trial) trial = trial_new(text, false);
  g_autoptr(Trial) twin = trial_new(text, false);
  VmStatus status;
  do {
    vm_set_step(trial->vm, STEP_INTO);
    status = vm_run(trial->vm, 1);
    if (status == VM_FAILED)
      break;
    g_autoptr(GBytes) saved = trial_save(trial);
    g_assert_true(trial_restore(trial, saved));
    if (status == VM_PAUSED)
      continue;
    vm_set_step(twin->vm, STEP_INTO);
    g_assert_cmpint(vm_run(twin->vm, 0), ==, status);
    g_autoptr(GBytes) twins = trial_save(twin);
    g_assert_true(g_bytes_equal(saved, twins));
  } while (status != VM_FINISHED);
  check_ending(trial, status, trial->printed->str, text);
}

static void
test_program(const void *text)
{
  check_run(text, false);
  check_run(text, true);
  check_with_snapshots(text);
}

static void
test_examples(void)
{
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(&core_library, t)); t++) {
    for (const Builtin *builtin = topic->builtins; builtin < topic->builtins + topic->count;
         builtin++) {
      g_assert_nonnull(builtin->help);
      if (builtin->flags & BUILTIN_IN_PROGRAM)
        test_program(builtin->example);
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "vm", "programs", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(dir);
  for (const char *name; (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *test = g_strconcat("/vm/programs/", name, NULL);
    char *text;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_test_add_data_func_full(test, text, test_program, g_free);
  }
  g_test_add_func("/vm/examples", test_examples);
  return g_test_run();
}
